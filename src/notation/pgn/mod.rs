//! Portable Game Notation, read and written one game at a time.
//!
//! `lexer` cuts the text into lexemes. `reader` and `boundary` find where each game ends. `game`
//! reads its tags and result, `movetext` plays its moves, and `choice` picks the language of its
//! piece letters. Text that cannot be read is reported as a [`Problem`] and kept as a comment, and
//! a fault in one game never affects the next.

mod boundary;
mod choice;
mod fault;
mod game;
mod glyph;
mod language;
mod lexer;
mod movetext;
#[cfg(test)]
mod properties;
mod reader;
mod reading;
mod record;
mod result;
mod start;
mod tag;
#[cfg(test)]
mod tests;
mod word;
mod writer;

pub use fault::Problem;
pub use reader::{ParsedGame, PgnReader};
pub use record::Record;
#[cfg(feature = "cli")]
pub use record::{AnnotatedMove, NOT_READ, Variation};
pub use result::GameResult;
#[cfg(feature = "cli")]
pub use {fault::SkippedText, glyph::Glyph, reader::Guess};
