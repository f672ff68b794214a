//! The options, as typed values. Their names and syntax are in `uci/options.rs`.

use crate::board::Variant;
use crate::search::{Driver, Searcher};
use crate::types::Depth;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// An option with its new value, or an action. `docs/uci.md` says what each does.
#[derive(Clone, Debug)]
pub enum Setting {
    /// In megabytes.
    Hash(usize),
    Threads(usize),
    ClearHash,
    MultiPv(usize),
    MoveOverhead(Duration),
    /// `UCI_Chess960`. It changes only how moves and positions are read and written.
    Variant(Variant),
    /// `UCI_ShowWDL`. It changes only how scores are printed.
    ShowWdl(bool),
    AnalyseMode(bool),
    LimitStrength(bool),
    Elo(u16),
    /// In centipawns.
    Contempt(i32),
    /// Folders, in the syntax of the platform's `PATH`.
    SyzygyPath(OsString),
    SyzygyProbeLimit(u32),
    SyzygyProbeDepth(Depth),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    EvalFile(Option<PathBuf>),
    Driver(Driver),
    /// Has no effect: the option only tells a GUI that it may send `go ponder`.
    Ponder,
    /// The UCI session handles this one itself, and the engine refuses it.
    DebugLog(Option<PathBuf>),
    HashFile(HashFileSetting),
    LoadHash,
    PersistentHash(bool),
    #[cfg(feature = "tune")]
    Parameter(&'static crate::tunable::Parameter, i32),
}

/// The settings that need not wait for the end of a search.
#[derive(Clone, Debug)]
pub enum HashFileSetting {
    /// The file to save to and load from.
    Path(Option<PathBuf>),
    /// The interval between automatic saves, or `None` for no autosave.
    Autosave(Option<Duration>),
    /// Save now.
    Save,
}

/// The current values of the options. Those of the hash file are kept in `hash/`.
#[derive(Clone, Debug)]
pub struct Options {
    /// The value that `Hash` was set to. Loading a hash file can give the table another size.
    pub hash_megabytes: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub variant: Variant,
    pub analyse_mode: bool,
    pub limit_strength: bool,
    pub elo: u16,
    pub contempt: i32,
    pub syzygy_path: OsString,
    pub syzygy_probe_limit: u32,
    pub syzygy_probe_depth: Depth,
    pub own_book: bool,
    pub driver: Driver,
}

impl Options {
    /// The default value of `HashFile`.
    pub const HASH_FILE: &str = "ravelin.hash";

    /// The rating that play is limited to, or `None` at full strength.
    pub fn limited_elo(&self) -> Option<u16> {
        self.limit_strength.then_some(self.elo)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_megabytes: Searcher::MEGABYTES,
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            variant: Variant::Standard,
            analyse_mode: false,
            limit_strength: false,
            elo: 1500,
            contempt: 0,
            syzygy_path: OsString::new(),
            syzygy_probe_limit: 7,
            syzygy_probe_depth: Depth::ONE,
            own_book: false,
            driver: Driver::default(),
        }
    }
}
