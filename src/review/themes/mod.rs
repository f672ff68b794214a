//! Finds out why a marked move is bad, by reading its refutation and the better line.
//!
//! Each kind of reason is a method of [`Evidence`], and [`Evidence::reason`] tries them in order of
//! importance. `cli/review/wording.rs` turns the reason into a sentence.

mod material;
mod reason;
mod tactic;

pub use reason::{Evidence, Reason, Theme};
pub use tactic::{Motif, Tactic};

use super::judgement::{self, SHORT_MATE};
use super::phase::Standing;
use crate::eval::Value;

impl Evidence<'_> {
    /// The most important reason that the lines support.
    pub fn reason(&self) -> Reason {
        let missed_mate = match self.best.value {
            Value::Mates(moves) if !judgement::keeps_mate(self.best.value, self.value) => {
                Some(moves)
            }
            _ => None,
        };
        if let Value::IsMated(moves) = self.value {
            return Reason::AllowsMate(moves);
        }
        (self.draw())
            .or(missed_mate.filter(|&moves| moves <= SHORT_MATE).map(Reason::MissesMate))
            .or_else(|| self.lost_material())
            .or(missed_mate.map(Reason::MissesMate))
            .or_else(|| self.missed_material())
            .unwrap_or(Reason::Evaluation)
    }

    /// Finds a stalemate or a threefold repetition at the end of the refutation.
    fn draw(&self) -> Option<Reason> {
        if Standing::of(self.value) != Standing::Level {
            return None;
        }
        let end = self.refutation.iter().fold(self.game.after(self.mv), |game, &mv| game.after(mv));
        if !end.position().has_legal_move() && !end.position().in_check() {
            return Some(Reason::Stalemate);
        }
        (end.occurrences() >= 3).then_some(Reason::Repetition)
    }
}
