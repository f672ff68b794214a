//! Colours and pieces.

use super::Bitboard;
use std::fmt;
use std::ops::Not;

/// One of the two players. `!color` is the other.
///
/// ```
/// # use ravelin::Color;
/// assert_eq!(!Color::White, Color::Black);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Color {
    /// The player who moves first.
    White,
    /// The player who moves second.
    Black,
}

impl Color {
    /// Both colours, White first.
    ///
    /// ```
    /// # use ravelin::Color;
    /// assert_eq!(Color::ALL, [Color::White, Color::Black]);
    /// ```
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    ///
    /// ```
    /// # use ravelin::Color;
    /// assert_eq!(["w", "b"][Color::Black.index()], "b");
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

#[doc(hidden)]
impl Color {
    /// What a pawn's step adds to its square's number.
    #[inline(always)]
    pub const fn pawn_step(self) -> i8 {
        8 - 16 * self as i8
    }

    /// The squares of this player's `rank`, counted from 0 on its own side.
    #[inline(always)]
    pub const fn rank(self, rank: u8) -> Bitboard {
        Bitboard::rank(rank ^ (7 * self as u8))
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A kind of piece, without its colour.
///
/// ```
/// # use ravelin::{Position, Role};
/// let piece = Position::start().piece_on("d8".parse()?);
/// assert_eq!(piece.map(|it| it.role), Some(Role::Queen));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[allow(missing_docs)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// All roles, cheapest first.
    ///
    /// ```
    /// # use ravelin::{Position, Role};
    /// assert_eq!(Role::ALL.map(|role| Position::start().role(role).count()), [16, 4, 4, 4, 2, 2]);
    /// ```
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// From 0 for a pawn to 5 for a king.
    ///
    /// ```
    /// # use ravelin::Role;
    /// assert_eq!(Role::ALL[Role::Rook.index()], Role::Rook);
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The conventional value in pawns: 1, 3, 3, 5 and 9, and 0 for a king.
    ///
    /// ```
    /// # use ravelin::Role;
    /// assert_eq!(Role::Rook.points() - Role::Bishop.points(), 2);
    /// ```
    #[inline]
    pub const fn points(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// The English initial in lower case.
    ///
    /// ```
    /// # use ravelin::Role;
    /// assert_eq!(Role::Knight.letter(), 'n');
    /// ```
    #[inline]
    pub const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// The role with this initial, in either case.
    ///
    /// ```
    /// # use ravelin::Role;
    /// assert_eq!(Role::from_letter('Q'), Some(Role::Queen));
    /// ```
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }

    /// This role in `color`.
    ///
    /// ```
    /// # use ravelin::{Color, Role};
    /// assert_eq!(Role::King.of(Color::White).to_string(), "K");
    /// ```
    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

#[doc(hidden)]
impl Role {
    /// What a pawn can become, cheapest first.
    pub const PROMOTIONS: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];
}

/// A piece of one colour.
///
/// ```
/// # use ravelin::{Color, Piece, Role};
/// assert_eq!(Piece { color: Color::Black, role: Role::Knight }.to_string(), "n");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// The side that owns the piece.
    pub color: Color,
    /// The kind of piece.
    pub role: Role,
}

/// The letter that FEN has for it: upper case for White.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}

impl Piece {
    /// An index below 12: White's pawn to king, and then Black's.
    ///
    /// ```
    /// # use ravelin::{Color, Role};
    /// assert_eq!(Role::Pawn.of(Color::Black).index(), 6);
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.color.index() * 6 + self.role.index()
    }

    /// The FEN letter: upper case for White.
    ///
    /// ```
    /// # use ravelin::{Color, Role};
    /// assert_eq!(Role::Rook.of(Color::White).letter(), 'R');
    /// ```
    #[inline]
    pub const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter().to_ascii_uppercase(),
            Color::Black => self.role.letter(),
        }
    }

    /// The piece with this FEN letter.
    ///
    /// ```
    /// # use ravelin::{Color, Piece, Role};
    /// assert_eq!(Piece::from_letter('b'), Some(Role::Bishop.of(Color::Black)));
    /// ```
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| role.of(color))
    }
}

#[doc(hidden)]
impl Piece {
    /// The number of different pieces.
    pub const COUNT: usize = 12;
}
