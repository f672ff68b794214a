//! When the table is emptied, resized, loaded and kept.

use super::HashOutcome;
use super::disk;
use super::file::{HashFile, Searching};
use crate::engine::machine;
use crate::engine::notice::{Notice, OptionError};
use crate::engine::setting::HashFileSetting;
use crate::instant::Instant;
use crate::search::Searcher;
use crate::search::tt::TranspositionTable;
use crate::search::tt::file::{Fingerprint, LoadError};
use std::path::Path;
use std::sync::Arc;
use std::{io, mem};

/// What the table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Empty,
    /// The table came from the file, and no search has used it yet. GUIs send their options and
    /// `ucinewgame` in any order before they search, so none of those empties it.
    Loaded(Fingerprint),
    Searched(Fingerprint),
}

/// Decides when the table of one [`Searcher`] is emptied, resized or loaded. The methods take that
/// searcher as an argument.
pub struct HashKeeper {
    file: Arc<HashFile>,
    contents: Contents,
    /// Whether the user has set `Hash`.
    is_size_chosen: bool,
    is_persistent: bool,
    /// Whether `Persistent Hash` has already tried to load the file. It tries only once.
    has_resumed: bool,
}

impl HashKeeper {
    /// The keeper of a new searcher's empty table.
    pub fn new(file: Arc<HashFile>, searcher: &Searcher) -> Self {
        file.change_table().begin_anew(searcher.table(), None);
        let contents = Contents::Empty;
        Self { file, contents, is_size_chosen: false, is_persistent: false, has_resumed: false }
    }

    /// Whether the table has come from the file, or is to be saved without a `Save Hash`.
    #[cfg(feature = "cli")]
    pub fn uses_file(&self) -> bool {
        self.is_kept() || self.file.autosaves()
    }

    /// Whether the entries must survive `ucinewgame` and a change of `Hash`.
    fn is_kept(&self) -> bool {
        self.is_persistent || matches!(self.contents, Contents::Loaded(_))
    }

    /// Sets `HashFile` or `Hash Autosave`, or carries out `Save Hash`.
    pub fn set_file(&self, setting: HashFileSetting) -> HashOutcome {
        self.file.set(setting)
    }

    /// Sets `Persistent Hash`, with a warning if the file cannot be written.
    pub fn set_persistent(&mut self, is_on: bool) -> Option<Notice> {
        self.is_persistent = is_on;
        is_on.then(|| self.file.check_path())?
    }

    /// Empties the table and the histories.
    pub fn clear(&mut self, searcher: &mut Searcher) {
        if mem::replace(&mut self.contents, Contents::Empty) != Contents::Empty {
            let mut change = self.file.change_table();
            searcher.clear();
            change.begin_anew(searcher.table(), None);
        }
    }

    /// Empties the table, unless it is to be kept.
    pub fn new_game(&mut self, searcher: &mut Searcher) {
        if !self.is_kept() {
            self.clear(searcher);
        }
    }

    /// Sets `Hash`. If the table is to be kept, its entries are copied into the new one. Otherwise
    /// the new table is empty.
    pub fn resize(&mut self, searcher: &mut Searcher, asked: usize) -> Result<(), OptionError> {
        let kept = searcher.table().megabytes();
        if asked != kept {
            self.replace_table(searcher, asked).map_err(|error| OptionError::Hash {
                asked,
                kept,
                cause: error.to_string(),
            })?;
        }
        self.is_size_chosen = true;
        Ok(())
    }

    fn replace_table(&mut self, searcher: &mut Searcher, megabytes: usize) -> io::Result<()> {
        let (mut change, old_size) = (self.file.change_table(), searcher.table().megabytes());
        if self.is_kept() && self.contents != Contents::Empty {
            machine::check_room(megabytes, 0).map_err(io::Error::other)?;
            searcher.set_table(searcher.table().resized(megabytes)?);
            change.resize(searcher.table(), megabytes < old_size);
            return Ok(());
        }
        if megabytes > old_size {
            machine::check_room(megabytes, old_size).map_err(io::Error::other)?;
        }
        searcher.resize_table(megabytes)?;
        change.begin_anew(searcher.table(), None);
        self.contents = Contents::Empty;
        Ok(())
    }

    /// Carries out `Load Hash`. The table takes the size of the file.
    pub fn load(&mut self, searcher: &mut Searcher) -> Result<Notice, OptionError> {
        self.load_into(searcher, None)
    }

    /// Loads the file if `Persistent Hash` is on and the table is empty, at most once. This waits
    /// for the first game or search, since a GUI may set `HashFile` and `Hash` after
    /// `Persistent Hash`.
    pub fn resume(&mut self, searcher: &mut Searcher) -> HashOutcome {
        let is_due = self.is_persistent
            && !mem::replace(&mut self.has_resumed, true)
            && self.contents == Contents::Empty
            && self.file.path().is_ok_and(|path| path.exists());
        let size = self.is_size_chosen.then(|| searcher.table().megabytes());
        is_due.then(|| self.load_into(searcher, size)).transpose()
    }

    /// Loads the file into a table of `size` megabytes, or else of the file's own size.
    fn load_into(
        &mut self,
        searcher: &mut Searcher,
        size: Option<usize>,
    ) -> Result<Notice, OptionError> {
        let path = self.file.path()?;
        let loaded = self.read(&path, searcher, size);
        let megabytes = searcher.table().megabytes();
        match loaded {
            Ok(saved) if saved == megabytes => Ok(Notice::HashLoaded { path, megabytes }),
            Ok(saved) => Ok(Notice::HashLoadedResized { path, saved, megabytes }),
            Err(error) => Err(OptionError::LoadHash { path, cause: error.to_string() }),
        }
    }

    /// Returns the megabytes of the table that was saved. A failure leaves the old table as it was.
    fn read(
        &mut self,
        path: &Path,
        searcher: &mut Searcher,
        size: Option<usize>,
    ) -> Result<usize, LoadError> {
        let mut change = self.file.change_table();
        let (reader, stamp) = disk::open(path)?;
        let (saved, fingerprint) = (reader.megabytes, reader.fingerprint);
        let megabytes = size.unwrap_or(saved);
        if self.contents == Contents::Empty && megabytes == searcher.table().megabytes() {
            // The current table is empty, so the file is read straight into it, and no memory for a
            // second table is needed.
            reader.fill(searcher.table()).inspect_err(|_| searcher.clear())?;
        } else {
            machine::check_room(megabytes, 0).map_err(|cause| {
                io::Error::other(format!("it needs {megabytes} MB, and {cause}"))
            })?;
            let table = TranspositionTable::new(megabytes)?;
            reader.fill(&table)?;
            searcher.set_table(table);
        }
        // A smaller table has lost entries, so a save must not replace the file with it.
        change.begin_anew(searcher.table(), (megabytes >= saved).then_some(stamp));
        change.set_fingerprint(fingerprint);
        self.contents = Contents::Loaded(fingerprint);
        Ok(saved)
    }

    /// Prepares the table for a search that uses the network and tablebases of `now`, by dropping
    /// what was computed with others. The search counts as running until the returned guard is
    /// dropped.
    pub fn begin_search(&mut self, searcher: &mut Searcher, now: Fingerprint) -> Searching {
        // The usual case takes no lock, so that a search never waits for an autosave.
        if self.contents != Contents::Searched(now) {
            match self.contents {
                Contents::Loaded(saved) => forget_outdated(searcher.table(), saved, now),
                _ => self.clear(searcher),
            }
            self.file.change_table().set_fingerprint(now);
            self.contents = Contents::Searched(now);
        }
        self.file.note_search()
    }

    /// Saves the table if `Hash Autosave` is due.
    pub fn autosave(&self) -> HashOutcome {
        self.file.autosave(Instant::now())
    }

    /// Under `Persistent Hash`, saves the table if a search has used it since the last save.
    pub fn close(&mut self) -> HashOutcome {
        let is_due = mem::take(&mut self.is_persistent) && self.file.has_news();
        if is_due { self.file.set(HashFileSetting::Save) } else { Ok(None) }
    }
}

/// Drops the static evaluations of a loaded table if it was saved with another network, and its
/// tablebase scores if it was saved with larger tablebases. The other searched scores stay, so that
/// saved analysis is still useful with a new release.
fn forget_outdated(table: &TranspositionTable, saved: Fingerprint, now: Fingerprint) {
    if saved.network != now.network {
        table.forget_evaluations();
    }
    if saved.tablebase_pieces > now.tablebase_pieces {
        table.forget_scores(|score| score.plies_to_tablebase().is_some());
    }
}
