//! What an engine can be asked to do.

use super::genfens;
use super::setting::Setting;
use crate::board::Game;
use crate::instant::Instant;
use crate::search::Limits;
use crate::types::{Depth, Move};

/// An order to the engine.
#[derive(Clone, Debug)]
pub enum Command {
    /// Set an option.
    Set(Setting),
    /// Forget what earlier searches have learnt.
    NewGame,
    /// Take this game as the current one. With none, the one before is never searched again.
    SetGame(Option<Box<Game>>),
    /// Find a move in the current game.
    Go(Go),
    /// Count the move paths of this length.
    Perft(u32),
    /// Search the fixed positions of the benchmark.
    Bench(Option<Depth>),
    /// Make random openings.
    Genfens(genfens::Order),
    /// Give the current position.
    ShowPosition,
    /// Take the static evaluation of the current position apart.
    Evaluate,
}

/// An order to find a move.
#[derive(Clone, Debug)]
pub struct Go {
    /// When to stop.
    pub limits: Limits,
    /// The legal moves to choose from; all of them if empty.
    pub root_moves: Vec<Move>,
    /// Analysis, without book or contempt, whose answer is not due before it is stopped.
    pub infinite: bool,
    /// On the opponent's time: the answer is not due before a ponder hit.
    pub ponder: bool,
    /// When the clock began to run.
    pub started: Instant,
}

impl Go {
    /// A search among all moves, starting now.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            root_moves: Vec::new(),
            infinite: false,
            ponder: false,
            started: Instant::now(),
        }
    }
}
