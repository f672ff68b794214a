//! What comes of playing the moves of a game in one language.

use super::fault::Problem;
use super::language::Language;
use super::record::{Record, Variation};

/// A game as it reads in one language.
pub(super) struct Reading {
    pub record: Record,
    /// In the order of the file.
    pub problems: Vec<Problem>,
    pub language: Language,
    /// Whether every move that was tried could be played.
    pub is_legal: bool,
}

impl Reading {
    /// The moves that could be played, variations included.
    pub fn move_count(&self) -> usize {
        count_moves(&self.record.main_line)
    }

    /// Adds a problem, before the others of its line.
    pub fn add(&mut self, problem: Problem) {
        let at = self.problems.partition_point(|it| it.line < problem.line);
        self.problems.insert(at, problem);
    }
}

fn count_moves(line: &Variation) -> usize {
    line.moves.len()
        + line.moves.iter().flat_map(|it| &it.variations).map(count_moves).sum::<usize>()
}
