//! Judges a move by the evaluations before and after it. Both are from the mover's point of view.

use crate::eval::{Value, expected_points};
use crate::notation::pgn::Glyph;
use serde::Serialize;

/// The longest mate, in moves, that counts as short. Missing a short mate earns a mark even when
/// the position stays won.
pub const SHORT_MATE: u32 = 3;

/// The least loss of expected points that earns each mark. These are Lichess's thresholds.
pub(super) const BLUNDER: f64 = 0.15;
pub(super) const MISTAKE: f64 = 0.10;
pub(super) const INACCURACY: f64 = 0.05;

/// A game counts as long decided when one side leads by this many centipawns. From there on, it
/// earns no mark to allow a mate, or to miss one that is not short.
const DECIDED: i32 = 1000;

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
    /// Judges a move that differs from the engine's choice. Missing or allowing a mate can earn a
    /// mark even if the expected points hardly change.
    pub(super) fn of(before: Value, after: Value) -> Self {
        let least = match (before, after) {
            (Value::Mates(before), Value::Mates(after)) if after < before => return Self::Best,
            (Value::Mates(1), _) => Self::Mistake,
            (Value::Mates(_), Value::Mates(_)) => Self::Good,
            (Value::Mates(..=SHORT_MATE), _) => Self::Mistake,
            (Value::Mates(_), Value::Centipawns(lead)) if lead < DECIDED => Self::Inaccuracy,
            (Value::Centipawns(lead), Value::IsMated(_)) if lead > -DECIDED => Self::Inaccuracy,
            _ => Self::Good,
        };
        least.max(match loss(before, after) {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ => Self::Good,
        })
    }

    /// Whether the move is an inaccuracy, a mistake or a blunder.
    pub fn is_mark(self) -> bool {
        self > Self::Good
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

/// Whether a player who had `earlier` a move ago and now has `after` is only taking the long way to
/// a mate that was certain.
pub(super) fn is_long_decided(earlier: Value, after: Value) -> bool {
    matches!(earlier, Value::Mates(_) | Value::Centipawns(DECIDED..))
        && matches!(after, Value::Mates(_))
}

/// The expected points that a move loses. The result is negative if the evaluation rises.
pub(super) fn loss(before: Value, after: Value) -> f64 {
    expected_points(before) - expected_points(after)
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Best, Blunder, Good, Inaccuracy, Mistake};
    use super::Value::{Centipawns, IsMated, Mates};
    use super::*;

    #[test]
    fn marks_follow_the_expected_points_and_mates() {
        for (before, after, expected) in [
            (Centipawns(0), Centipawns(-54), Good),
            (Centipawns(0), Centipawns(-55), Inaccuracy),
            (Centipawns(0), Centipawns(-111), Mistake),
            (Centipawns(0), Centipawns(-169), Blunder),
            (Centipawns(1500), Centipawns(900), Good),
            (Mates(1), Mates(0), Best),
            (Mates(1), Mates(1), Mistake),
            (Mates(2), Mates(5), Good),
            (Mates(3), Centipawns(2000), Mistake),
            (Mates(9), Centipawns(2000), Good),
            (Mates(9), Centipawns(900), Inaccuracy),
            (Mates(2), Centipawns(0), Blunder),
            (Centipawns(-30), IsMated(1), Blunder),
            (Centipawns(-900), IsMated(4), Inaccuracy),
            (Centipawns(-2000), IsMated(1), Good),
            (IsMated(6), IsMated(1), Good),
        ] {
            assert_eq!(Judgement::of(before, after), expected, "{before} {after}");
        }
    }
}
