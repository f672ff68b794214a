//! The result of playing a game's moves with the piece letters of one language.

use super::fault::Problem;
use super::language::Language;
use super::record::{Record, Variation};

/// A game as it was read with the piece letters of one language.
pub(super) struct Reading {
    pub record: Record,
    /// The problems, in the order of the file.
    pub problems: Vec<Problem>,
    pub language: Language,
    /// Whether every move that was tried could be played.
    pub is_legal: bool,
}

impl Reading {
    /// The number of moves that could be played, including those in variations.
    pub fn move_count(&self) -> usize {
        count_moves(&self.record.main_line)
    }

    /// Inserts a problem in line order, before any others on the same line.
    pub fn add(&mut self, problem: Problem) {
        let at = self.problems.partition_point(|it| it.line < problem.line);
        self.problems.insert(at, problem);
    }
}

fn count_moves(line: &Variation) -> usize {
    line.moves.len()
        + line.moves.iter().flat_map(|it| &it.variations).map(count_moves).sum::<usize>()
}
