//! Search depth (the plies still to be searched) and ply (the distance from the root).

use super::operator;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Mul;

/// The plies that remain to be searched. At zero and below only quiescence is left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Depth(i32);

impl Depth {
    /// The depth at which quiescence search begins.
    pub const ZERO: Self = Self(0);
    /// One ply.
    pub const ONE: Self = Self(1);
    /// The largest depth of iterative deepening.
    pub const MAX: Self = Self(240);

    /// A depth of `plies`.
    #[inline(always)]
    pub const fn new(plies: i32) -> Self {
        Self(plies)
    }

    /// Reads the depth of an iteration, from 1 to [`Self::MAX`].
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self).filter(|depth| (Self::ONE..=Self::MAX).contains(depth))
    }

    /// The number of plies.
    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0
    }
}

operator!(Depth+, Add::add, AddAssign::add_assign, |plies: i32| plies);
operator!(Depth -, Sub::sub, SubAssign::sub_assign, |plies: i32| plies);

/// Multiplies the depth by an amount per ply, as pruning margins and history bonuses do.
impl Mul<i32> for Depth {
    type Output = i32;

    #[inline(always)]
    fn mul(self, per_ply: i32) -> i32 {
        self.0 * per_ply
    }
}

impl PartialEq<i32> for Depth {
    #[inline(always)]
    fn eq(&self, plies: &i32) -> bool {
        self.0 == *plies
    }
}

impl PartialOrd<i32> for Depth {
    #[inline(always)]
    fn partial_cmp(&self, plies: &i32) -> Option<Ordering> {
        self.0.partial_cmp(plies)
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The distance from the root of the search, in half-moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Ply(u8);

impl Ply {
    /// The root.
    pub const ROOT: Self = Self(0);
    /// The ply limit: a node this far from the root returns its evaluation without searching.
    pub const MAX: Self = Self(246);
    /// A table of this length has an entry for every `Ply`, so indexing it needs no bounds check.
    pub const COUNT: usize = 256;

    /// The ply at this distance from the root.
    #[inline(always)]
    pub const fn new(distance: u8) -> Self {
        Self(distance)
    }

    /// The distance from the root.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether the side that moves at the root moves here too.
    #[inline(always)]
    pub const fn is_root_side(self) -> bool {
        self.index().is_multiple_of(2)
    }

    /// One ply further from the root.
    #[inline(always)]
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The ply that is `plies` nearer the root. Going back past the root wraps around to the unused
    /// plies above `MAX`, so the search stack can be read there without a bounds check.
    #[inline(always)]
    pub const fn back(self, plies: u8) -> Self {
        Self(self.0.wrapping_sub(plies))
    }
}
