//! The result of playing a game's moves with the piece letters of one language.

use super::fault::Problem;
use super::language::Language;
use super::transcript::Transcript;
use crate::board::Position;

/// A game as it was read with the piece letters of one language. The next game can be read into
/// the same buffers.
pub struct Reading {
    pub transcript: Transcript,
    /// The positions of the main line, from the start to the end. While a variation is being read,
    /// its positions follow those of the line around it.
    pub positions: Vec<Position>,
    /// The problems, in the order of the file.
    pub problems: Vec<Problem>,
    pub(super) language: Language,
    /// Whether every move that was tried could be played.
    pub(super) is_legal: bool,
}

impl Default for Reading {
    fn default() -> Self {
        Self {
            transcript: Transcript::default(),
            positions: Vec::new(),
            problems: Vec::new(),
            language: Language::ENGLISH,
            is_legal: true,
        }
    }
}

impl Reading {
    /// Forgets the movetext, and prepares for one that is played from `start`.
    pub(super) fn restart(&mut self, start: &Position, language: Language) {
        let Self { transcript, positions, problems, .. } = self;
        transcript.items.clear();
        transcript.text.clear();
        problems.clear();
        positions.clear();
        (transcript.start, transcript.foreign_movetext) = (*start, None);
        positions.push(*start);
        (self.language, self.is_legal) = (language, true);
    }

    /// The number of moves that could be played, including those in variations.
    pub(super) fn move_count(&self) -> usize {
        self.transcript.move_count()
    }

    /// Inserts a problem in line order, before any others on the same line.
    pub(super) fn add(&mut self, problem: Problem) {
        let at = self.problems.partition_point(|it| it.line < problem.line);
        self.problems.insert(at, problem);
    }
}
