//! The result of a recognizer or a fortress proof: a bound on a position's score.

use crate::types::{Bound, Color, Score};

/// A bound on the value of a position for the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Verdict {
    /// How the value relates to `score`.
    pub bound: Bound,
    /// A draw, or [`Self::KNOWN_WIN`] for either side.
    pub score: Score,
}

impl Verdict {
    /// The lower bound that a proved win gets. Won positions evaluate well above it. So the bound
    /// causes cutoffs while the search compares a win with lesser results, but not once it compares
    /// wins with each other and looks for the mate.
    pub const KNOWN_WIN: Score = Score::new(4_000);

    /// A certain draw.
    pub const DRAW: Self = Self { bound: Bound::Exact, score: Score::DRAW };

    /// Whether `score` is that of a proved win, for either side.
    #[inline(always)]
    pub fn is_known_win(score: Score) -> bool {
        score.get().abs() >= Self::KNOWN_WIN.get()
    }

    /// The verdict that `side` can force at least `score`, expressed for the side to move.
    pub(super) fn at_least(score: Score, side: Color, side_to_move: Color) -> Self {
        if side == side_to_move {
            Self { bound: Bound::Lower, score }
        } else {
            Self { bound: Bound::Upper, score: -score }
        }
    }

    /// Clamps `score` to the verdict's bound.
    #[inline]
    pub fn limit(self, score: Score) -> Score {
        match self.bound {
            Bound::Upper => score.min(self.score),
            Bound::Lower => score.max(self.score),
            Bound::Exact => self.score,
        }
    }

    pub(super) fn in_words(self, side_to_move: Color) -> String {
        let favoured = match self.bound {
            Bound::Exact => return "draw".to_owned(),
            Bound::Lower => side_to_move,
            Bound::Upper => !side_to_move,
        };
        if self.score == Score::DRAW {
            format!("{} cannot win", !favoured)
        } else {
            format!("{favoured} wins")
        }
    }
}
