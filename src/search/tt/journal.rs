//! The list of the buckets that searches have written since the table was emptied. After a small
//! search only those need to be emptied, however large the table is.

use crate::memory::{self, Pages};
use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The journal has one place for this many buckets. Emptying scattered buckets takes about twenty
/// times as long as emptying neighbours, so a longer list would save nothing.
const BUCKETS_PER_PLACE: usize = 32;

/// The indices of the written buckets, for as long as there is room for them and only one thread
/// writes to the table.
pub struct Journal {
    places: Pages<AtomicU64>,
    /// How many places are used. When all are, the journal is closed and says nothing.
    len: AtomicUsize,
}

impl Journal {
    /// A closed journal for a table of so many `buckets`.
    pub fn new(buckets: usize) -> io::Result<Self> {
        let room = buckets / BUCKETS_PER_PLACE;
        Ok(Self { places: Pages::try_zeroed(room)?, len: room.into() })
    }

    /// Notes a write to the bucket at `index`.
    #[inline(always)]
    pub fn note(&self, index: usize) {
        let len = self.len.load(Relaxed);
        if let Some(place) = self.places.get(len) {
            place.store(index as u64, Relaxed);
            self.len.store(len + 1, Relaxed);
        }
    }

    /// Gives up the list, because the table is written in a way that is not noted.
    pub fn close(&self) {
        self.len.store(self.places.len(), Relaxed);
    }

    /// Begins a new list for a table that has been emptied.
    pub fn reopen(&self) {
        if self.written().is_none() {
            // This claims the memory, so that no search has to wait for it.
            memory::zero(&self.places);
        }
        self.len.store(0, Relaxed);
    }

    /// The indices of the written buckets, or `None` if the journal is closed.
    pub fn written(&self) -> Option<impl Iterator<Item = usize>> {
        let len = self.len.load(Relaxed);
        let index = |place: &AtomicU64| place.load(Relaxed) as usize;
        (len < self.places.len()).then(|| self.places[..len].iter().map(index))
    }
}
