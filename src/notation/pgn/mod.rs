//! Portable Game Notation, read and written one game at a time.
//!
//! Reading has three steps: `lexer` finds tokens, `reader` finds where each game ends, and `tree`
//! plays its moves. A fault in one game therefore never spoils the next.

mod lexer;
mod reader;
#[cfg(test)]
mod tests;
mod tree;
mod writer;

pub use reader::Reader;

use super::fen::FenError;
use super::san::SanError;
use super::text::TextError;
use crate::board::Position;
use crate::types::Move;

/// How deep variations may be nested.
pub const MAX_NESTING: usize = 100;
/// The longest comment, tag or move, in bytes of UTF-8.
pub const MAX_TOKEN: usize = 64 * 1024;
/// The most text that one game may have, in bytes of UTF-8, without the space between tokens.
pub const MAX_GAME: usize = 1024 * 1024;

/// One game.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Record {
    /// Names and values, in the order of the file.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Variation,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
}

impl Record {
    /// The value of the tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(it, _)| it.eq_ignore_ascii_case(name))?;
        Some(value)
    }
}

/// A sequence of moves.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Variation {
    /// The comments before the first move.
    pub foreword: Vec<String>,
    /// The moves.
    pub steps: Vec<Step>,
    /// The comments after the closing bracket.
    pub afterword: Vec<String>,
}

/// A move with what is said about it.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Step {
    /// The move; `None` passes the turn.
    pub mv: Option<Move>,
    /// Its annotation glyphs.
    pub glyphs: Vec<Glyph>,
    /// The comments after it, each with single spaces between its words.
    pub comments: Vec<String>,
    /// What could have been played instead.
    pub variations: Vec<Variation>,
}

impl Step {
    /// The position after this step, which is taken from `position`.
    pub fn play(&self, position: &Position) -> Position {
        let mut next = *position;
        match self.mv {
            Some(mv) => next.make(mv),
            None => next.make_null(),
        }
        next
    }
}

/// A numeric annotation glyph, `$N`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Glyph(pub u8);

impl Glyph {
    /// `?!`
    pub const INACCURACY: Self = Self(6);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `??`
    pub const BLUNDER: Self = Self(4);

    /// The glyphs from `$1`, which judge the move and are written straight after it.
    const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The glyph as a suffix to its move, if it judges the move.
    pub fn suffix(self) -> Option<&'static str> {
        Self::SUFFIXES.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    fn from_symbol(symbol: &str) -> Option<Self> {
        Some(Self(match symbol {
            "□" => 7,
            "=" => 10,
            "∞" | "~" => 13,
            "+=" | "+/=" | "⩲" => 14,
            "=+" | "=/+" | "⩱" => 15,
            "+/-" | "±" => 16,
            "-/+" | "∓" => 17,
            "+-" => 18,
            "-+" => 19,
            _ => 1 + Self::SUFFIXES.iter().position(|&suffix| suffix == symbol)? as u8,
        }))
    }
}

/// Why a game cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum PgnError {
    /// The file ends here.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The next game can still be read.
    #[error("{name}:{line}: game {game}: {fault}")]
    Game { name: String, line: u64, game: u64, fault: Fault },
}

/// What is wrong with a game.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("a tag does not have the form [Name \"value\"]")]
    Tag,
    #[error("in the FEN tag, {0}")]
    Fen(FenError),
    #[error("the variant `{0}` is neither standard chess nor Chess960")]
    Variant(String),
    #[error(transparent)]
    Move(#[from] SanError),
    #[error("a null move is played in check")]
    NullInCheck,
    #[error("`{0}` is not an annotation glyph from $0 to $255")]
    Glyph(String),
    #[error("a comment is opened with `{{` and not closed")]
    OpenComment,
    #[error("a variation is opened with `(` and not closed")]
    OpenVariation,
    #[error("`{0}` closes nothing")]
    NothingToClose(char),
    #[error("a variation comes before any move that it could replace")]
    EarlyVariation,
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("a comment, tag or move is longer than {MAX_TOKEN} bytes")]
    LongToken,
    #[error("the game is longer than {MAX_GAME} bytes")]
    LongGame,
}

/// The standard spelling of a result.
fn result_named(text: &str) -> Option<&'static str> {
    match text {
        "1-0" | "1:0" => Some("1-0"),
        "0-1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2:1/2" | "1/2" | "½-½" | "½:½" | "½" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
