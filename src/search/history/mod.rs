//! What a thread learns during a game. `tree/history_updates.rs` says when it does so.

mod corrections;
mod entry;
mod tables;

pub use corrections::Sequence;
pub use entry::{ContinuationIndex, PieceTo};
pub use tables::{Histories, QuietContext, SCORE_UNIT};
