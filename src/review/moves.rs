//! What a review says of one move.

use super::analyst::Opinion;
use super::attempts::Attempt;
use super::judgement::{self, BOOK_TRAP, INACCURACY, Judgement};
use super::phase::Standing;
use super::themes::Reason;
use crate::board::Position;
use crate::book::openings;
use crate::eval::Value;
use crate::types::{Color, Move};

/// A move of the main line, judged.
#[derive(Clone, PartialEq, Debug)]
pub struct MoveReview {
    /// The position before it.
    pub position: Position,
    /// The move; `None` passes the turn.
    pub mv: Option<Move>,
    /// What the engine would play.
    pub best: Opinion,
    /// The value after the move, for its player.
    pub value: Value,
    /// The expected points that it throws away; none for a book move or the best.
    pub loss: f64,
    /// How good it is.
    pub judgement: Judgement,
    /// What can be learnt from it. Exactly the marked moves have this.
    pub lesson: Option<Lesson>,
}

/// What can be learnt from a marked move.
#[derive(Clone, PartialEq, Debug)]
pub struct Lesson {
    /// How the opponent should go on. It is empty if the move ends the game.
    pub refutation: Vec<Move>,
    /// What is wrong with the move.
    pub reason: Reason,
    /// Every legal move, if that was asked for.
    pub attempts: Vec<Attempt>,
}

impl MoveReview {
    /// Judges `mv` by the opinions of the positions before and after it.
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

    /// From 100 for a move that loses nothing, down towards 1.
    pub fn accuracy(&self) -> f64 {
        100.0 * (-4.5 * self.loss).exp()
    }

    /// Whether the best move was missed, did not lose, and every other is a mistake or worse.
    /// A short mate need only be the one fastest. It takes the lesson's attempts to know.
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
