//! Portable Game Notation, read and written one game at a time.
//!
//! `lexer` cuts the text into lexemes, and `splitter` and `boundary` find where each game ends.
//! `tags` reads a game's header, `game` its start and result, `movetext` plays its moves, and
//! `choice` picks the language of its piece letters. `reader` drives them all. Text that cannot be
//! read is reported as a [`Problem`] and kept as a comment, and a fault in one game never affects
//! the next.
//!
//! Each stage has a short cut for text that is written as the standard says, and falls back on its
//! general rules at the first lexeme that is not.

mod boundary;
mod buffer;
mod choice;
pub mod command;
mod fault;
mod game;
mod glyph;
mod language;
mod lexeme;
mod lexer;
mod movetext;
mod plain;
#[cfg(test)]
mod properties;
mod reader;
mod reading;
mod record;
mod replay;
mod result;
mod run;
mod scan;
mod skim;
mod splitter;
mod start;
mod tag;
mod tags;
#[cfg(test)]
mod tests;
mod transcript;
mod word;
mod writer;

pub use fault::{MAX_NESTING, Problem};
pub use glyph::Glyph;
pub use reader::{ParsedGame, PgnReader};
pub use reading::Reading;
#[cfg(feature = "cli")]
pub use record::{AnnotatedMove, NOT_READ, Variation};
pub use record::{Record, unread_start};
pub use result::GameResult;
pub use transcript::{Item, Transcript, tidy};
#[cfg(feature = "cli")]
pub use {fault::SkippedText, reader::Guess};
