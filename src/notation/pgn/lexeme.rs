//! The lexemes of PGN. They own no text, and point into the lexer's buffer.

use super::glyph::Glyph;
use super::tag::TagForm;
use crate::notation::san::Pattern;
use crate::notation::text::Decoding;
use crate::types::Color;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Lexeme {
    Tag(TagForm),
    /// A malformed tag. It has a form if its name and value can be recovered.
    BrokenTag(Option<TagForm>),
    Comment,
    /// A comment that lacks its closing brace.
    OpenComment,
    /// A move number. One dot after it means White, more mean Black, and none gives no side.
    Number(u32, Option<Color>),
    /// A move. One in strict English SAN has already been parsed.
    Move(Option<Pattern>),
    NullMove,
    Glyph(Glyph),
    Open,
    Close,
    /// Text that can only be a result. `0-0`, `+/-` and `--` are lexed as a move, a glyph and a
    /// null move, although they may turn out to be results.
    Result,
    /// Text that is ignored, such as a comma or `e.p.`.
    Filler,
    /// A faulty token that cannot have been meant as a move, so the moves after it can still be
    /// played: a bracket that closes nothing, text in square brackets, or a `$` with a bad number.
    Stray,
    /// Any other word.
    Unknown,
}

/// The white space before a lexeme.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    LineEnd,
    BlankLine,
}

/// A range of bytes in a text. The limit on a game's length keeps the offsets small.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub(super) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Appends `part` to `text`, and returns where it stands.
    pub(super) fn append(text: &mut String, part: &str) -> Self {
        *text += part;
        Self::new(text.len() - part.len()..text.len())
    }

    #[inline(always)]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// The same bytes in a copy of the text that begins at `base`.
    #[inline(always)]
    pub(super) fn relative_to(self, base: usize) -> Self {
        Self { start: self.start - base as u32, end: self.end - base as u32 }
    }
}

/// A lexeme with its place in the lexer's buffer and in the file.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub lexeme: Lexeme,
    /// The source text. That of a comment leaves out the braces or the semicolon.
    pub span: Span,
    pub line: u64,
    pub gap: Gap,
    pub decoding: Decoding,
}

impl Located {
    pub fn is_tag(&self) -> bool {
        matches!(self.lexeme, Lexeme::Tag(_) | Lexeme::BrokenTag(_))
    }

    pub fn is_move(&self) -> bool {
        matches!(self.lexeme, Lexeme::Move(_) | Lexeme::NullMove)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.lexeme, Lexeme::Number(..))
    }

    /// Whether this is a move, or a number with a dot.
    pub fn is_movetext(&self) -> bool {
        self.is_move() || matches!(self.lexeme, Lexeme::Number(_, Some(_)))
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.lexeme, Lexeme::Comment | Lexeme::OpenComment)
    }

    /// The source text in `buffer`. It is empty for a comment.
    pub fn source<'a>(&self, buffer: &'a str) -> &'a str {
        if self.is_comment() { "" } else { &buffer[self.span.range()] }
    }

    #[inline(always)]
    pub fn tag_form(&self) -> Option<TagForm> {
        match self.lexeme {
            Lexeme::Tag(form) => Some(form),
            Lexeme::BrokenTag(form) => form,
            _ => None,
        }
    }

    /// The name and the escaped value of a tag, if it has them.
    pub fn pair<'a>(&self, buffer: &'a str) -> Option<(&'a str, &'a str)> {
        match self.lexeme {
            Lexeme::Tag(_) => super::tag::split(self.source(buffer)),
            Lexeme::BrokenTag(Some(_)) => super::tag::mend(self.source(buffer)),
            _ => None,
        }
    }

    /// The number of bytes that the lexeme counts towards the limit on a game's length.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.span.len() + 2 * usize::from(self.is_comment())
    }
}
