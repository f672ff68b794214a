//! Judges games: marks, reasons, praise, accuracy, puzzles, and the report on one player.
//!
//! A [`MainLine`] is cut into stretches of twelve plies. An [`Analyst`] works on each stretch with
//! an empty transposition table (TT), so the result does not depend on how many cores share the
//! work. `judge` has the steps. The result is plain data, which `cli/review` turns into PGN, JSON,
//! HTML and text.
//!
//! Three terms recur. *Expected points* are a player's expected score, from 0 to 1, for a given
//! evaluation. A *marked* move is an inaccuracy, a mistake or a blunder. Its *refutation* is the
//! engine's line after that move, and its *better line* is the engine's line in place of it.

// Each group of modules imports only from the groups above it.
pub mod comments;
mod main_line;
mod material;
mod phase;
mod scale;

mod analyst;
pub mod clock;
pub mod earlier;
mod judgement;

mod attempts;
mod praise;
mod survey;
mod themes;

mod moves;

mod accuracy;
pub mod findability;
mod judge;

mod game;

mod player;

pub use accuracy::Accuracy;
pub use analyst::{Analyst, Opinion, Thoroughness};
pub use attempts::Attempt;
pub use game::{GameReview, MarkCounts};
pub use judge::AnalystPool;
pub use judgement::Judgement;
pub use main_line::MainLine;
pub use material::Trade;
pub use moves::{Lesson, MoveReview};
pub use phase::{GamePhase, Standing};
pub use player::{PlayerNames, PlayerReport};
pub use praise::Praise;
pub use scale::KNOWN_WIN;
pub use themes::{Defect, Flaw, Motif, Placed, Point, Post, Reason, Source, Tactic, Theme};
