//! The `position` command.

use super::words::Words;
use crate::board::{Game, Position, Variant};
use crate::notation::{fen::FenError, uci::MoveError};

/// A game as text. It is read when its turn comes, since an option before it may change castling.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct PositionCommand {
    start: Start,
    moves: String,
}

#[derive(Clone, PartialEq, Eq, Debug)]
enum Start {
    Usual,
    Fen(String),
    Missing,
}

/// Why a `position` command gives no game.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum PositionError {
    #[error("invalid position: expected `startpos` or `fen FEN`, and then `moves`")]
    Syntax,
    #[error("invalid position: {0}")]
    Fen(#[from] FenError),
    #[error("invalid position: {cause} (half-move {number} of the list)")]
    Move { number: usize, cause: MoveError },
}

impl PositionCommand {
    pub(super) fn parse(mut words: Words) -> Self {
        let start = match words.find(|word| word == "startpos" || word == "fen").as_deref() {
            Some("fen") => Start::Fen(words.until("moves")),
            // Skipping a FEN, or moves that lack their keyword, would search the wrong position.
            Some(_) if !words.until("moves").split(' ').any(looks_like_chess) => Start::Usual,
            _ => Start::Missing,
        };
        Self { start, moves: String::from_utf8_lossy(words.rest()).into_owned() }
    }

    /// The game after all the moves.
    pub fn game(&self, variant: Variant) -> Result<Game, PositionError> {
        let mut game = Game::new(match &self.start {
            Start::Usual => Position::start(),
            Start::Fen(fen) => Position::from_fen(fen, variant)?,
            Start::Missing => return Err(PositionError::Syntax),
        });
        for (number, text) in (1..).zip(self.moves.split_ascii_whitespace()) {
            let mv = game.position().parse_uci(text, variant);
            game.play(mv.map_err(|cause| PositionError::Move { number, cause })?);
        }
        Ok(game)
    }
}

fn looks_like_chess(word: &str) -> bool {
    word.contains('/')
        || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}
