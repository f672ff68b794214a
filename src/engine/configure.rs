//! What setting each option does.

use super::value::Value;
use super::{Engine, Key, Spec, machine};
use crate::board::Variant;
use crate::book::Book;
use crate::endgame::Tablebases;
use crate::eval::Network;
use crate::search::Driver;
use crate::search::table_file::{self, Fingerprint};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What the tables of one search thread take, at most.
const MEGABYTES_PER_THREAD: usize = 8;

/// Something that the user should hear about an option that has been set.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Notice {
    #[error("{name} ranges from {min} to {max}; clamped to {used}")]
    Clamped { name: &'static str, min: i64, max: i64, used: i64 },
    #[error("{0}")]
    Tablebases(String),
    #[error("saved {megabytes} MB of hash to {}", path.display())]
    HashSaved { path: PathBuf, megabytes: usize },
    #[error("loaded {} and set Hash to its {megabytes} MB", path.display())]
    HashLoaded { path: PathBuf, megabytes: usize },
    #[error("{0} has emptied the hash table that was just loaded; load it again")]
    LoadedHashLost(&'static str),
}

/// Why an option could not be set, and what the engine does instead.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum OptionError {
    #[error("there is no option `{0}`")]
    Unknown(String),
    #[error("{name} takes {expected}, not `{found}`")]
    Value { name: &'static str, expected: String, found: String },
    #[error("cannot allocate a Hash of {asked} MB: {cause}; keeping the old table of {kept} MB")]
    Hash { asked: usize, kept: usize, cause: String },
    #[error("cannot start {asked} threads: {cause}; keeping {kept}")]
    Threads { asked: usize, kept: usize, cause: String },
    #[error("{0}; playing without a book")]
    Book(String),
    #[error("cannot use the network {}: {cause}; using the built-in network", path.display())]
    Network { path: PathBuf, cause: String },
    #[error("HashFile is empty: set it first")]
    NoHashFile,
    #[error("cannot save the hash to {}: {cause}", path.display())]
    SaveHash { path: PathBuf, cause: String },
    #[error("cannot load the hash file {}: {cause}; keeping the old table", path.display())]
    LoadHash { path: PathBuf, cause: String },
}

impl Engine {
    /// Sets the option called `name`. After an error the engine can still play.
    pub fn set_option(&mut self, name: &str, value: &OsStr) -> Result<Vec<Notice>, OptionError> {
        let option = Spec::find(name).ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
        let (value, clamped) = Value::read(&option, value)?;
        let mut notices = Vec::from_iter(clamped);
        let (level, was_loaded) = (self.level(), self.table_is_loaded);
        self.apply(option.key, value, &mut notices)?;
        if self.level() != level {
            // The table holds the misjudgements of the old level.
            self.clear_hash();
        }
        if was_loaded && !self.table_is_loaded && option.key != Key::ClearHash {
            notices.push(Notice::LoadedHashLost(option.name));
        }
        Ok(notices)
    }

    fn apply(
        &mut self,
        key: Key,
        value: Value,
        notes: &mut Vec<Notice>,
    ) -> Result<(), OptionError> {
        use Value::{Choice, Number, Path, Switch};
        let settings = &mut self.settings;
        match (key, value) {
            (Key::Hash, Number(megabytes)) => self.resize_hash(megabytes as usize)?,
            (Key::Threads, Number(count)) => self.set_threads(count as usize)?,
            (Key::ClearHash, _) => self.clear_hash(),
            (Key::MultiPv, Number(count)) => settings.multi_pv = count as usize,
            (Key::MoveOverhead, Number(ms)) => {
                settings.move_overhead = Duration::from_millis(ms as u64);
            }
            (Key::Chess960, Switch(true)) => settings.variant = Variant::Chess960,
            (Key::Chess960, Switch(false)) => settings.variant = Variant::Standard,
            (Key::ShowWdl, Switch(on)) => settings.show_wdl = on,
            (Key::AnalyseMode, Switch(on)) => settings.analyse_mode = on,
            (Key::LimitStrength, Switch(on)) => settings.limit_strength = on,
            (Key::Elo, Number(elo)) => settings.elo = elo as u16,
            (Key::Contempt, Number(centipawns)) => settings.contempt = centipawns as i32,
            (Key::SyzygyPath, Path(folders)) => {
                settings.syzygy_path = folders.map(Into::into).unwrap_or_default();
                notes.extend(self.open_tablebases());
            }
            (Key::SyzygyProbeLimit, Number(pieces)) => {
                settings.syzygy_probe_limit = pieces as u32;
                notes.extend(self.open_tablebases());
            }
            (Key::OwnBook, Switch(on)) => settings.own_book = on,
            (Key::BookFile, Path(path)) => self.open_book(path)?,
            (Key::EvalFile, Path(path)) => self.load_network(path)?,
            (Key::Driver, Choice(index)) => settings.driver = Driver::ALL[index],
            (Key::HashFile, Path(path)) => {
                settings.hash_file = path.map(Into::into).unwrap_or_default();
            }
            (Key::SaveHash, _) => notes.push(self.save_hash()?),
            (Key::LoadHash, _) => notes.push(self.load_hash()?),
            #[cfg(feature = "tune")]
            (Key::Parameter(index), Number(value)) => {
                crate::search::params::ALL[index].set(value as i32);
            }
            // The first only tells a GUI that it may send `go ponder`; the second is about text.
            (Key::Ponder | Key::DebugLogFile, _) => {}
            _ => unreachable!("a value is read by the kind of its option"),
        }
        Ok(())
    }

    fn resize_hash(&mut self, asked: usize) -> Result<(), OptionError> {
        let kept = self.searcher.table().megabytes();
        if asked == kept {
            return Ok(());
        }
        let refusal = |cause| OptionError::Hash { asked, kept, cause };
        if asked > kept {
            machine::check_room(asked, kept).map_err(refusal)?;
        }
        self.searcher.resize_table(asked).map_err(|error| refusal(error.to_string()))?;
        self.table_is_loaded = false;
        Ok(())
    }

    fn clear_hash(&mut self) {
        self.searcher.clear();
        self.table_is_loaded = false;
    }

    fn set_threads(&mut self, asked: usize) -> Result<(), OptionError> {
        let kept = self.settings.threads;
        let refusal = |cause| OptionError::Threads { asked, kept, cause };
        if asked > kept {
            machine::check_room((asked - kept) * MEGABYTES_PER_THREAD, 0).map_err(refusal)?;
        }
        self.searcher.set_threads(asked).map_err(|error| refusal(error.to_string()))?;
        self.settings.threads = asked;
        Ok(())
    }

    fn open_tablebases(&mut self) -> Vec<Notice> {
        self.tablebases = None;
        let folders = &self.settings.syzygy_path;
        if folders.is_empty() {
            return Vec::new();
        }
        let (tablebases, report) = Tablebases::open(folders, self.settings.syzygy_probe_limit);
        self.tablebases = Some(Arc::new(tablebases));
        report.into_iter().map(Notice::Tablebases).collect()
    }

    fn open_book(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        self.book = None;
        if let Some(path) = path {
            self.book =
                Some(Book::open(path).map_err(|error| OptionError::Book(error.to_string()))?);
        }
        Ok(())
    }

    fn load_network(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        let loaded = path.map_or(Ok(Network::embedded()), |path| {
            let refusal = |cause| OptionError::Network { path: path.into(), cause };
            Network::load(path).map(Arc::new).map_err(|error| refusal(error.to_string()))
        });
        let network = loaded.clone().unwrap_or_else(|_| Network::embedded());
        if !Arc::ptr_eq(&network, &self.network) {
            self.searcher.set_network(Arc::clone(&network));
            self.network = network;
            self.table_is_loaded = false;
        }
        loaded.map(drop)
    }

    fn hash_file(&self) -> Result<PathBuf, OptionError> {
        let path = &self.settings.hash_file;
        if path.as_os_str().is_empty() { Err(OptionError::NoHashFile) } else { Ok(path.clone()) }
    }

    /// The network, and whether a weak level blurs its judgement.
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint(u64::from(self.network.checksum()) | u64::from(self.level().is_some()) << 32)
    }

    fn save_hash(&self) -> Result<Notice, OptionError> {
        let (path, table) = (self.hash_file()?, self.searcher.table());
        match table_file::save(table, self.fingerprint(), &path) {
            Ok(()) => Ok(Notice::HashSaved { path, megabytes: table.megabytes() }),
            Err(error) => Err(OptionError::SaveHash { path, cause: error.to_string() }),
        }
    }

    fn load_hash(&mut self) -> Result<Notice, OptionError> {
        let path = self.hash_file()?;
        // The old table stays until the new one has passed its checksum, so both must fit.
        match table_file::load(
            &path,
            self.fingerprint(),
            machine::room_after_freeing(0).unwrap_or(usize::MAX),
        ) {
            Ok(table) => {
                let megabytes = table.megabytes();
                self.searcher.set_table(table);
                self.table_is_loaded = true;
                Ok(Notice::HashLoaded { path, megabytes })
            }
            Err(error) => Err(OptionError::LoadHash { path, cause: error.to_string() }),
        }
    }
}
