//! The `serde` forms that are not derived. Types with rules to keep are stored in chess notation,
//! and are read by their parsers, so that stored data cannot make an illegal position or game.

use crate::board::{Game, Position, Variant};
use crate::notation::epd::Epd;
use crate::types::{Move, Square};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Stores each type as the text of its `Display`, and reads it with its `FromStr`.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        /// As its text.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        /// From its text.
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Square, Position, Epd);

/// In UCI notation. A move cannot be deserialised, since it has meaning only in its position: read a
/// string, and give it to [`Position::parse_uci`].
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct StoredGame<M> {
    start: Position,
    moves: M,
}

/// As the FEN of its `start`, and its `moves` in UCI notation.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGame { start: *self.start(), moves: self.moves() }.serialize(serializer)
    }
}

/// An illegal move is an error.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { start, moves } = StoredGame::<Vec<String>>::deserialize(deserializer)?;
        let mut game = Self::new(start);
        for text in moves {
            game.play_uci(&text, Variant::Standard).map_err(D::Error::custom)?;
        }
        Ok(game)
    }
}
