//! When the table is saved. A second thread may save it while the engine searches.

use super::HashOutcome;
use super::disk::{self, Stamp};
use crate::engine::notice::{Notice, OptionError};
use crate::engine::setting::{HashFileSetting, Options};
use crate::instant::Instant;
use crate::search::tt::TranspositionTable;
use crate::search::tt::file::Fingerprint;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// The path of the hash file, the table to save into it, and the state of autosave.
#[derive(Default)]
pub struct HashFile {
    /// Held throughout a save, and while the table is emptied or replaced.
    state: Mutex<SaveState>,
    /// Counts the starts and ends of searches, so it is odd during a search. It is outside the
    /// mutex because a search must not wait for a save.
    activity: AtomicU64,
}

struct SaveState {
    path: Option<PathBuf>,
    /// The reference is weak so that, after a resize, the old table's memory is freed before the
    /// new table's is touched.
    table: Weak<TranspositionTable>,
    fingerprint: Fingerprint,
    /// The file that the table was loaded from or last saved as, unless it has lost entries since.
    /// A save replaces this file, and keeps any other as a backup.
    origin: Option<Stamp>,
    /// The value of `activity` when the table was last saved, loaded or emptied.
    saved_activity: u64,
    autosave: Option<Duration>,
    last_save: Instant,
}

impl Default for SaveState {
    fn default() -> Self {
        Self {
            path: Some(Options::HASH_FILE.into()),
            table: Weak::new(),
            fingerprint: Fingerprint::default(),
            origin: None,
            saved_activity: 0,
            autosave: None,
            last_save: Instant::now(),
        }
    }
}

impl SaveState {
    fn has_news(&self, activity: u64) -> bool {
        activity != self.saved_activity || activity % 2 == 1
    }
}

/// A guard that marks a search as running until it is dropped.
pub struct Searching(Arc<HashFile>);

impl Drop for Searching {
    fn drop(&mut self) {
        self.0.activity.fetch_add(1, Relaxed);
    }
}

/// A lock that blocks saves while the table is emptied or replaced.
pub(super) struct TableChange<'a> {
    state: MutexGuard<'a, SaveState>,
    activity: u64,
}

impl TableChange<'_> {
    /// Makes `table` the one to save, and records that it has nothing unsaved. `origin` is the file
    /// that it was loaded from.
    pub fn begin_anew(&mut self, table: &Arc<TranspositionTable>, origin: Option<Stamp>) {
        self.state.table = Arc::downgrade(table);
        (self.state.origin, self.state.saved_activity) = (origin, self.activity);
    }

    /// Makes `table`, a resized copy of the old one, the one to save. If it `is_smaller` it has
    /// lost entries, so a save must not replace the file that they came from.
    pub fn resize(&mut self, table: &Arc<TranspositionTable>, is_smaller: bool) {
        self.state.table = Arc::downgrade(table);
        self.state.origin.take_if(|_| is_smaller);
    }

    pub fn set_fingerprint(&mut self, fingerprint: Fingerprint) {
        self.state.fingerprint = fingerprint;
    }
}

impl HashFile {
    /// Sets `HashFile` or `Hash Autosave`, or carries out `Save Hash`.
    pub fn set(&self, setting: HashFileSetting) -> HashOutcome {
        let mut state = self.lock();
        match setting {
            HashFileSetting::Save => return self.save(&mut state).map(Some),
            HashFileSetting::Path(path) => state.path = path,
            HashFileSetting::Autosave(interval) => {
                (state.autosave, state.last_save) = (interval, Instant::now());
                if interval.is_none() {
                    return Ok(None);
                }
            }
        }
        drop(state);
        Ok(self.check_path())
    }

    /// Saves the table if the autosave interval has passed at `now`, and a search has used the
    /// table since the last save.
    pub fn autosave(&self, now: Instant) -> HashOutcome {
        let (mut state, activity) = (self.lock(), self.activity.load(Relaxed));
        let is_due = state.autosave.is_some_and(|interval| now - state.last_save >= interval);
        (is_due && state.has_news(activity)).then(|| self.save(&mut state)).transpose()
    }

    #[cfg(feature = "cli")]
    pub(super) fn autosaves(&self) -> bool {
        self.lock().autosave.is_some()
    }

    pub(super) fn note_search(self: &Arc<Self>) -> Searching {
        self.activity.fetch_add(1, Relaxed);
        Searching(Arc::clone(self))
    }

    pub(super) fn change_table(&self) -> TableChange<'_> {
        TableChange { state: self.lock(), activity: self.activity.load(Relaxed) }
    }

    pub(super) fn path(&self) -> Result<PathBuf, OptionError> {
        self.lock().path.clone().ok_or(OptionError::NoHashFile)
    }

    /// Warns if the hash file cannot be written. That is not an error, since the file may still be
    /// loaded.
    pub(super) fn check_path(&self) -> Option<Notice> {
        let path = self.path().ok()?;
        let cause = disk::check_target(&path).err()?.to_string();
        Some(Notice::HashFileUnwritable { path, cause })
    }

    /// Whether a search has used the table since it was last saved, loaded or emptied.
    pub(super) fn has_news(&self) -> bool {
        self.lock().has_news(self.activity.load(Relaxed))
    }

    fn save(&self, state: &mut SaveState) -> Result<Notice, OptionError> {
        state.last_save = Instant::now();
        let path = state.path.clone().ok_or(OptionError::NoHashFile)?;
        let table = state.table.upgrade().expect("the engine outlives its commands and searches");
        let activity = self.activity.load(Relaxed);
        let saved = disk::save(&table, state.fingerprint, &path, state.origin);
        // The next interval starts after the save, so that slow saves cannot follow each other
        // without a pause.
        state.last_save = Instant::now();
        match saved {
            Ok((stamp, kept)) => {
                (state.origin, state.saved_activity) = (Some(stamp), activity);
                Ok(Notice::HashSaved { path, megabytes: table.megabytes(), kept })
            }
            Err(error) => Err(OptionError::SaveHash { path, cause: error.to_string() }),
        }
    }

    fn lock(&self) -> MutexGuard<'_, SaveState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn autosave_waits_for_its_interval_and_for_a_search() {
        let (folder, hash_file) = (tempfile::tempdir().unwrap(), Arc::<HashFile>::default());
        let table = Arc::new(TranspositionTable::new(1).unwrap());
        hash_file.change_table().begin_anew(&table, None);
        hash_file.set(HashFileSetting::Path(Some(folder.path().join("night")))).unwrap();
        let minutes = |count: u64| Duration::from_secs(60 * count);
        let saves_in =
            |count| hash_file.autosave(Instant::now() + minutes(count)).unwrap().is_some();

        hash_file.set(HashFileSetting::Autosave(Some(minutes(5)))).unwrap();
        assert!(!saves_in(6));
        let searching = hash_file.note_search();
        assert_eq!([4, 6, 6].map(saves_in), [false, true, true]);
        drop(searching);
        assert_eq!([6, 6].map(saves_in), [true, false]);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

        let _searching = hash_file.note_search();
        hash_file.set(HashFileSetting::Autosave(None)).unwrap();
        assert!(!saves_in(6));
    }
}
