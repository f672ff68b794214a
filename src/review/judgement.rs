//! How good a move is, from the values before and after it. Both are for its player.

use crate::eval::Value;
use crate::notation::pgn::Glyph;
use serde::Serialize;

/// A mate in so many moves is not to be missed or allowed, however the game stands.
pub const SHORT_MATE: u32 = 3;

/// The expected points that a move must throw away to get each mark.
const BLUNDER: f64 = 0.15;
const MISTAKE: f64 = 0.10;
pub(super) const INACCURACY: f64 = 0.03;

/// Traps have names too. A move that throws so much away is marked even if it is in the book.
pub(super) const BOOK_TRAP: f64 = 0.25;

/// The verdict on a move, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    /// It leads to a position of the named openings.
    Book,
    /// The engine's choice, or a mate as fast.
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
    /// The judgement of a move, not the engine's, that throws away `loss` expected points.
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

/// The expected points that a move throws away. A short mate, missed or allowed, has a least price.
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
