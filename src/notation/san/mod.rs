//! Standard Algebraic Notation: written strictly, and read as people write it.

mod origins;
mod pattern;
mod strict;
mod writer;

pub(super) use pattern::{Pattern, unfigure};
pub(super) use strict::read_packed;

use super::excerpt;
use crate::board::{Game, Position};
use crate::types::{Color, Move};

/// Why a text does not name one legal move.
///
/// ```
/// # use ravelin::Position;
/// let error = Position::start().parse_san("e5").unwrap_err();
/// assert_eq!(error.to_string(), "e5 is an illegal move for White");
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// The text does not have the form of a move.
    #[error("`{0}` is not a move such as e4, Nf3 or O-O")]
    Malformed(String),
    /// The move is not legal for the side to move, which the error names.
    #[error("{0} is an illegal move for {1}")]
    Illegal(String, Color),
    /// The text (the first field) matches two legal moves (the other two fields).
    #[error("{0} is ambiguous: it can be {1} or {2}")]
    Ambiguous(String, String, String),
}

impl Game {
    /// Plays the move that `text` names, as [`Position::parse_san`] reads it, and returns that
    /// move.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// assert_eq!(game.play_san("Nf3")?.to_string(), "g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_san(&mut self, text: &str) -> Result<Move, SanError> {
        self.position().parse_san(text).inspect(|&mv| self.make(mv))
    }
}

impl Position {
    /// The legal move that `text` names.
    ///
    /// Signs for check, capture and promotion may be missing or wrong. `0-0`, figurines, long
    /// algebraic notation and UCI notation are accepted too. A lower-case `b` is always a file,
    /// never a bishop.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let start = Position::start();
    /// assert_eq!(start.parse_san("Ng1-f3!")?, start.parse_san("Nf3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        let usual = strict::read(text).and_then(|pattern| pattern.obvious_move(self));
        usual.map_or_else(|| self.parse_unusual_san(text), Ok)
    }

    /// Reads any spelling, and compares it with each legal move if that is needed to settle it.
    #[cold]
    fn parse_unusual_san(&self, text: &str) -> Result<Move, SanError> {
        let pattern = Pattern::read(text).ok_or_else(|| SanError::Malformed(excerpt(text)))?;
        if let Some(mv) = pattern.obvious_move(self) {
            return Ok(mv);
        }
        let mut moves = self.legal_moves();
        moves.retain(|&mv| pattern.fits(self, mv));
        // In Chess960 `f1g1` can match both a king move and castling. The king move is preferred.
        if moves.len() > 1 {
            moves.retain(|mv| !mv.is_castle());
        }
        match moves[..] {
            [] => Err(SanError::Illegal(excerpt(text), self.side_to_move())),
            [mv] => Ok(mv),
            [one, .., other] => {
                Err(SanError::Ambiguous(excerpt(text), self.to_san(one), self.to_san(other)))
            }
        }
    }

    /// The number that goes before this position's move: `12.` for White, `12...` for Black.
    #[doc(hidden)]
    pub fn move_number(&self) -> String {
        let dots = if self.side_to_move() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.fullmove_number())
    }
}

/// Whether `text` has the form of a move, regardless of the position.
pub(super) fn is_move(text: &str) -> bool {
    Pattern::read(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;

    const BUSY: &str = "3r2k1/4P3/8/Q2pP3/8/8/Q2Q4/RN2K2R w KQ d6";

    fn read(fen: &str, text: &str) -> String {
        let position = Position::from_fen(fen, Variant::Standard).unwrap();
        position.parse_san(text).map_or_else(|error| error.to_string(), |mv| position.to_san(mv))
    }

    #[test]
    fn what_people_write_becomes_strict_san() {
        for (strict, spellings) in [
            ("O-O", "O-O 0-0 o-o OO O–O e1g1 e1h1 Ke1-g1 0-0+!"),
            ("exd6+", "exd6 ed6 e5d6 exd6e.p. exd6ep e:d6 Pexd6"),
            ("e8=Q+", "e8=Q+ e8Q e8q e8(Q) e8/Q e7e8q e8=♕"),
            ("exd8=N", "exd8=N ed8N"),
            ("Nc3", "Nc3 nc3 Nbc3 Nb1-c3 b1c3 ♘c3 ♞c3 Nc3?!"),
            ("Q5xd5+", "Q5xd5 Qa5d5"),
            ("Qdxd5+", "Qdd5 Qd2×d5"),
            ("Qa2xd5+", "Qa2d5"),
        ] {
            for text in spellings.split(' ') {
                assert_eq!(read(BUSY, text), strict, "{text}");
            }
        }
        assert_eq!(read("6k1/5ppp/8/8/8/8/8/R3K3 w Q", "Ra8"), "Ra8#");
        assert_eq!(read("6k1/5ppp/8/8/8/8/8/R3K3 w Q", "0-0-0"), "O-O-O");
    }

    #[test]
    fn a_pinned_rival_needs_no_mention() {
        assert_eq!(read("4r2k/8/8/8/8/8/2N1N3/4K3 w", "Ncd4"), "Nd4");
    }

    #[test]
    fn a_step_of_the_king_is_not_castling_in_chess960() {
        let fen = "4k3/8/8/8/8/8/8/5K1R w H";
        assert_eq!(["Kg1", "f1g1", "f1h1"].map(|text| read(fen, text)), ["Kg1", "Kg1", "O-O"]);
    }

    #[test]
    fn errors_name_the_cause() {
        assert_eq!(read(BUSY, "d6"), "d6 is an illegal move for White");
        assert_eq!(read(BUSY, "Kg1"), "Kg1 is an illegal move for White");
        assert_eq!(read(BUSY, "e8"), "e8 is ambiguous: it can be e8=N or e8=Q+");
        assert!(read(BUSY, "Qxd5").starts_with("Qxd5 is ambiguous"));
        for text in ["", "Sf3", "e9", "O", "NNf3", "é4", "e8=Z"] {
            assert!(read(BUSY, text).contains("is not a move"), "{text}");
        }
    }
}
