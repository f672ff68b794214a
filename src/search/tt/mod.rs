//! The transposition table (TT), and its file. `tree/tt_probe.rs` is where a node uses it.

mod entry;
pub mod file;
mod journal;
mod table;

pub(super) use entry::TtEntry;
pub use table::TranspositionTable;
