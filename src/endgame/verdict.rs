//! A proved fact about a position's value.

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
    /// The least that a proved win is worth. Such positions evaluate well above it, so the bound
    /// cuts off only while the search has lesser results to compare with.
    pub const KNOWN_WIN: Score = Score::new(4_000);

    /// A certain draw.
    pub const DRAW: Self = Self { bound: Bound::Exact, score: Score::DRAW };

    /// Whether `score` is that of a proved win, for either side.
    #[inline(always)]
    pub fn is_known_win(score: Score) -> bool {
        score.get().abs() >= Self::KNOWN_WIN.get()
    }

    /// `side` can force at least `score`.
    pub(super) fn at_least(score: Score, side: Color, side_to_move: Color) -> Self {
        if side == side_to_move {
            Self { bound: Bound::Lower, score }
        } else {
            Self { bound: Bound::Upper, score: -score }
        }
    }

    /// The value nearest to `score` that the verdict allows.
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
