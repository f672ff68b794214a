//! Sets of squares.

use super::{Color, Square, operator};
use std::fmt;
use std::ops::Not;

/// A set of squares: bit `n` stands for the square numbered `n`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The light squares.
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    /// The first and last ranks, where no pawn can stand.
    pub const BACK_RANKS: Self = Self(Self::rank(0).0 | Self::rank(7).0);

    /// The squares of one file, from a = 0.
    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// The squares of one rank, from 0 for White's first.
    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest-numbered square.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(self.single()) } else { None }
    }

    /// The highest-numbered square.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.ilog2() as usize)) } else { None }
    }

    /// The lowest-numbered square of a set that is known not to be empty.
    #[inline(always)]
    pub const fn single(self) -> Square {
        debug_assert!(self.any());
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The set flipped vertically: a1 becomes a8.
    #[inline(always)]
    pub const fn flip(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set mirrored horizontally: a1 becomes h1.
    #[inline(always)]
    pub const fn mirror(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// Every square moved one rank towards the opponent of `color`.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards h.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }

    /// Every square moved one file towards a.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }

    /// Every subset, starting with the empty one (the carry-rippler trick).
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::EMPTY), move |subset| {
            Some(Self(subset.0.wrapping_sub(self.0) & self.0)).filter(|next| next.any())
        })
    }
}

operator!(Bitboard &, BitAnd::bitand, BitAndAssign::bitand_assign, |set: Bitboard| set.0);
operator!(Bitboard |, BitOr::bitor, BitOrAssign::bitor_assign, |set: Bitboard| set.0);
operator!(Bitboard ^, BitXor::bitxor, BitXorAssign::bitxor_assign, |set: Bitboard| set.0);
operator!(Bitboard |, BitOr::bitor, BitOrAssign::bitor_assign, |at: Square| at.bitboard().0);
operator!(Bitboard ^, BitXor::bitxor, BitXorAssign::bitxor_assign, |at: Square| at.bitboard().0);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

/// The squares of a set, lowest number first.
#[derive(Clone)]
pub struct Squares(Bitboard);

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl DoubleEndedIterator for Squares {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Square> {
        let square = self.0.last()?;
        self.0 ^= square;
        Some(square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
