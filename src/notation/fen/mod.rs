//! Forsyth-Edwards Notation, with the X-FEN and Shredder-FEN forms of castling rights.

mod writer;

use crate::board::{Position, Setup, SetupError, Variant};
use crate::types::{Bitboard, Color, Piece, Role, Square};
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
        let mut fields = fen.split_whitespace();
        let mut setup = Setup::EMPTY;
        read_board(fields.next().ok_or(FenError::Empty)?, &mut setup)?;
        setup.side_to_move = match fields.next().ok_or(FenError::NoSideToMove)? {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::SideToMove(other.to_owned())),
        };
        for letter in fields.next().filter(|&field| field != "-").unwrap_or_default().chars() {
            setup.castling_rooks |= castling_rook(letter, &setup, variant)?;
        }
        if let Some(field) = fields.next().filter(|&field| field != "-") {
            let square = Square::from_name(field);
            setup.en_passant = Some(square.ok_or_else(|| FenError::EnPassant(field.to_owned()))?);
        }
        for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
            if let Some(field) = fields.next().filter(|&field| field != "-") {
                *counter = field.parse().map_err(|_| FenError::Counter(field.to_owned()))?;
            }
        }
        match fields.next() {
            Some(extra) => Err(FenError::ExtraField(extra.to_owned())),
            None => Ok(setup.into_position()?),
        }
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

fn read_board(board: &str, setup: &mut Setup) -> Result<(), FenError> {
    let rank_count = board.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    for (rank, text) in (0..8).rev().zip(board.split('/')) {
        let mut file = 0;
        for letter in text.chars() {
            if file >= 8 {
                return Err(FenError::RankLength(rank + 1));
            }
            if let '1'..='9' = letter {
                file += letter as u8 - b'0';
            } else {
                setup.put(
                    Piece::from_letter(letter).ok_or(FenError::Piece(letter))?,
                    Square::new(file, rank),
                );
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(())
}

/// The rook that a letter of the castling field stands for; none if there is no such rook.
fn castling_rook(letter: char, setup: &Setup, variant: Variant) -> Result<Bitboard, FenError> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let mut rooks = setup.squares_of(Role::Rook.of(color)) & color.rank(0);
    let mut kings = setup.squares_of(Role::King.of(color));
    let letter_of_right = letter.to_ascii_lowercase();
    if let 'a'..='h' = letter_of_right {
        return Ok(rooks & Bitboard::file(letter_of_right as u8 - b'a'));
    }
    if variant == Variant::Standard {
        rooks &= Bitboard::file(0) | Bitboard::file(7);
        kings &= Bitboard::file(4);
    }
    let rook = match letter_of_right {
        'k' => rooks.last().filter(|&rook| kings.first().is_some_and(|king| rook > king)),
        'q' => rooks.first().filter(|&rook| kings.first().is_some_and(|king| rook < king)),
        _ => return Err(FenError::Castling(letter)),
    };
    Ok(rook.into_iter().collect())
}
