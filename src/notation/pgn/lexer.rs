//! The PGN lexer: cuts lines of text into lexemes.

use super::fault::{MAX_GAME, PgnFault};
use super::tag;
use super::word::{self, Lexeme};
use crate::notation::text::{Decoding, Text, TextError};
use crate::notation::{excerpt, is_quote};
use std::borrow::Cow;

/// The white space before a lexeme.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    LineEnd,
    BlankLine,
}

/// A lexeme with its source text and its position in the file.
pub(super) struct Located {
    pub lexeme: Lexeme,
    /// The source text. It is empty for a comment, whose text is in the lexeme.
    pub source: String,
    pub line: u64,
    pub gap: Gap,
    pub decoding: Decoding,
}

impl Located {
    pub fn is_tag(&self) -> bool {
        matches!(self.lexeme, Lexeme::Tag(_) | Lexeme::BrokenTag(_))
    }

    pub fn is_move(&self) -> bool {
        matches!(self.lexeme, Lexeme::Move | Lexeme::NullMove)
    }

    pub fn comment(&self) -> Option<&str> {
        match &self.lexeme {
            Lexeme::Comment(text) | Lexeme::OpenComment(text) => Some(text),
            _ => None,
        }
    }

    /// Decodes the lexeme's text again, in the file's legacy (non-UTF-8) encoding. This is for text
    /// that is valid UTF-8 only by chance, in a game that is otherwise not UTF-8.
    pub fn make_legacy(&mut self, text: &Text) {
        let words = match &mut self.lexeme {
            _ if self.decoding.is_legacy => return,
            Lexeme::Tag((_, value)) | Lexeme::BrokenTag(Some((_, value))) => value,
            Lexeme::Comment(comment) | Lexeme::OpenComment(comment) => comment,
            Lexeme::Unknown => &mut self.source,
            _ => return,
        };
        *words = text.as_legacy(words);
    }

    /// The number of bytes that the lexeme counts towards [`MAX_GAME`].
    pub fn size(&self) -> usize {
        self.comment().map_or(self.source.len(), |text| text.len() + 2)
    }
}

pub(super) struct Lexer<'a> {
    pub text: Text<'a>,
    /// Why the text ended early, if it did.
    pub error: Option<TextError>,
    /// From `at` on, this holds the rest of the current line. Of a very long line it holds only the
    /// next part, which is longer than any game may be.
    buffer: String,
    at: usize,
    is_line_whole: bool,
    is_last_line: bool,
    line: u64,
    /// How the current line was decoded.
    decoding: Decoding,
    gap: Gap,
    in_movetext: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self {
            text,
            error: None,
            buffer: String::new(),
            at: 0,
            is_line_whole: true,
            is_last_line: false,
            line: 0,
            decoding: Decoding::default(),
            gap: Gap::None,
            in_movetext: false,
        }
    }

    /// Whether the input is a pipe that has paused, so that the next lexeme has not arrived yet.
    pub fn is_paused(&self) -> bool {
        self.rest().trim_start().is_empty() && self.text.is_paused()
    }

    pub fn next(&mut self) -> Option<Located> {
        self.skip_space()?;
        let (line, gap) = (self.line, std::mem::replace(&mut self.gap, Gap::None));
        // Lines that start with `%` or `#` are notes for people or other programs.
        let is_note = gap >= Gap::LineEnd && self.rest().starts_with(['%', '#']);
        if is_note || self.rest().starts_with(['{', ';']) {
            let (lexeme, decoding) = self.comment();
            return Some(Located { lexeme, source: String::new(), line, gap, decoding });
        }
        let rest = self.rest();
        let (lexeme, length) = match rest.as_bytes()[0] {
            b'[' => self.bracket(gap),
            b'(' => (Lexeme::Open, 1),
            b')' => (Lexeme::Close, 1),
            b'*' => (Lexeme::Result, 1),
            closer @ (b'}' | b']') => (Lexeme::Stray(PgnFault::NothingToClose(closer.into())), 1),
            _ if gap >= Gap::LineEnd && tag::lacks_bracket(rest) => {
                (Lexeme::BrokenTag(tag::mend(rest)), rest.len())
            }
            _ => word::read(rest),
        };
        let source = rest[..length].to_owned();
        let next = Located { lexeme, decoding: self.decoding_of(&source), source, line, gap };
        self.at += length;
        self.in_movetext =
            next.is_move() || self.in_movetext && !next.is_tag() && next.lexeme != Lexeme::Result;
        Some(next)
    }

    /// Skips white space up to the next lexeme. Returns `None` at the end of the text.
    fn skip_space(&mut self) -> Option<()> {
        loop {
            self.top_up();
            let rest = self.rest();
            let space = rest.len() - rest.trim_start().len();
            if space > 0 {
                self.at += space;
                self.gap = self.gap.max(Gap::Space);
            } else if rest.is_empty() {
                self.next_line()?;
                self.gap = if self.gap >= Gap::LineEnd { Gap::BlankLine } else { Gap::LineEnd };
            } else {
                return Some(());
            }
        }
    }

    /// How `part` of the current line was decoded. ASCII text does not inherit the line's decoding,
    /// because one line may hold the end of one game and the start of another.
    fn decoding_of(&self, part: &str) -> Decoding {
        let is_plain = self.decoding == Decoding::default() || part.is_ascii();
        if is_plain { Decoding::default() } else { self.decoding }
    }

    fn comment(&mut self) -> (Lexeme, Decoding) {
        let is_braced = self.rest().starts_with('{');
        self.at += usize::from(self.rest().starts_with(['{', ';']));
        let (mut text, mut decoding) = (String::new(), Decoding::default());
        let is_closed = loop {
            let rest = self.rest();
            let end = if is_braced { rest.find('}') } else { None };
            let mut part = Cow::Borrowed(&rest[..end.unwrap_or(rest.len())]);
            let own = self.decoding_of(&part);
            // If any line of a comment is in the legacy encoding, decode all its lines that way.
            match (decoding.is_legacy, own.is_legacy) {
                (false, true) => text = self.text.as_legacy(&text),
                (true, false) => part = self.text.as_legacy(&part).into(),
                _ => {}
            }
            decoding = decoding | own;
            // Split only at ASCII white space, so that a no-break space stays in the text.
            for word in part.split_ascii_whitespace() {
                text.extend((!text.is_empty()).then_some(' '));
                text += word;
            }
            self.at += end.map_or(rest.len(), |end| end + 1);
            if end.is_some() || !is_braced {
                break true;
            }
            if text.len() > MAX_GAME || self.next_line().is_none() {
                break false;
            }
            // End an unclosed comment at the next standard tag, so that it does not swallow the
            // next game.
            if tag::begins_with_usual_tag(self.rest().trim_ascii_start()) {
                self.gap = Gap::BlankLine;
                break false;
            }
        };
        (if is_closed { Lexeme::Comment(text) } else { Lexeme::OpenComment(text) }, decoding)
    }

    /// Reads what starts with `[`: a tag, a malformed tag, a glyph in brackets, or stray text.
    fn bracket(&self, gap: Gap) -> (Lexeme, usize) {
        let rest = self.rest();
        if let Some((pair, length)) = tag::read(rest) {
            return (Lexeme::Tag(pair), length);
        }
        if gap >= Gap::LineEnd {
            let broken = tag::broken(rest);
            let (pair, is_quoted) = (tag::mend(broken), broken.contains(is_quote));
            let is_tag = if self.in_movetext && gap < Gap::BlankLine {
                pair.is_some() && is_quoted
            } else {
                pair.is_some() || is_quoted && !broken.contains('{')
            };
            if is_tag {
                return (Lexeme::BrokenTag(pair), broken.len());
            }
        }
        let inside = rest[1..].split(['[', ']', '{', '}']).next().unwrap_or_default();
        if !rest[1 + inside.len()..].starts_with(']') {
            return (Lexeme::Unknown, 1);
        }
        let length = inside.len() + 2;
        let stray = || Lexeme::Stray(PgnFault::Text(excerpt(&rest[..length])));
        (word::glyph(inside.trim()).map_or_else(stray, Lexeme::Glyph), length)
    }

    fn rest(&self) -> &str {
        &self.buffer[self.at..]
    }

    /// Discards the rest of this line and moves to the next. Returns `None` if there is none.
    fn next_line(&mut self) -> Option<()> {
        self.at = self.buffer.len();
        while !self.is_line_whole {
            self.top_up();
            self.at = self.buffer.len();
        }
        if self.is_last_line {
            return None;
        }
        (self.line, self.is_line_whole) = (self.text.line(), false);
        self.decoding = Decoding::default();
        self.top_up();
        Some(())
    }

    /// Reads more of the current line into the buffer. The buffer is bounded, because a whole file
    /// may be a single line.
    fn top_up(&mut self) {
        if self.is_line_whole || self.rest().len() > MAX_GAME + 1 {
            return;
        }
        self.buffer.drain(..self.at);
        self.at = 0;
        while !self.is_line_whole && self.buffer.len() < 2 * MAX_GAME {
            match self.text.read_part(&mut self.buffer) {
                Ok(Some(part)) => {
                    (self.is_line_whole, self.decoding) =
                        (part.is_last, self.decoding | part.decoding);
                }
                end => {
                    (self.error, self.is_line_whole, self.is_last_line) = (end.err(), true, true)
                }
            }
        }
    }
}
