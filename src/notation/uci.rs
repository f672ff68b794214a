//! Moves as UCI writes them: `e2e4`, `e7e8q`.

use crate::attacks::Magic;
use crate::board::{Game, Position, Variant};
use crate::types::{Move, Role, Square};
use std::fmt;

/// Why a text is not a move of the position.
///
/// ```
/// # use ravelin::{MoveError, Position, Variant};
/// let error = Position::start().parse_uci("e2e5", Variant::Standard);
/// assert_eq!(error, Err(MoveError::Illegal("e2e5".into())));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("`{0}` is not a move such as e2e4 or e7e8q")]
    Malformed(String),
    /// The move cannot be played.
    #[error("{0} is an illegal move in this position")]
    Illegal(String),
}

impl Move {
    /// The move in UCI notation. Castling that is possible only in Chess960 is written as king
    /// takes rook, whatever `variant` is.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let castle = "4k3/8/8/8/8/8/8/4K2R w K".parse::<Position>()?.parse_san("O-O")?;
    /// assert_eq!(castle.to_uci(Variant::Standard), "e1g1");
    /// assert_eq!(castle.to_uci(Variant::Chess960), "e1h1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_uci(self, variant: Variant) -> String {
        let promotion = self.promotion().map(Role::letter).map(String::from).unwrap_or_default();
        format!("{}{}{promotion}", self.from(), self.written_target(variant))
    }

    fn written_target(self, variant: Variant) -> Square {
        let is_usual =
            self.is_castle() && self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        if is_usual && variant == Variant::Standard { self.castled_squares().0 } else { self.to() }
    }
}

/// [`Move::to_uci`] for standard chess.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_uci(Variant::Standard))
    }
}

impl Game {
    /// Plays `mv`, if it is legal.
    ///
    /// ```
    /// # use ravelin::Game;
    /// let mut game = Game::default();
    /// let e4 = game.position().parse_san("e4")?;
    /// game.play(e4)?;
    /// assert!(game.play(e4).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.position().is_legal(mv, Magic) {
            return Err(MoveError::Illegal(mv.to_string()));
        }
        self.make(mv);
        Ok(())
    }
}

impl Position {
    /// The legal move that `text` names. King takes rook is castling in either variant.
    ///
    /// ```
    /// # use ravelin::{Position, Variant};
    /// let mv = Position::start().parse_uci("g1f3", Variant::Standard)?;
    /// assert_eq!(Position::start().to_san(mv), "Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_uci(&self, text: &str, variant: Variant) -> Result<Move, MoveError> {
        let (from, to, promotion) =
            split(text).ok_or_else(|| MoveError::Malformed(text.to_owned()))?;
        let is_named = |mv: &Move| {
            mv.from() == from
                && mv.promotion() == promotion
                && (mv.to() == to || mv.written_target(variant) == to)
        };
        self.legal_moves()
            .into_iter()
            .find(is_named)
            .ok_or_else(|| MoveError::Illegal(text.to_owned()))
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let from = Square::from_name(text.get(0..2)?)?;
    let to = Square::from_name(text.get(2..4)?)?;
    match text.as_bytes()[4..] {
        [] => Some((from, to, None)),
        [letter] => Some((from, to, Some(Role::from_letter(letter.into())?))),
        _ => None,
    }
}
