//! Portable Game Notation, read and written one game at a time.
//!
//! `lexer` cuts the text into lexemes, `reader` finds where each game ends, `game` reads its tags and
//! result, and `movetext` plays its moves. What cannot be read is reported as a [`Problem`] and kept
//! as a comment, so a fault loses nothing and never spoils the next game.

mod fault;
mod game;
mod glyph;
mod lexer;
mod movetext;
#[cfg(test)]
mod properties;
mod reader;
mod record;
mod result;
mod start;
mod tag;
#[cfg(test)]
mod tests;
mod word;
mod writer;

pub use fault::{MAX_GAME, MAX_NESTING, PgnFault, Problem, SkippedText};
pub use glyph::Glyph;
pub use reader::{Guess, ParsedGame, PgnReader};
pub use record::{AnnotatedMove, NOT_READ, Record, Variation};
pub use result::GameResult;
