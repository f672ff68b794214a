//! Sets of squares.

use super::{Color, Square, operator};
use std::fmt;
use std::ops::Not;

const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A set of squares: bit `n` stands for the square numbered `n`. It has the operators `&`, `|`, `^`
/// and `!`, and can be iterated over and collected into.
///
/// ```
/// # use ravelin::{Bitboard, Position, Role, Square};
/// let position = Position::start();
/// let knights = position.role(Role::Knight) & Bitboard::rank(0);
/// assert_eq!(knights.into_iter().map(Square::name).collect::<Vec<_>>(), ["b1", "g1"]);
/// assert_eq!(knights.0, 0x42);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::EMPTY.count(), 0);
    /// ```
    pub const EMPTY: Self = Self(0);

    /// Every square.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::FULL, !Bitboard::EMPTY);
    /// ```
    pub const FULL: Self = Self(!0);

    /// The light squares.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert!(Bitboard::LIGHT.contains("h1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);

    /// The squares of one file, counted from a = 0 and taken modulo 8.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert!(Bitboard::file(4).contains("e8".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file & 7))
    }

    /// The squares of one rank, counted from 0 for White's first and taken modulo 8.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Color, Position, Role};
    /// assert_eq!(Bitboard::rank(1), Position::start().pieces(Color::White, Role::Pawn));
    /// ```
    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * (rank & 7)))
    }

    /// Whether the set has no square.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert!((Bitboard::file(0) & Bitboard::file(1)).is_empty());
    /// ```
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert!((Bitboard::file(0) & Bitboard::rank(0)).any());
    /// ```
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether `square` is in the set.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert!(Position::start().occupied().contains("e2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().occupied().count(), 32);
    /// ```
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest-numbered square.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Square};
    /// assert_eq!(Bitboard::file(4).first(), Square::from_name("e1"));
    /// ```
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(self.single()) } else { None }
    }

    /// The highest-numbered square.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Square};
    /// assert_eq!(Bitboard::file(4).last(), Square::from_name("e8"));
    /// ```
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.ilog2() as usize)) } else { None }
    }

    /// The set flipped vertically: a1 becomes a8.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::rank(1).flip(), Bitboard::rank(6));
    /// ```
    #[inline(always)]
    pub const fn flip(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set mirrored horizontally: a1 becomes h1.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::file(1).mirror(), Bitboard::file(6));
    /// ```
    #[inline(always)]
    pub const fn mirror(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// Every square moved one rank towards the opponent of `color`. A square that leaves the board
    /// is dropped.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Color};
    /// assert_eq!(Bitboard::rank(6).forward(Color::Black), Bitboard::rank(5));
    /// ```
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards h. Those of the h-file are dropped.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!((Bitboard::file(0) | Bitboard::file(7)).east(), Bitboard::file(1));
    /// ```
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }

    /// Every square moved one file towards a. Those of the a-file are dropped.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!((Bitboard::file(0) | Bitboard::file(7)).west(), Bitboard::file(6));
    /// ```
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }
}

#[doc(hidden)]
impl Bitboard {
    /// The first and last ranks, where no pawn can stand.
    pub const BACK_RANKS: Self = Self(Self::rank(0).0 | Self::rank(7).0);

    /// Whether the set has two squares or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The lowest-numbered square of a set that is known not to be empty.
    #[inline(always)]
    pub const fn single(self) -> Square {
        debug_assert!(self.any());
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The squares whose byte in `bytes` has `bit` set. With [`Self::to_bytes`] it joins bitboards
    /// to loops over all 64 squares, which have no branch to mispredict and can be vectorised.
    #[inline(always)]
    pub(crate) fn from_bytes(bytes: &[u8; 64], bit: u32) -> Self {
        let mut ranks = [0; 8];
        for (rank, bytes) in ranks.iter_mut().zip(bytes.as_chunks().0) {
            // The multiplication gathers the lowest bit of each byte in the highest byte.
            let flags = u64::from_le_bytes(*bytes) >> bit & ONE_IN_EACH_BYTE;
            *rank = (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        Self(u64::from_le_bytes(ranks))
    }

    /// A byte for each square: 1 if it is in the set, and otherwise 0.
    #[inline(always)]
    pub(crate) fn to_bytes(self) -> [u8; 64] {
        let mut bytes = [0; 64];
        for (bytes, rank) in bytes.as_chunks_mut().0.iter_mut().zip(self.0.to_le_bytes()) {
            // Each byte keeps another bit of the rank, and the addition carries that to its top.
            let one_bit_each = (u64::from(rank) * ONE_IN_EACH_BYTE) & 0x8040_2010_0804_0201;
            *bytes =
                ((one_bit_each + 0x7f * ONE_IN_EACH_BYTE) >> 7 & ONE_IN_EACH_BYTE).to_le_bytes();
        }
        bytes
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

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        square.bitboard()
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

/// The squares of a [`Bitboard`], lowest number first.
///
/// ```
/// # use ravelin::{Bitboard, Square};
/// assert_eq!(Bitboard::file(0).into_iter().next_back(), Square::from_name("a8"));
/// ```
#[derive(Clone, Debug)]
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

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Squares {}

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
