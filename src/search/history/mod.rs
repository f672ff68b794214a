//! The history tables: statistics that the search gathers during a game. The rules that update
//! them are in `tree/history_updates.rs`.

mod corrections;
mod entry;
mod shared;
mod tables;

pub use corrections::Sequence;
pub use entry::{ContinuationIndex, PieceTo};
pub use shared::{PawnHistory, SharedHistories};
pub use tables::{Histories, OwnTables, QuietContext, SCORE_UNIT};
