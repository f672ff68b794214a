//! Moves as UCI writes them: `e2e4`, `e7e8q`.

use crate::board::{Position, Variant};
use crate::types::{Move, Role, Square};

/// Why a text is not a move of the position.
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
    /// The move in UCI's notation. Castling that standard chess lacks is always king takes rook.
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

impl Position {
    /// The legal move that `text` names. King takes rook is castling in either variant.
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
