//! What setting each option does.

use super::machine;
use super::notice::{Notice, OptionError};
use super::setting::Setting;
use super::state::Engine;
use super::strength::{MAX_ELO, MIN_ELO};
use crate::book::Book;
use crate::endgame::Tablebases;
use crate::eval::Network;
use std::path::Path;
use std::sync::Arc;

/// The most memory that the history tables and stacks of one search thread take.
const MEGABYTES_PER_THREAD: usize = 8;

impl Engine {
    /// Sets an option. After an error the engine can still play.
    pub(crate) fn set(&mut self, setting: Setting) -> Result<Vec<Notice>, OptionError> {
        let options = &mut self.options;
        match setting {
            Setting::Hash(megabytes) => {
                self.hash.resize(&mut self.searcher, megabytes)?;
                options.hash_megabytes = megabytes;
            }
            Setting::Threads(count) => self.set_threads(count.max(1))?,
            Setting::ClearHash => self.hash.clear(&mut self.searcher),
            Setting::MultiPv(count) => options.multi_pv = count.max(1),
            Setting::MoveOverhead(time) => options.move_overhead = time,
            Setting::Variant(variant) => options.variant = variant,
            Setting::ShowWdl(_) | Setting::Ponder => {}
            Setting::DebugLog(_) => return Err(OptionError::NoLog),
            Setting::AnalyseMode(on) => options.analyse_mode = on,
            Setting::LimitStrength(on) => {
                options.limit_strength = on;
                if on {
                    // Unpacking the model now keeps it off the clock.
                    self.intuition.get_or_insert_default();
                }
            }
            Setting::Elo(elo) => {
                options.elo = elo.clamp(MIN_ELO, MAX_ELO);
                return Ok(Vec::from_iter((!options.limit_strength).then_some(Notice::EloUnused)));
            }
            Setting::Contempt(centipawns) => options.contempt = centipawns,
            // An unchanged value does not rescan the tablebases: GUIs repeat their options before
            // each game, and scanning a slow disk takes long.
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
            Setting::HashFile(setting) => return self.hash.set_file(setting).map(Vec::from_iter),
            Setting::LoadHash => return Ok(vec![self.hash.load(&mut self.searcher)?]),
            Setting::PersistentHash(on) => return Ok(Vec::from_iter(self.hash.set_persistent(on))),
            #[cfg(feature = "tune")]
            Setting::Parameter(parameter, value) if value == parameter.get() => {}
            #[cfg(feature = "tune")]
            Setting::Parameter(parameter, value) => {
                parameter.set(value);
                self.hash.clear(&mut self.searcher);
            }
        }
        Ok(Vec::new())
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

    /// Switches to the network at `path`, or to the built-in one. If the file cannot be loaded, the
    /// current network stays.
    fn load_network(&mut self, path: Option<&Path>) -> Result<(), OptionError> {
        let is_built_in = self.network.checksum() == Network::embedded().checksum();
        let kept = if is_built_in { "built-in network" } else { "network that was loaded before" };
        let network = path.map_or(Ok(Network::embedded()), |path| {
            let refusal = |cause| OptionError::Network { path: path.into(), cause, kept };
            Network::load(path).map(Arc::new).map_err(|error| refusal(error.to_string()))
        })?;
        if network.checksum() != self.network.checksum() {
            self.searcher.set_network(Arc::clone(&network));
            self.network = network;
            self.evaluator.take();
        }
        Ok(())
    }
}
