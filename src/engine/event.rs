//! What an engine answers.

use super::breakdown::Breakdown;
use super::hash::HashOutcome;
use super::notice::{Notice, OptionError};
use super::setting::Setting;
use crate::board::Position;
use crate::book::BookError;
use crate::perft;
use crate::search::{Report, bench};
use crate::types::Move;

/// An answer to a command, or part of one.
#[derive(Debug)]
pub enum Event {
    /// An option has taken this value.
    Set(Setting),
    /// An option could not be set, or the hash file could not be loaded or saved. The engine can
    /// still play.
    Refused(OptionError),
    /// A message for the user, such as that the hash table was saved.
    Notice(Notice),
    /// The command needs a position, and there is none.
    NoPosition,
    /// A report from the running search.
    Search(Report),
    /// The move comes from the book.
    BookMove(Move),
    /// The last event of every `Go`: the line to play, which is empty if there is no move.
    BestMove(Vec<Move>),
    /// The current position.
    Position(Box<Position>),
    /// The parts of the current position's static evaluation.
    Evaluation(Box<Breakdown>),
    /// The perft counts of the current position, for each legal move.
    Perft(Result<perft::Division, perft::Error>),
    /// One random opening, or why there are no more.
    Opening(Result<Box<Position>, BookError>),
    /// The benchmark's result, unless it was stopped.
    Bench(Option<bench::Totals>),
}

impl Event {
    /// The event that reports a load or a save of the hash file, or `None` if none took place.
    pub(super) fn of(outcome: HashOutcome) -> Option<Self> {
        Some(outcome.transpose()?.map_or_else(Self::Refused, Self::Notice))
    }
}
