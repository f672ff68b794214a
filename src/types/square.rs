//! One square of the board.

use super::{Bitboard, Color};
use std::fmt;
use std::str::FromStr;

/// A square, numbered from a1 = 0 along the ranks to h8 = 63.
///
/// ```
/// # use ravelin::Square;
/// let square: Square = "e4".parse()?;
/// assert_eq!(square.to_string(), "e4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0 and taken modulo 8.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::new(4, 3).to_string(), "e4");
    /// ```
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self((rank & 7) << 3 | file & 7)
    }

    /// The square with this number, modulo 64.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::from_index(63).to_string(), "h8");
    /// ```
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square with a name such as `e4`.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::from_name("a1"), Some(Square::new(0, 0)));
    /// ```
    #[inline]
    pub const fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The square's name, from `a1` to `h8`.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::new(4, 3).name(), "e4");
    /// ```
    #[inline]
    pub fn name(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        &NAMES[2 * self.index()..2 * self.index() + 2]
    }

    /// The square's number, below 64.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!("a2".parse::<Square>()?.index(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds checks on tables of 64.
        (self.0 & 63) as usize
    }

    /// The file, from a = 0.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!("e4".parse::<Square>()?.file(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, from 0 for White's first.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!("e4".parse::<Square>()?.rank(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// All squares from a1 to h8.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::all().filter(|square| square.rank() == 0).count(), 8);
    /// ```
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// The set that holds only this square.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Square};
    /// assert_eq!(Square::new(1, 0).bitboard(), Bitboard(0b10));
    /// ```
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square flipped vertically: a1 becomes a8.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::new(4, 1).flip().name(), "e7");
    /// ```
    #[inline(always)]
    pub const fn flip(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// The square mirrored horizontally: a1 becomes h1.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::new(4, 1).mirror().name(), "d2");
    /// ```
    #[inline(always)]
    pub const fn mirror(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The square as `color` sees it, with its own first rank as rank 0.
    ///
    /// ```
    /// # use ravelin::{Color, Square};
    /// assert_eq!(Square::new(4, 6).relative_to(Color::Black).rank(), 1);
    /// ```
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The number of king moves to `other`.
    ///
    /// ```
    /// # use ravelin::Square;
    /// assert_eq!(Square::new(0, 0).distance(Square::new(2, 5)), 5);
    /// ```
    #[inline(always)]
    pub const fn distance(self, other: Self) -> u8 {
        let files = self.file().abs_diff(other.file());
        let ranks = self.rank().abs_diff(other.rank());
        if files > ranks { files } else { ranks }
    }
}

#[doc(hidden)]
impl Square {
    /// The square whose number is `step` higher. The caller must make sure that the step does not
    /// cross an edge of the board.
    #[inline(always)]
    pub const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step) & 63)
    }
}

/// The error from parsing text that is not the name of a square.
///
/// ```
/// # use ravelin::Square;
/// assert!("i9".parse::<Square>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a square has a name from a1 to h8")]
#[non_exhaustive]
pub struct SquareError;

impl FromStr for Square {
    type Err = SquareError;

    #[inline]
    fn from_str(name: &str) -> Result<Self, SquareError> {
        Self::from_name(name).ok_or(SquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
