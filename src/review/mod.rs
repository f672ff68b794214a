//! Judges games: marks, reasons, accuracy, puzzles, and the report on one player.
//!
//! A [`MainLine`] is cut into stretches of twelve plies. An [`Analyst`] judges each stretch with an
//! empty transposition table (TT), so the result does not depend on how many cores share the work.
//! The result is plain data, which `cli/review` turns into PGN, JSON, HTML and text.
//!
//! Three terms recur. *Expected points* are a player's expected score, from 0 to 1, for a given
//! evaluation. A *marked* move is an inaccuracy, a mistake or a blunder. Its *refutation* is the
//! engine's line after that move, and its *better line* is the engine's line in place of it.

// Each group of modules imports only from the groups above it.
pub mod comments;
mod judgement;
mod material;
mod phase;

mod analyst;
pub mod clock;
pub mod earlier;

mod attempts;
mod themes;

mod moves;

mod game;
mod main_line;

mod player;

pub use analyst::{Analyst, Opinion};
pub use attempts::Attempt;
pub use game::{Accuracy, GameReview, MarkCounts};
pub use judgement::{Judgement, SHORT_MATE};
pub use main_line::{MainLine, Thoroughness};
pub use material::Trade;
pub use moves::{Lesson, MoveReview};
pub use phase::{GamePhase, Standing};
pub use player::{PlayerNames, PlayerReport};
pub use themes::{Motif, Reason, Tactic};
