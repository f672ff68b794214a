//! What setting each option does.

use super::machine;
use super::notice::{Notice, OptionError};
use super::setting::Setting;
use super::state::Engine;
use super::strength::{MAX_ELO, MIN_ELO};
use crate::book::{Book, openings};
use crate::endgame::Tablebases;
use crate::eval::Network;
use crate::instant::Instant;
use crate::search::tt;
use std::path::Path;
use std::sync::Arc;

/// What the tables of one search thread take, at most.
const MEGABYTES_PER_THREAD: usize = 8;

impl Engine {
    /// Sets an option. After an error the engine can still play.
    pub fn set(&mut self, setting: Setting) -> Result<Vec<Notice>, OptionError> {
        let (skill, was_loaded) = (self.skill(), self.table_is_loaded);
        let side_effect_of = match setting {
            Setting::Hash(_) => Some("Hash"),
            Setting::EvalFile(_) => Some("EvalFile"),
            Setting::LimitStrength(_) => Some("UCI_LimitStrength"),
            Setting::Elo(_) => Some("UCI_Elo"),
            _ => None,
        };
        let mut notices = self.apply(setting)?;
        if self.skill() != skill {
            // The TT holds the misjudgements of the old level.
            self.clear_hash();
            openings::warm_up();
        }
        if was_loaded && !self.table_is_loaded {
            notices.extend(side_effect_of.map(Notice::LoadedHashLost));
        }
        Ok(notices)
    }

    /// Saves the hash table if `Hash Autosave` is due. An [`super::EngineThread`] sees to that.
    pub fn autosave(&self) -> Result<Option<Notice>, OptionError> {
        self.hash_file.autosave(Instant::now())
    }

    fn apply(&mut self, setting: Setting) -> Result<Vec<Notice>, OptionError> {
        let options = &mut self.options;
        match setting {
            Setting::Hash(megabytes) => self.resize_hash(megabytes)?,
            Setting::Threads(count) => self.set_threads(count.max(1))?,
            Setting::ClearHash => self.clear_hash(),
            Setting::MultiPv(count) => options.multi_pv = count.max(1),
            Setting::MoveOverhead(time) => options.move_overhead = time,
            Setting::Variant(variant) => options.variant = variant,
            Setting::ShowWdl(_) => {}
            Setting::AnalyseMode(on) => options.analyse_mode = on,
            Setting::LimitStrength(on) => options.limit_strength = on,
            Setting::Elo(elo) => {
                options.elo = elo.clamp(MIN_ELO, MAX_ELO);
                return Ok(Vec::from_iter((!options.limit_strength).then_some(Notice::EloUnused)));
            }
            Setting::Contempt(centipawns) => options.contempt = centipawns,
            // GUIs repeat their options before each game, and a scan of a slow disk takes long.
            Setting::SyzygyPath(folders) if folders == options.syzygy_path => {}
            Setting::SyzygyProbeLimit(pieces) if pieces == options.syzygy_probe_limit => {}
            Setting::SyzygyPath(folders) => {
                options.syzygy_path = folders;
                return Ok(self.open_tablebases());
            }
            Setting::SyzygyProbeLimit(pieces) => {
                options.syzygy_probe_limit = pieces;
                return Ok(self.open_tablebases());
            }
            Setting::SyzygyProbeDepth(depth) => options.syzygy_probe_depth = depth,
            Setting::OwnBook(on) => options.own_book = on,
            Setting::BookFile(path) => self.open_book(path.as_deref())?,
            Setting::EvalFile(path) => self.load_network(path.as_deref())?,
            Setting::Driver(driver) => options.driver = driver,
            Setting::HashFile(setting) => return self.hash_file.set(setting).map(Vec::from_iter),
            Setting::LoadHash => return Ok(vec![self.load_hash()?]),
            Setting::PersistentHash(on) => {
                options.persistent_hash = on;
                return Ok(Vec::from_iter(self.hash_file.check_path().filter(|_| on)));
            }
            #[cfg(feature = "tune")]
            Setting::Parameter(parameter, value) => parameter.set(value),
        }
        Ok(Vec::new())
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
        let change = self.hash_file.change_table();
        self.searcher.resize_table(asked).map_err(|error| refusal(error.to_string()))?;
        change.commit(self.searcher.table(), self.fingerprint(), None);
        self.table_is_loaded = false;
        Ok(())
    }

    fn set_threads(&mut self, asked: usize) -> Result<(), OptionError> {
        let kept = self.options.threads;
        let refusal = |cause| OptionError::Threads { asked, kept, cause };
        if asked > kept {
            machine::check_room((asked - kept) * MEGABYTES_PER_THREAD, 0).map_err(refusal)?;
        }
        self.searcher.set_threads(asked).map_err(|error| refusal(error.to_string()))?;
        self.options.threads = asked;
        Ok(())
    }

    fn open_tablebases(&mut self) -> Vec<Notice> {
        self.tablebases = None;
        let folders = &self.options.syzygy_path;
        if folders.is_empty() {
            return Vec::new();
        }
        let (tablebases, report) = Tablebases::open(folders, self.options.syzygy_probe_limit);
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
        if network.checksum() != self.network.checksum() {
            let change = self.hash_file.change_table();
            self.searcher.set_network(Arc::clone(&network));
            self.network = network;
            change.commit(self.searcher.table(), self.fingerprint(), None);
            self.table_is_loaded = false;
        }
        loaded.map(drop)
    }

    pub(super) fn load_hash(&mut self) -> Result<Notice, OptionError> {
        let (path, change) = (self.hash_file.path()?, self.hash_file.change_table());
        // The old table stays until the new one has passed its checksum, so both must fit.
        let room = machine::room_after_freeing(0).unwrap_or(usize::MAX);
        match tt::file::load(&path, self.fingerprint(), room) {
            Ok((table, origin)) => {
                let megabytes = table.megabytes();
                self.searcher.set_table(table);
                change.commit(self.searcher.table(), self.fingerprint(), Some(origin));
                self.table_is_loaded = true;
                Ok(Notice::HashLoaded { path, megabytes })
            }
            Err(error) => Err(OptionError::LoadHash { path, cause: error.to_string() }),
        }
    }
}
