//! The `position` command.

use super::words::Words;
use crate::board::{Game, Position, Variant};
use crate::notation::{fen::FenError, uci::MoveError};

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

/// The game after all the moves.
pub fn parse(mut words: Words, variant: Variant) -> Result<Game, PositionError> {
    let start = words.find(|word| word == "startpos" || word == "fen");
    let mut game = Game::new(match (start.as_deref(), words.until("moves")) {
        (Some("fen"), fen) => Position::from_fen(&fen, variant)?,
        // Unknown words after `startpos` are skipped, unless they look like a FEN or moves.
        // Ignoring those would search the wrong position.
        (Some(_), skipped) if !skipped.split(' ').any(looks_like_chess) => Position::start(),
        _ => return Err(PositionError::Syntax),
    });
    for (number, text) in (1..).zip(words) {
        let mv = game.position().parse_uci(&text, variant);
        game.make(mv.map_err(|cause| PositionError::Move { number, cause })?);
    }
    Ok(game)
}

fn looks_like_chess(word: &str) -> bool {
    word.contains('/')
        || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}
