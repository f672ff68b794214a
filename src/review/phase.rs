//! The phase of the game, and who stands better, in the broad terms that players use.

use crate::board::Position;
use crate::eval::Value;
use crate::types::Role;
use serde::Serialize;

/// A part of the game.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GamePhase {
    /// Up to move 12, as long as more than ten pieces other than kings and pawns are on the board.
    Opening,
    /// Any position that is neither an opening nor an endgame.
    Middlegame,
    /// At most six pieces other than kings and pawns are on the board.
    Endgame,
}

impl GamePhase {
    /// All phases, in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// The phase of `position`.
    pub fn of(position: &Position) -> Self {
        let pieces = position.occupied().count() - position.role(Role::Pawn).count() - 2;
        match (pieces, position.fullmove_number()) {
            (..=6, _) => Self::Endgame,
            (11.., ..=12) => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

/// A player's prospects according to the evaluation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Standing {
    /// Two and a half pawns down, or more.
    Lost,
    /// Half a pawn down, or more.
    Worse,
    /// Within half a pawn.
    Level,
    /// Half a pawn up, or more.
    Better,
    /// Two and a half pawns up, or more.
    Won,
}

impl Standing {
    /// The standing of the player from whose point of view `value` is given.
    pub fn of(value: Value) -> Self {
        match value {
            Value::Mates(_) | Value::TablebaseWin(_) | Value::Centipawns(250..) => Self::Won,
            Value::IsMated(_) | Value::TablebaseLoss(_) | Value::Centipawns(..=-250) => Self::Lost,
            Value::Centipawns(50..) => Self::Better,
            Value::Centipawns(..=-50) => Self::Worse,
            Value::Centipawns(_) => Self::Level,
        }
    }
}
