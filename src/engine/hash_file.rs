//! Saving the TT. Another thread may do so while the engine searches.

use super::notice::{Notice, OptionError};
use super::setting::{HashFileSetting, Options};
use crate::instant::Instant;
use crate::search::tt::TranspositionTable;
use crate::search::tt::file::{self, Fingerprint, Stamp};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// The file, and the table that would go into it.
pub struct HashFile {
    /// Held throughout a save, and while the table is emptied or replaced.
    state: Mutex<SaveState>,
    /// Counts the starts and ends of searches, which must not wait for a save. It is odd in one.
    activity: AtomicU64,
}

struct SaveState {
    path: Option<PathBuf>,
    /// Weak, so that an old table's memory is free before a new one is touched.
    table: Weak<TranspositionTable>,
    evaluation: Fingerprint,
    /// The file that the table was loaded from or last saved as, unless it was emptied since.
    origin: Option<Stamp>,
    /// The activity when the table was last saved, loaded or emptied.
    saved_activity: u64,
    autosave: Option<Duration>,
    last_save: Instant,
}

impl SaveState {
    fn has_news(&self, activity: u64) -> bool {
        activity != self.saved_activity || activity % 2 == 1
    }
}

/// Marks a search for as long as it lives.
pub struct Searching(Arc<HashFile>);

impl Drop for Searching {
    fn drop(&mut self) {
        self.0.activity.fetch_add(1, Relaxed);
    }
}

/// Keeps saves away while the table is emptied or replaced.
pub struct TableChange<'a>(MutexGuard<'a, SaveState>, u64);

impl TableChange<'_> {
    /// `table` is the one to save from now on. Without an `origin` it comes from no file.
    pub fn commit(
        mut self,
        table: &Arc<TranspositionTable>,
        evaluation: Fingerprint,
        origin: Option<Stamp>,
    ) {
        let Self(state, activity) = &mut self;
        (state.table, state.evaluation) = (Arc::downgrade(table), evaluation);
        (state.origin, state.saved_activity) = (origin, *activity);
    }
}

impl HashFile {
    pub fn new() -> Arc<Self> {
        let state = SaveState {
            path: Some(Options::HASH_FILE.into()),
            table: Weak::new(),
            evaluation: Fingerprint(0),
            origin: None,
            saved_activity: 0,
            autosave: None,
            last_save: Instant::now(),
        };
        Arc::new(Self { state: Mutex::new(state), activity: AtomicU64::new(0) })
    }

    pub fn note_search(self: &Arc<Self>) -> Searching {
        self.activity.fetch_add(1, Relaxed);
        Searching(Arc::clone(self))
    }

    pub fn change_table(&self) -> TableChange<'_> {
        TableChange(self.lock(), self.activity.load(Relaxed))
    }

    pub fn path(&self) -> Result<PathBuf, OptionError> {
        self.lock().path.clone().ok_or(OptionError::NoHashFile)
    }

    pub fn set(&self, setting: HashFileSetting) -> Result<Option<Notice>, OptionError> {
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

    /// A file that cannot be written may still be loaded, so this is no error.
    pub fn check_path(&self) -> Option<Notice> {
        let path = self.path().ok()?;
        let cause = file::check_target(&path).err()?.to_string();
        Some(Notice::HashFileUnwritable { path, cause })
    }

    /// Whether the table has been searched with since it was last saved, loaded or emptied.
    pub fn has_news(&self) -> bool {
        self.lock().has_news(self.activity.load(Relaxed))
    }

    /// Whether the table is empty.
    pub fn is_blank(&self) -> bool {
        !self.has_news() && self.lock().origin.is_none()
    }

    /// Saves, if `now` the interval has passed and the table has been searched with since.
    pub fn autosave(&self, now: Instant) -> Result<Option<Notice>, OptionError> {
        let (mut state, activity) = (self.lock(), self.activity.load(Relaxed));
        let is_due = state.autosave.is_some_and(|interval| now - state.last_save >= interval);
        (is_due && state.has_news(activity)).then(|| self.save(&mut state)).transpose()
    }

    fn save(&self, state: &mut SaveState) -> Result<Notice, OptionError> {
        state.last_save = Instant::now();
        let path = state.path.clone().ok_or(OptionError::NoHashFile)?;
        let table = state.table.upgrade().expect("the engine outlives its commands and searches");
        let activity = self.activity.load(Relaxed);
        let saved = file::save(&table, state.evaluation, &path, state.origin);
        // However long a save takes, the search gets a whole interval to itself.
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
        let (folder, hash_file) = (tempfile::tempdir().unwrap(), HashFile::new());
        let table = Arc::new(TranspositionTable::new(1).unwrap());
        hash_file.change_table().commit(&table, Fingerprint(1), None);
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
