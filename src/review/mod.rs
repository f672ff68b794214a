//! Judging a game: marks, reasons, accuracy, puzzles, and what a player's games have in common.
//!
//! A [`MainLine`] is judged a stretch at a time, each by an [`Analyst`] that has forgotten the
//! others. So the stretches can go to any number of cores, and the result is the same.

// Each group imports only from those above it.
pub mod comments;
mod judgement;
mod material;
mod phase;

mod analyst;
pub mod clock;
pub mod earlier;
mod tactic;

mod attempts;
mod reason;

mod moves;

mod game;
mod main_line;

mod player;

pub use analyst::{Analyst, Opinion};
pub use attempts::Attempt;
pub use game::{GameReview, Performance};
pub use judgement::{Judgement, SHORT_MATE};
pub use main_line::{MainLine, Thoroughness};
pub use material::Trade;
pub use moves::{Lesson, MoveReview};
pub use phase::{Phase, Standing};
pub use player::{MoveAddress, Player, PlayerReport, Results, Theme};
pub use reason::Reason;
pub use tactic::{Motif, Tactic};
