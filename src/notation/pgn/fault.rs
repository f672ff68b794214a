//! What can be wrong with a file of games, and the limits of the reader.

use crate::notation::excerpt;
use crate::notation::fen::FenError;
use crate::notation::san::SanError;
use crate::notation::text::{StrayByte, TextError};

/// How deep variations may be nested.
pub const MAX_NESTING: usize = 100;
/// The most text that one game may have, in bytes of UTF-8, without the space between tokens.
pub const MAX_GAME: usize = 4 * 1024 * 1024;

/// Why a part of the file could not be read as a game.
#[derive(Debug, thiserror::Error)]
pub enum SkippedText {
    /// The file cannot be read any further.
    #[error(transparent)]
    Text(#[from] TextError),
    /// A game is too long. The games after it can still be read.
    #[error("{name}:{line}: game {game}: the game is longer than {MAX_GAME} bytes")]
    LongGame { name: String, line: u64, game: u64 },
    /// One of several files has text, but none of it is a game.
    #[error("{name} holds no game")]
    NoGame { name: String },
}

/// A fault or warning in a game that was still read.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Problem {
    /// Its line in the file.
    pub line: u64,
    /// What is wrong.
    pub fault: PgnFault,
}

impl Problem {
    /// The first of `problems` that is more than a warning.
    pub(crate) fn first_error(problems: &[Self]) -> Option<&Self> {
        problems.iter().find(|problem| !problem.fault.is_warning())
    }
}

/// What is wrong with a game.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum PgnFault {
    #[error(transparent)]
    Byte(StrayByte),
    #[error("a tag does not have the form [Name \"value\"]")]
    Tag,
    #[error("`{0}` is neither a tag, a move nor a comment")]
    Text(String),
    #[error("in the FEN tag, {0}")]
    Fen(FenError),
    #[error("the variant `{0}` is neither standard chess nor Chess960")]
    Variant(String),
    #[error(transparent)]
    Move(#[from] SanError),
    #[error(
        "`{0}` is one move with {1} piece letters and another with {2} ones; write the pieces as K, Q, R, B and N"
    )]
    TwoLanguages(String, &'static str, &'static str),
    #[error(
        "`{0}` has a piece letter that is not English, and no other language has all the letters of this game"
    )]
    MixedLanguages(String),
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
    #[error("a move's number does not fit; moves may be missing. `{0}` is written as `{1}`")]
    Misnumbered(String, String),
    #[error("the first move has the number {0}, but there is no FEN tag; moves may be missing")]
    LateStart(u32),
    #[error("the piece letters are read as {0} ones, which fit the moves better than English ones")]
    ReadAs(&'static str),
    #[error("the moves end in `{0}`, but the Result tag says `{1}`, which is kept")]
    TwoResults(String, String),
}

impl PgnFault {
    /// The fault of a stray lexeme with this text.
    pub(super) fn of_stray(source: &str) -> Self {
        match source.chars().next() {
            Some(closer @ ('}' | ']')) => Self::NothingToClose(closer),
            Some('$') => Self::Glyph(excerpt(source)),
            _ => Self::Text(excerpt(source)),
        }
    }

    /// Whether this is only a warning: the whole game was read, but something in it is suspicious.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::Misnumbered(..) | Self::LateStart(_) | Self::ReadAs(_) | Self::TwoResults(..)
        )
    }
}
