//! Forsyth-Edwards Notation, with the X-FEN and Shredder-FEN forms of castling rights.

mod reader;
mod writer;

use crate::board::{Position, Setup, SetupError, Variant};
use crate::types::Square;
use std::fmt;
use std::str::FromStr;
use writer::FenText;

/// Why a text is not the FEN of a position.
///
/// ```
/// # use ravelin::{FenError, Position};
/// assert_eq!("8/8/8 w".parse::<Position>(), Err(FenError::RankCount(3)));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// The board has this many ranks instead of eight.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// This rank, from 1, is too short or too long.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// The board contains this character, which is neither a piece nor a digit.
    #[error("`{0}` is neither a piece nor a number of empty squares")]
    Piece(char),
    /// The FEN ends after its board.
    #[error("the side to move is missing: w or b must follow the board")]
    NoSideToMove,
    /// The side to move is neither `w` nor `b`.
    #[error("the side to move is `{0}`, not w or b")]
    SideToMove(String),
    /// The castling field contains this invalid character.
    #[error("`{0}` is not a castling right")]
    Castling(char),
    /// The en passant field is this text, which is not a square.
    #[error("`{0}` is not an en passant square")]
    EnPassant(String),
    /// A counter is not a number, or too large.
    #[error("`{0}` is not a move counter from 0 to 65535")]
    Counter(String),
    /// This text follows the last field.
    #[error("`{0}` follows the last field of the FEN")]
    ExtraField(String),
    /// The FEN is well formed, but its position is not legal.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Position {
    /// Reads a FEN, X-FEN or Shredder-FEN. Every field after the side to move may be left out.
    ///
    /// A castling right without its king and rook is dropped, and so is an en passant square on
    /// which no capture is legal.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K", Variant::Standard)?;
    /// assert_eq!(position.legal_moves().len(), 15);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, FenError> {
        let mut setup = Setup::EMPTY;
        reader::read(fen, variant, &mut setup)?;
        setup.to_position()
    }

    /// Writes the FEN. If a castling right is possible only in Chess960, it writes Shredder-FEN.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let fen = Position::start().to_fen();
    /// assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    pub fn to_fen(&self) -> String {
        FenText::of(self).as_str().to_owned()
    }

    /// Adds the FEN to the end of `text`. With one `String` for many positions, nothing is
    /// allocated.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let mut command = String::from("position fen ");
    /// Position::start().append_fen(&mut command);
    /// assert!(command.ends_with("w KQkq - 0 1"));
    /// ```
    pub fn append_fen(&self, text: &mut String) {
        text.push_str(FenText::of(self).as_str());
    }
}

/// [`Position::from_fen`] for standard chess. Shredder-FEN's Chess960 castling rights are still
/// accepted.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        Self::from_fen(fen, Variant::Standard)
    }
}

/// The FEN.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FenText::of(self).as_str())
    }
}

/// The en passant square as `fen` writes it, even if no capture there is legal.
pub fn passed_square(fen: &str) -> Option<Square> {
    Square::from_name(fen.split_whitespace().nth(3)?)
}
