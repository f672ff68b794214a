//! From lines to lexemes.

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

/// A lexeme as it stands in the file.
pub(super) struct Located {
    pub lexeme: Lexeme,
    /// Its text; empty for a comment.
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

    /// Reads its words again in the legacy encoding of `text`.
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

    /// What it counts for towards [`MAX_GAME`].
    pub fn size(&self) -> usize {
        self.comment().map_or(self.source.len(), |text| text.len() + 2)
    }
}

pub(super) struct Lexer<'a> {
    pub text: Text<'a>,
    /// Why the text ended early, if it did.
    pub error: Option<TextError>,
    /// From `at` on: the rest of the line, or more of it than a game may have.
    buffer: String,
    at: usize,
    is_line_whole: bool,
    is_last_line: bool,
    line: u64,
    /// That of the line.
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

    /// Whether the next lexeme has yet to be written into a pipe.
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

    /// Goes to the next lexeme, if there is one.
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

    /// A line may hold the end of one game and the start of the next, so only what is not ASCII
    /// depends on how the line was decoded.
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
            // All lines of a comment have one encoding.
            match (decoding.is_legacy, own.is_legacy) {
                (false, true) => text = self.text.as_legacy(&text),
                (true, false) => part = self.text.as_legacy(&part).into(),
                _ => {}
            }
            decoding = decoding | own;
            // A space that does not break is part of the text.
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
            // A forgotten brace must not swallow the next game.
            if tag::begins_with_usual_tag(self.rest().trim_ascii_start()) {
                self.gap = Gap::BlankLine;
                break false;
            }
        };
        (if is_closed { Lexeme::Comment(text) } else { Lexeme::OpenComment(text) }, decoding)
    }

    /// A tag, what was meant as one, or something else in square brackets.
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

    /// Leaves the rest of this line, and goes to the next if there is one.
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

    /// A whole file may be one line, so a line is held only in part.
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
