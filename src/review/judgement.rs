//! Judges a move by the evaluations before and after it. Both are from the mover's point of view.

use crate::eval::Value;
use crate::notation::pgn::Glyph;
use serde::Serialize;

/// The longest mate, in moves, that counts as short. Missing or allowing a short mate earns a mark
/// even when the game is already decided.
pub const SHORT_MATE: u32 = 3;

/// The least loss of expected points that earns each mark.
const BLUNDER: f64 = 0.15;
const MISTAKE: f64 = 0.10;
pub(super) const INACCURACY: f64 = 0.03;

/// A book move that loses this many expected points is marked anyway, because the list of named
/// openings also contains traps such as the Fool's Mate.
pub(super) const BOOK_TRAP: f64 = 0.25;

/// The verdict on a move, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    /// The move leads to a position in the list of named openings.
    Book,
    /// The engine's choice, or a move that mates just as fast.
    Best,
    /// Another move that earns no mark.
    Good,
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// Judges a move that differs from the engine's choice and loses `loss` expected points.
    pub(super) fn of_loss(loss: f64) -> Self {
        match loss {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }

    /// The mark, if there is one.
    pub fn glyph(self) -> Option<Glyph> {
        match self {
            Self::Book | Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(Glyph::INACCURACY),
            Self::Mistake => Some(Glyph::MISTAKE),
            Self::Blunder => Some(Glyph::BLUNDER),
        }
    }
}

/// The expected points that a move loses. Missing or allowing a short mate costs a minimum amount,
/// even if the expected points hardly change.
pub(super) fn loss(before: Value, after: Value) -> f64 {
    let least = match (before, after) {
        _ if keeps_mate(before, after) => 0.0,
        (Value::Mates(2..=SHORT_MATE), Value::Mates(_)) => INACCURACY,
        (Value::Mates(..=SHORT_MATE), _) => MISTAKE,
        (Value::IsMated(_), _) => 0.0,
        (_, Value::IsMated(..=SHORT_MATE)) => INACCURACY,
        _ => 0.0,
    };
    (before.expectation() - after.expectation()).max(least)
}

/// Whether the move mates as fast as the best one.
pub(super) fn keeps_mate(before: Value, after: Value) -> bool {
    matches!((before, after), (Value::Mates(before), Value::Mates(after)) if after < before)
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Blunder, Good, Inaccuracy, Mistake};
    use super::Value::{Centipawns, IsMated, Mates};
    use super::*;

    #[test]
    fn marks_follow_the_expected_points_and_short_mates() {
        for (before, after, expected) in [
            (Centipawns(0), Centipawns(-30), Good),
            (Centipawns(0), Centipawns(-35), Inaccuracy),
            (Centipawns(0), Centipawns(-110), Mistake),
            (Centipawns(0), Centipawns(-165), Blunder),
            (Centipawns(1500), Centipawns(900), Good),
            (Mates(1), Mates(0), Good),
            (Mates(1), Mates(1), Mistake),
            (Mates(2), Mates(5), Inaccuracy),
            (Mates(3), Centipawns(2000), Mistake),
            (Mates(9), Centipawns(2000), Good),
            (Mates(2), Centipawns(0), Blunder),
            (Centipawns(-30), IsMated(1), Blunder),
            (Centipawns(-2000), IsMated(1), Inaccuracy),
            (IsMated(6), IsMated(1), Good),
        ] {
            assert_eq!(Judgement::of_loss(loss(before, after)), expected, "{before} {after}");
        }
    }
}
