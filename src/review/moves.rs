//! The review of one move.

use super::analyst::Opinion;
use super::attempts::Attempt;
use super::judgement::{self, BOOK_TRAP, INACCURACY, Judgement};
use super::phase::Standing;
use super::themes::Reason;
use crate::board::Position;
use crate::book::openings;
use crate::eval::Value;
use crate::types::{Color, Move};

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
    /// The expected points that the move loses. It is zero for a book move and for the best move.
    pub loss: f64,
    /// How good the move is.
    pub judgement: Judgement,
    /// The explanation of the move. Every marked move has one, and no other move does.
    pub lesson: Option<Lesson>,
}

/// The explanation of a marked move.
#[derive(Clone, PartialEq, Debug)]
pub struct Lesson {
    /// The engine's line after the move, starting with the opponent's reply. It is empty if the
    /// move ends the game.
    pub refutation: Vec<Move>,
    /// What is wrong with the move.
    pub reason: Reason,
    /// A verdict on every legal move. It is empty unless `Thoroughness::with_attempts` was set.
    pub attempts: Vec<Attempt>,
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
        let loss = judgement::loss(before.value, value);
        let is_about_mate =
            matches!(before.value, Value::Mates(_)) || matches!(value, Value::IsMated(_));
        let is_trap = loss >= BOOK_TRAP || (is_about_mate && loss >= INACCURACY);
        let (judgement, loss) = match mv {
            None => (Judgement::Good, 0.0),
            Some(mv) if openings::is_book(&position.play(mv)) && !is_trap => (Judgement::Book, 0.0),
            Some(mv) if before.line.first() == Some(&mv) => (Judgement::Best, 0.0),
            Some(_) if judgement::keeps_mate(before.value, value) => (Judgement::Best, 0.0),
            Some(_) => (Judgement::of_loss(loss), loss),
        };
        Self { position, mv, best: before.clone(), value, loss, judgement, lesson: None }
    }

    /// Who made the move.
    pub fn player(&self) -> Color {
        self.position.side_to_move()
    }

    /// The move in SAN with its number, as in `12... Nf6`.
    pub fn label(&self) -> String {
        let san = self.mv.map_or("--".to_owned(), |mv| self.position.to_san(mv));
        format!("{} {san}", self.position.move_number())
    }

    /// The label followed by the review's mark, as in `12... Nf6??`.
    pub fn marked_label(&self) -> String {
        self.label() + self.judgement.glyph().and_then(|it| it.suffix()).unwrap_or_default()
    }

    /// The accuracy of the move. It is 100 if the move loses no expected points, and about 1 if it
    /// loses a whole point.
    pub fn accuracy(&self) -> f64 {
        100.0 * (-4.5 * self.loss).exp()
    }

    /// Whether the position makes a puzzle: the player missed the best move, that move does not
    /// lose, and every other move is a mistake or a blunder. If the best move is a short mate, it
    /// is enough that every other move earns some mark. Without [`Lesson::attempts`] this is always
    /// false.
    pub fn is_puzzle(&self) -> bool {
        let Some(lesson) = &self.lesson else { return false };
        let worst_rival = match self.best.value {
            Value::Mates(..=judgement::SHORT_MATE) => Judgement::Good,
            _ => Judgement::Inaccuracy,
        };
        lesson.attempts.iter().filter(|it| it.judgement <= worst_rival).count() == 1
            && Standing::of(self.best.value) > Standing::Lost
    }
}
