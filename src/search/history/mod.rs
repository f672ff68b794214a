//! The history tables: statistics that each thread gathers during a game. The rules that update
//! them are in `tree/history_updates.rs`.

mod corrections;
mod entry;
mod tables;

pub use corrections::Sequence;
pub use entry::{ContinuationIndex, PieceTo};
pub use tables::{Histories, QuietContext, SCORE_UNIT};
