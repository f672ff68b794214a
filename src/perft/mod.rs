//! Perft: the number of paths of legal moves of a given length.
//!
//! A [`Counter`] splits the tree into tasks for its threads. Each thread walks its tasks with the
//! generator that the search uses, and leaves the last plies to the chosen [`Method`]. With a hash,
//! the tasks' positions are instead the first ply of a [`frontier`], which merges transpositions.

mod bookmark;
#[cfg(feature = "cli")]
pub mod compare;
mod counter;
mod fast;
mod frontier;
mod plain;
mod split;
pub mod suite;
mod tally;
mod threads;
mod walk;

pub use bookmark::Bookmark;
pub use counter::{Count, Counter, Division, Method, Settings, Watcher};
pub use plain::SliderChoice;
pub use split::Part;
pub use tally::Tally;

use std::io;

/// The largest depth. Only a position with almost no moves can be counted anywhere near this deep.
pub const MAX_DEPTH: u32 = 64;

/// Why a count failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("depth {0} is too deep; the limit is {MAX_DEPTH}")]
    TooDeep(u32),
    #[error("the count does not fit in 128 bits")]
    Overflow,
    #[error("the count was stopped")]
    Stopped,
    #[error("the sliders `{0}` need the level {1}, which the processor or RAVELIN_CPU rules out")]
    SlidersUnavailable(&'static str, crate::cpu::Level),
    #[error("cannot allocate a hash of {0} MB")]
    NoMemory(usize),
    #[error("cannot start a thread: {0}")]
    NoThread(io::Error),
}
