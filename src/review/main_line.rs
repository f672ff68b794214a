//! The moves of a game as the review needs them, and the stretches into which they are cut.

use crate::board::{Game, Position};
use crate::notation::pgn::Record;
use crate::types::Move;
use std::ops::Range;

/// The number of consecutive plies that one engine works on as a single job.
const STRETCH: usize = 12;

/// The number of earlier plies that a search receives as game history. No repetition reaches
/// further back, because of the fifty-move rule.
const MEMORY: usize = 100;

/// The moves that were played, and the positions between them.
pub struct MainLine {
    /// A null move is `None`.
    pub(super) moves: Vec<Option<Move>>,
    /// The position before each move, and the last position.
    pub(super) positions: Vec<Position>,
}

impl MainLine {
    /// The main line of `record`.
    pub fn of(record: &Record) -> Self {
        let mut positions = vec![record.start];
        for played in &record.main_line.moves {
            positions.push(played.play(&positions[positions.len() - 1]));
        }
        Self { moves: record.main_line.moves.iter().map(|it| it.mv).collect(), positions }
    }

    /// Cuts the game into ranges of plies that can be searched independently of each other.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        let end = self.moves.len();
        (0..end).step_by(STRETCH).map(|first| first..end.min(first + STRETCH)).collect()
    }

    /// The move before the one at index `ply`, with the position in which it was played.
    pub(super) fn previous(&self, ply: usize) -> Option<(Position, Move)> {
        let ply = ply.checked_sub(1)?;
        Some((self.positions[ply], self.moves[ply]?))
    }

    /// The game up to the move at index `ply`. Its history restarts after a null move, so that no
    /// repetition is counted across one.
    pub(super) fn game_at(&self, ply: usize) -> Game {
        let first = ply.saturating_sub(MEMORY);
        let mut game = Game::new(self.positions[first]);
        for index in first..ply {
            match self.moves[index] {
                Some(mv) => game.make(mv),
                None => game = Game::new(self.positions[index + 1]),
            }
        }
        game
    }
}
