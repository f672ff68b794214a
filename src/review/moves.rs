//! The review of one move.

use super::analyst::Opinion;
use super::attempts::Attempt;
use super::judgement::{self, Judgement};
use super::phase::Standing;
use super::praise::Praise;
use super::themes::{Explanation, Source};
use crate::board::Position;
use crate::book::openings;
use crate::eval::Value;
use crate::notation::pgn::Glyph;
use crate::types::{Color, Move};

/// A move of a named opening is not marked if it loses fewer expected points than this, which is
/// about three quarters of a pawn. That excuses a gambit, but not a pawn dropped for nothing.
const BOOK_ALLOWANCE: f64 = 0.07;

/// A move of the main line with its judgement.
#[derive(Clone, PartialEq, Debug)]
pub struct MoveReview {
    /// The position before the move.
    pub position: Position,
    /// The move, or `None` for a null move.
    pub mv: Option<Move>,
    /// The engine's evaluation and best line in `position`.
    pub best: Opinion,
    /// The evaluation after the move, from the mover's point of view.
    pub value: Value,
    /// How good the move is.
    pub judgement: Judgement,
    /// The explanation of the move. Every marked move has one, and no other move does.
    pub lesson: Option<Lesson>,
    /// What is admirable about the move. A marked move has no praise.
    pub praise: Option<Praise>,
}

/// The explanation of a marked move.
#[derive(Clone, PartialEq, Debug)]
pub struct Lesson {
    /// The engine's line after the move, starting with the opponent's reply. It is empty if the
    /// move ends the game.
    pub refutation: Vec<Move>,
    /// What is wrong with the move.
    pub explanation: Explanation,
    /// A verdict on every legal move. It is empty unless `Thoroughness::with_attempts` was set.
    pub attempts: Vec<Attempt>,
    /// The chance that a player of the mover's rating plays the best move, if that rating is known.
    pub findability: Option<f64>,
}

impl MoveReview {
    /// Judges `mv` by the search results for the positions before and after it.
    pub(super) fn new(
        position: Position,
        mv: Option<Move>,
        before: &Opinion,
        after: &Opinion,
    ) -> Self {
        let value = -after.value;
        let is_excused = judgement::loss(before.value, value) < BOOK_ALLOWANCE;
        let judgement = match mv {
            None => Judgement::Good,
            Some(mv) if is_excused && openings::is_book(&position.play(mv)) => Judgement::Book,
            Some(mv) if before.line.first() == Some(&mv) => Judgement::Best,
            Some(_) => Judgement::of(before.value, value),
        };
        Self { position, mv, best: before.clone(), value, judgement, lesson: None, praise: None }
    }

    /// Who made the move.
    pub fn player(&self) -> Color {
        self.position.side_to_move()
    }

    /// One of the two lines of a marked move, with the position from which it starts.
    pub fn line(&self, source: Source) -> (Position, &[Move]) {
        match (source, self.mv, &self.lesson) {
            (Source::Refutation, Some(mv), Some(lesson)) => {
                (self.position.play(mv), &lesson.refutation)
            }
            _ => (self.position, &self.best.line),
        }
    }

    /// The expected points that the move loses.
    pub fn loss(&self) -> f64 {
        judgement::loss(self.best.value, self.value).max(0.0)
    }

    /// The glyph of the move's mark or praise.
    pub fn glyph(&self) -> Option<Glyph> {
        self.judgement.glyph().or(self.praise.as_ref().map(Praise::glyph))
    }

    /// The move in SAN with its number, as in `12... Nf6`.
    pub fn label(&self) -> String {
        let san = self.mv.map_or("--".to_owned(), |mv| self.position.to_san(mv));
        format!("{} {san}", self.position.move_number())
    }

    /// The label followed by the review's glyph, as in `12... Nf6??`.
    pub fn marked_label(&self) -> String {
        self.label() + self.glyph().and_then(|it| it.suffix()).unwrap_or_default()
    }

    /// Whether the position makes a puzzle: the player missed the best move, that move does not
    /// lose, and every other move is a mistake or a blunder. Without [`Lesson::attempts`] this is
    /// always false.
    pub fn is_puzzle(&self) -> bool {
        let Some(lesson) = &self.lesson else { return false };
        lesson.attempts.iter().filter(|it| it.judgement < Judgement::Mistake).count() == 1
            && Standing::of(self.best.value) > Standing::Lost
    }
}
