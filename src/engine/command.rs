//! What an engine can be asked to do.

use super::genfens;
use super::setting::Setting;
use crate::board::Game;
use crate::instant::Instant;
use crate::search::Limits;
use crate::types::{Depth, Move};

/// A command for the engine. Each corresponds to a UCI command.
#[derive(Clone, Debug)]
pub enum Command {
    /// Set an option.
    Set(Setting),
    /// Forget what earlier searches have learnt.
    NewGame,
    /// Make this game the current one. `None` means that a `position` command was refused, so that
    /// the engine must not search the previous game by mistake.
    SetGame(Option<Box<Game>>),
    /// Find a move in the current game.
    Go(Go),
    /// Run perft to this depth.
    Perft(u32),
    /// Search the fixed positions of the benchmark.
    Bench(Option<Depth>),
    /// Make random openings.
    Genfens(genfens::Order),
    /// Report the current position.
    ShowPosition,
    /// Report the parts of the current position's static evaluation.
    Evaluate,
}

/// The arguments of one search.
#[derive(Clone, Debug)]
pub struct Go {
    /// When to stop.
    pub limits: Limits,
    /// The legal moves to choose from; all of them if empty.
    pub root_moves: Vec<Move>,
    /// Whether this is analysis, which uses no book and no contempt. Over UCI its best move is held
    /// back until `stop`.
    pub infinite: bool,
    /// Whether the search runs on the opponent's time. Over UCI its best move is held back until
    /// `ponderhit` or `stop`.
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
