//! The value of a position.

use super::{Ply, operator};
use std::ops::{Neg, Sub};

/// A position's value for the side to move, in the engine's own units.
///
/// In order of growing magnitude, a score is an evaluation, a tablebase win or loss, or a mate. The
/// last two are called *decisive*. Their magnitude falls by one for each ply between the root and
/// the result, so that the search prefers the nearest win.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Score(i32);

impl Score {
    /// A draw.
    pub const DRAW: Self = Self(0);
    /// Larger than any score that a position can have.
    pub const INFINITE: Self = Self(32_001);
    /// The largest evaluation: anything above it is a proven win.
    pub const MAX_EVAL: Self = Self(Self::TABLEBASE_WIN - Self::SPAN - 1);

    const MATE: i32 = 32_000;
    const SPAN: i32 = 1_000;
    const TABLEBASE_WIN: i32 = Self::MATE - Self::SPAN - 1;

    /// A score of `units` internal units.
    #[inline(always)]
    pub const fn new(units: i32) -> Self {
        Self(units)
    }

    /// An evaluation of `units`, limited so that it cannot be mistaken for a proven result.
    #[inline(always)]
    pub fn eval(units: i32) -> Self {
        Self(units.clamp(-Self::MAX_EVAL.0, Self::MAX_EVAL.0))
    }

    /// The score in internal units.
    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0
    }

    /// The score for giving mate at `ply`.
    #[inline(always)]
    pub const fn mate_at(ply: Ply) -> Self {
        Self(Self::MATE - ply.index() as i32)
    }

    /// The score for being mated at `ply`.
    #[inline(always)]
    pub const fn mated_at(ply: Ply) -> Self {
        Self(-Self::mate_at(ply).0)
    }

    /// The score for reaching, at `ply`, a position that the tablebases call won.
    #[inline(always)]
    pub const fn tablebase_win_at(ply: Ply) -> Self {
        Self(Self::TABLEBASE_WIN - ply.index() as i32)
    }

    /// Whether the score is a proven win.
    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 > Self::MAX_EVAL.0
    }

    /// Whether the score is a proven loss.
    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::MAX_EVAL.0
    }

    /// Whether the score is a proven win or loss.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() > Self::MAX_EVAL.0
    }

    /// The plies from the root to mate, for either side, if this is a mate score.
    #[inline(always)]
    pub const fn plies_to_mate(self) -> Option<i32> {
        let plies = Self::MATE - self.0.abs();
        if 0 <= plies && plies <= Self::SPAN { Some(plies) } else { None }
    }

    /// The plies from the root to a tablebase result, for either side, if this is such a score.
    pub const fn plies_to_tablebase(self) -> Option<i32> {
        let plies = Self::TABLEBASE_WIN - self.0.abs();
        if 0 <= plies && plies <= Self::SPAN { Some(plies) } else { None }
    }

    /// The moves to mate as UCI counts them: negative when the side to move is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| if self.0 > 0 { (plies + 1) / 2 } else { -(plies / 2) })
    }

    /// Converts a score for storing in the TT: a mate or tablebase distance is counted from the
    /// node at `ply` instead of from the root. Other scores do not change.
    #[inline(always)]
    pub const fn counted_from_node(self, ply: Ply) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * ply.index() as i32) } else { self }
    }

    /// The reverse of [`Self::counted_from_node`].
    #[inline(always)]
    pub const fn counted_from_root(self, ply: Ply) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * ply.index() as i32) } else { self }
    }

    /// Interpolates: moves this score towards `other` by `numerator / denominator` of the gap.
    #[inline(always)]
    pub const fn towards(self, other: Self, numerator: i32, denominator: i32) -> Self {
        Self(self.0 + (other.0 - self.0) * numerator / denominator)
    }

    /// Moves a fail-high score towards `beta` by `1 / parts` of the gap. The score does not change
    /// if it or `beta` is decisive.
    #[inline(always)]
    pub const fn softened(self, beta: Self, parts: i32) -> Self {
        if self.is_decisive() || beta.is_decisive() { self } else { self.towards(beta, 1, parts) }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

operator!(Score+, Add::add, AddAssign::add_assign, |margin: i32| margin);
operator!(Score -, Sub::sub, SubAssign::sub_assign, |margin: i32| margin);

/// The gap between two scores is a margin.
impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        assert_eq!(Score::mate_at(Ply::new(1)).moves_to_mate(), Some(1));
        assert_eq!(Score::mate_at(Ply::new(5)).moves_to_mate(), Some(3));
        assert_eq!(Score::mated_at(Ply::new(4)).moves_to_mate(), Some(-2));
        assert_eq!(Score::mated_at(Ply::ROOT).moves_to_mate(), Some(0));
        assert_eq!(Score::tablebase_win_at(Ply::ROOT).moves_to_mate(), None);
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        let stored = Score::mated_at(Ply::new(9)).counted_from_node(Ply::new(5));
        assert_eq!(stored.counted_from_root(Ply::new(3)), Score::mated_at(Ply::new(7)));
        assert_eq!(Score::MAX_EVAL.counted_from_node(Ply::new(5)), Score::MAX_EVAL);
    }
}
