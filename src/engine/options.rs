//! The options: their names, types, ranges and defaults.

use super::strength;
use crate::board::Variant;
use crate::search::Driver;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_OVERHEAD_MS: u16 = 10;
const DEFAULT_ELO: u16 = 1500;
const DEFAULT_PROBE_LIMIT: u8 = 7;
const DEFAULT_HASH_FILE: &str = "ravelin.hash";

/// Which option is meant.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Key {
    Hash,
    Threads,
    ClearHash,
    Ponder,
    MultiPv,
    MoveOverhead,
    Chess960,
    ShowWdl,
    AnalyseMode,
    LimitStrength,
    Elo,
    Contempt,
    SyzygyPath,
    SyzygyProbeLimit,
    OwnBook,
    BookFile,
    EvalFile,
    Driver,
    HashFile,
    SaveHash,
    LoadHash,
    DebugLogFile,
    /// The search parameter at this index.
    #[cfg(feature = "tune")]
    Parameter(usize),
}

/// The values that an option takes.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Kind {
    /// An action, without a value.
    Button,
    /// On or off, and off at first.
    Check,
    /// A whole number.
    Spin { default: i64, min: i64, max: i64 },
    /// One of a few words.
    Combo { default: &'static str, choices: Vec<&'static str> },
    /// A path, or nothing.
    Path { default: &'static str },
}

/// An option as it is offered to the user.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub struct Spec {
    pub key: Key,
    pub name: &'static str,
    pub kind: Kind,
}

impl Spec {
    /// Every option that works in this build.
    pub fn all() -> Vec<Self> {
        let spin = |default, min, max| Kind::Spin { default, min, max };
        let path = |default| Kind::Path { default };
        let drivers = Kind::Combo {
            default: Driver::default().name(),
            choices: Driver::ALL.iter().map(|driver| driver.name()).collect(),
        };
        let elo = spin(DEFAULT_ELO.into(), strength::MIN_ELO.into(), strength::MAX_ELO.into());
        let options = [
            (Key::Hash, "Hash", spin(16, 1, 1 << 25)),
            (Key::Threads, "Threads", spin(1, 1, 1024)),
            (Key::ClearHash, "Clear Hash", Kind::Button),
            (Key::Ponder, "Ponder", Kind::Check),
            (Key::MultiPv, "MultiPV", spin(1, 1, crate::movegen::MAX_MOVES as i64)),
            (Key::MoveOverhead, "Move Overhead", spin(DEFAULT_OVERHEAD_MS.into(), 0, 10_000)),
            (Key::Chess960, "UCI_Chess960", Kind::Check),
            (Key::ShowWdl, "UCI_ShowWDL", Kind::Check),
            (Key::AnalyseMode, "UCI_AnalyseMode", Kind::Check),
            (Key::LimitStrength, "UCI_LimitStrength", Kind::Check),
            (Key::Elo, "UCI_Elo", elo),
            (Key::Contempt, "Contempt", spin(0, -100, 100)),
            (Key::SyzygyPath, "SyzygyPath", path("")),
            (Key::SyzygyProbeLimit, "SyzygyProbeLimit", spin(DEFAULT_PROBE_LIMIT.into(), 0, 7)),
            (Key::OwnBook, "OwnBook", Kind::Check),
            (Key::BookFile, "BookFile", path("")),
            (Key::EvalFile, "EvalFile", path("")),
            (Key::Driver, "Driver", drivers),
            (Key::HashFile, "HashFile", path(DEFAULT_HASH_FILE)),
            (Key::SaveHash, "Save Hash", Kind::Button),
            (Key::LoadHash, "Load Hash", Kind::Button),
            (Key::DebugLogFile, "Debug Log File", path("")),
        ];
        let works = |key| {
            cfg!(feature = "syzygy") || !matches!(key, Key::SyzygyPath | Key::SyzygyProbeLimit)
        };
        let options = options.into_iter().filter(|&(key, ..)| works(key));
        #[cfg(feature = "tune")]
        let options = options.chain(crate::search::params::ALL.iter().enumerate().map(|(i, p)| {
            (Key::Parameter(i), p.name, spin(p.default.into(), p.min.into(), p.max.into()))
        }));
        options.map(|(key, name, kind)| Self { key, name, kind }).collect()
    }

    /// The option called `name`, in any case and with any spacing.
    pub fn find(name: &str) -> Option<Self> {
        let letters = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let wanted = letters(name);
        Self::all().into_iter().find(|spec| letters(spec.name) == wanted)
    }
}

/// The values of those options that are read again later.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub threads: usize,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub variant: Variant,
    pub show_wdl: bool,
    pub analyse_mode: bool,
    pub limit_strength: bool,
    pub elo: u16,
    /// In centipawns.
    pub contempt: i32,
    pub syzygy_path: OsString,
    pub syzygy_probe_limit: u32,
    pub own_book: bool,
    pub driver: Driver,
    pub hash_file: PathBuf,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS.into()),
            variant: Variant::Standard,
            show_wdl: false,
            analyse_mode: false,
            limit_strength: false,
            elo: DEFAULT_ELO,
            contempt: 0,
            syzygy_path: OsString::new(),
            syzygy_probe_limit: DEFAULT_PROBE_LIMIT.into(),
            own_book: false,
            driver: Driver::default(),
            hash_file: DEFAULT_HASH_FILE.into(),
        }
    }
}
