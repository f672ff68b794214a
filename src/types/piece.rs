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
pub enum Color {
    /// The player who moves first.
    White,
    /// The player who moves second.
    Black,
}

#[doc(hidden)]
impl Color {
    /// Both colours, White first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White, 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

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
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

#[doc(hidden)]
impl Role {
    /// All roles, cheapest first.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn can become, cheapest first.
    pub const PROMOTIONS: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    /// From 0 for a pawn to 5 for a king.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The conventional value in pawns: 1, 3, 3, 5 and 9, and 0 for a king.
    pub const fn points(self) -> u32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// The English initial in lower case.
    pub const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// The role with this initial, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }

    /// This role in `color`.
    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

/// A piece of one colour.
///
/// ```
/// # use ravelin::{Color, Piece, Role};
/// assert_eq!(Piece { color: Color::Black, role: Role::Knight }.to_string(), "n");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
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

#[doc(hidden)]
impl Piece {
    /// The number of different pieces.
    pub const COUNT: usize = 12;

    /// An index below 12: White's pawn to king, and then Black's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.color.index() * 6 + self.role.index()
    }

    /// The FEN letter: upper case for White.
    pub const fn letter(self) -> char {
        match self.color {
            Color::White => self.role.letter().to_ascii_uppercase(),
            Color::Black => self.role.letter(),
        }
    }

    /// The piece with this FEN letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| role.of(color))
    }
}
