//! The PGN lexer: cuts text into lexemes.

use super::buffer::Buffer;
use super::fault::MAX_GAME;
use super::lexeme::{Gap, Lexeme, Located, Span};
use super::tag::{self, TagForm};
use super::{plain, run, scan, skim, word};
use crate::notation::is_quote;
use crate::notation::text::{Decoding, Text};

pub(super) struct Lexer<'a> {
    pub buffer: Buffer<'a>,
    gap: Gap,
    in_movetext: bool,
    /// The offset at which [`Self::skim`] last stopped. The text up to there has to be lexed.
    skimmed_to: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { buffer: Buffer::new(text), gap: Gap::LineEnd, in_movetext: false, skimmed_to: 0 }
    }

    /// Whether the input is a pipe that has paused, so that the next lexeme has not arrived yet.
    pub fn is_paused(&self) -> bool {
        let Buffer { input, text, at, .. } = &self.buffer;
        input.is_paused() && text[*at..].trim_start().is_empty()
    }

    /// Adds the next lexeme to the buffer's list. Returns `None` at the end of the text.
    pub fn next(&mut self) -> Option<()> {
        let first = self.skip_space()?;
        let (line, gap) = (self.buffer.line, std::mem::replace(&mut self.gap, Gap::None));
        // Lines that start with `%` or `#` are notes for people or other programs.
        if matches!(first, b'{' | b';') || matches!(first, b'%' | b'#') && gap >= Gap::LineEnd {
            let (lexeme, span, decoding) = self.comment(first);
            self.buffer.lexemes.push(Located { lexeme, span, line, gap, decoding });
            return Some(());
        }
        let start = self.buffer.at;
        let (lexeme, end) = self.classify(first, gap);
        let (span, decoding) = (Span::new(start..end), self.buffer.decoding_of(start..end));
        let next = Located { lexeme, span, line, gap, decoding };
        self.buffer.at = end;
        self.in_movetext = next.is_move()
            || self.in_movetext && !next.is_tag() && !matches!(lexeme, Lexeme::Result);
        self.buffer.lexemes.push(next);
        Some(())
    }

    /// Adds the plain tags that follow to the buffer's list, for as long as `take` takes them.
    pub fn read_plain_tags(&mut self, take: impl FnMut(TagForm, usize) -> bool) {
        if self.buffer.decoding == Decoding::default() {
            scan::vectorized(
                #[inline(always)]
                || run::tags(&mut self.buffer, take),
            );
        }
    }

    /// Adds the plain movetext that follows to the buffer's list. Returns its size.
    pub fn read_plain_movetext(&mut self) -> usize {
        if !self.is_among_moves() || self.buffer.decoding != Decoding::default() {
            return 0;
        }
        scan::vectorized(
            #[inline(always)]
            || run::movetext(&mut self.buffer),
        )
    }

    /// Passes over the movetext that follows, as far as it has no bearing on where the game ends.
    pub fn skim(&mut self) {
        if self.is_among_moves() && self.buffer.at > self.skimmed_to {
            self.skimmed_to = scan::vectorized(
                #[inline(always)]
                || skim::skim(&mut self.buffer),
            );
        }
    }

    fn is_among_moves(&self) -> bool {
        self.in_movetext && self.gap == Gap::None
    }

    /// Skips white space, and returns the first byte of the next lexeme, if there is one.
    #[inline(always)]
    fn skip_space(&mut self) -> Option<u8> {
        let buffer = &mut self.buffer;
        loop {
            if buffer.at >= buffer.ready {
                buffer.refill();
                self.skimmed_to = 0;
            }
            match *buffer.text.as_bytes().get(buffer.at)? {
                first @ b'!'..0x80 => return Some(first),
                b'\n' | b'\r' => {
                    buffer.at = buffer.pass_line_end(buffer.at);
                    self.gap = if self.gap >= Gap::LineEnd { Gap::BlankLine } else { Gap::LineEnd };
                }
                first => match buffer.text[buffer.at..].chars().next() {
                    Some(space) if space.is_whitespace() => {
                        buffer.at += space.len_utf8();
                        self.gap = self.gap.max(Gap::Space);
                    }
                    _ => return Some(first),
                },
            }
        }
    }

    /// The lexeme that starts with the byte `first` and is no comment, and the offset of its end.
    #[inline(always)]
    fn classify(&mut self, first: u8, gap: Gap) -> (Lexeme, usize) {
        let (text, at) = (self.buffer.text.as_bytes(), self.buffer.at);
        let (lexeme, length) = match first {
            b'[' if let Some((form, end)) = plain::tag(text, at) => (Lexeme::Tag(form), end - at),
            b'[' => bracket(self.buffer.line_from(at), gap, self.in_movetext),
            b'(' => (Lexeme::Open, 1),
            b')' => (Lexeme::Close, 1),
            b'*' => (Lexeme::Result, 1),
            b'}' | b']' => (Lexeme::Stray, 1),
            _ if let Some(found) = plain::word(&scan::padded(text, at)) => found,
            _ => match self.buffer.line_from(at) {
                line if gap >= Gap::LineEnd && tag::lacks_bracket(line) => {
                    (Lexeme::BrokenTag(tag::mend(line).map(TagForm::of)), line.len())
                }
                line => word::read(line),
            },
        };
        (lexeme, at + length)
    }

    /// Reads the comment that starts with the byte `first`.
    #[inline(never)]
    fn comment(&mut self, first: u8) -> (Lexeme, Span, Decoding) {
        let buffer = &mut self.buffer;
        let plain = (first == b'{').then(|| plain::comment(buffer.text.as_bytes(), buffer.at));
        buffer.at += usize::from(matches!(first, b'{' | b';'));
        let (end, next) = match plain {
            Some(Some(close)) => (close, close + 1),
            Some(None) => return self.long_comment(),
            None => {
                let end = buffer.at + buffer.line_from(buffer.at).len();
                (end, end)
            }
        };
        let range = std::mem::replace(&mut buffer.at, next)..end;
        (Lexeme::Comment, Span::new(range.clone()), buffer.decoding_of(range))
    }

    /// Reads the rest of a comment in braces that may run over several lines.
    fn long_comment(&mut self) -> (Lexeme, Span, Decoding) {
        let buffer = &mut self.buffer;
        let (mut length, mut decoding) = (0, Decoding::default());
        let is_closed = loop {
            let from = buffer.at + length;
            let rest = &buffer.text.as_bytes()[from..];
            let found = memchr::memchr3(b'}', b'\n', b'\r', rest);
            let (mut end, stop) = (from + found.unwrap_or(rest.len()), found.map(|at| rest[at]));
            let own = buffer.decoding_of(from..end);
            // If any line of a comment is in the legacy encoding, decode all its lines that way.
            match (decoding.is_legacy, own.is_legacy) {
                (false, true) => end = buffer.make_text_legacy(buffer.at..from) + (end - from),
                (true, false) => end = buffer.make_text_legacy(from..end),
                _ => {}
            }
            (length, decoding) = (end - buffer.at, decoding | own);
            if stop.is_none_or(|it| it == b'}') || length > MAX_GAME {
                break stop == Some(b'}');
            }
            length = buffer.pass_line_end(end) - buffer.at;
            if buffer.at + length == buffer.text.len() {
                self.skimmed_to = 0;
                if !buffer.refill() {
                    break false;
                }
            }
            // End an unclosed comment at the next standard tag, so that it does not swallow the
            // next game.
            if tag::begins_with_usual_tag(buffer.line_from(buffer.at + length).trim_ascii_start()) {
                self.gap = Gap::BlankLine;
                break false;
            }
        };
        let span = Span::new(buffer.at..buffer.at + length);
        buffer.at += length + usize::from(is_closed);
        (if is_closed { Lexeme::Comment } else { Lexeme::OpenComment }, span, decoding)
    }
}

/// Reads what starts with `[`: a tag, a malformed tag, a glyph in brackets, or stray text.
fn bracket(line: &str, gap: Gap, in_movetext: bool) -> (Lexeme, usize) {
    if let Some((pair, length)) = tag::read(line) {
        return (Lexeme::Tag(TagForm::of(pair)), length);
    }
    if gap >= Gap::LineEnd {
        let broken = tag::broken(line);
        let (pair, is_quoted) = (tag::mend(broken), broken.contains(is_quote));
        let is_tag = if in_movetext && gap < Gap::BlankLine {
            pair.is_some() && is_quoted
        } else {
            pair.is_some() || is_quoted && !broken.contains('{')
        };
        if is_tag {
            return (Lexeme::BrokenTag(pair.map(TagForm::of)), broken.len());
        }
    }
    let inside = line[1..].split(['[', ']', '{', '}']).next().unwrap_or_default();
    if !line[1 + inside.len()..].starts_with(']') {
        return (Lexeme::Unknown, 1);
    }
    (word::glyph(inside.trim()).map_or(Lexeme::Stray, Lexeme::Glyph), inside.len() + 2)
}
