//! The part of the text that the lexer holds, and the lexemes that point into it.

use super::fault::MAX_GAME;
use super::lexeme::{Lexeme, Located, Span};
use super::tag;
use crate::notation::text::{Decoding, Text, TextError};
use std::ops::Range;

/// The text is compacted only when it has grown by at least this many bytes.
const SLACK: usize = 16 * 1024;

pub(super) struct Buffer<'a> {
    pub input: Text<'a>,
    /// Why the input ended early, if it did.
    pub error: Option<TextError>,
    /// The text of `lexemes`, and from `at` on the text that has not been lexed.
    pub text: String,
    /// The lexemes of the current game, and any that were read ahead to find its end.
    pub lexemes: Vec<Located>,
    pub at: usize,
    /// A lexeme that starts before this offset has the rest of its line in `text`. Of a very long
    /// line it has only a part, which is longer than any game may be.
    pub ready: usize,
    /// The line of the text at `at`.
    pub line: u64,
    /// How the text at `at` was decoded. It is the same up to the end of `text`.
    pub decoding: Decoding,
    /// The end of the line that [`Self::line_from`] found last. A whole file may be a single line,
    /// so the end must not be sought again for each word.
    line_end: usize,
    is_line_whole: bool,
    is_exhausted: bool,
    compacted_length: usize,
    spare: String,
}

impl<'a> Buffer<'a> {
    pub fn new(input: Text<'a>) -> Self {
        Self {
            input,
            error: None,
            text: String::new(),
            lexemes: Vec::with_capacity(256),
            at: 0,
            ready: 0,
            line: 1,
            decoding: Decoding::default(),
            line_end: 0,
            is_line_whole: true,
            is_exhausted: false,
            compacted_length: 0,
            spare: String::new(),
        }
    }

    /// The rest of the line from the offset `start`, which never decreases between calls.
    pub fn line_from(&mut self, start: usize) -> &str {
        if self.line_end <= start {
            let rest = &self.text.as_bytes()[start..];
            self.line_end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        }
        &self.text[start..self.line_end]
    }

    /// Counts the line that ends at the offset `end`, and returns the start of the next.
    #[inline(always)]
    pub fn pass_line_end(&mut self, end: usize) -> usize {
        self.line += 1;
        end + 1 + usize::from(self.text.as_bytes()[end..].starts_with(b"\r\n"))
    }

    /// How the text in `range` was decoded. ASCII text does not inherit its line's decoding, because
    /// one line may hold the end of one game and the start of another.
    #[inline(always)]
    pub fn decoding_of(&self, range: Range<usize>) -> Decoding {
        let is_plain = self.decoding == Decoding::default() || self.text[range].is_ascii();
        if is_plain { Decoding::default() } else { self.decoding }
    }

    /// Reads more text, when every line in the buffer has been counted. Offsets may change, but the
    /// text from `at` on stays. Returns false at the end of the input.
    #[cold]
    pub fn refill(&mut self) -> bool {
        if self.text.len() > 2 * self.compacted_length + SLACK {
            self.rebuild(0..0);
        }
        if self.is_line_whole {
            self.decoding = Decoding::default();
        }
        let length = self.text.len();
        while !self.is_exhausted {
            match self.input.read_lines(&mut self.text, self.line) {
                Ok(Some(part)) => {
                    self.is_line_whole = part.is_last;
                    self.decoding = self.decoding | part.decoding;
                }
                end => {
                    (self.error, self.is_line_whole, self.is_exhausted) = (end.err(), true, true)
                }
            }
            if self.is_line_whole || self.text.len() - self.at > 2 * MAX_GAME {
                break;
            }
        }
        self.mark_ready();
        self.text.len() > length
    }

    fn mark_ready(&mut self) {
        let reserve = if self.is_line_whole { 0 } else { MAX_GAME + 1 };
        (self.ready, self.line_end) = (self.text.len().saturating_sub(reserve), 0);
    }

    /// Decodes `range`, which is not yet part of a lexeme, again in the file's legacy encoding.
    /// Returns its new end.
    pub fn make_text_legacy(&mut self, range: Range<usize>) -> usize {
        let legacy = self.input.as_legacy(&self.text[range.clone()]);
        if !legacy.is_ascii() {
            self.text.replace_range(range.clone(), &legacy);
            self.mark_ready();
        }
        range.start + legacy.len()
    }

    /// Decodes the lexemes with these `indices` again in the file's legacy encoding. This is for
    /// text that is valid UTF-8 only by chance, in a game that is otherwise not UTF-8.
    pub fn make_lexemes_legacy(&mut self, indices: Range<usize>) {
        let has_words = |it| words(it, &self.text).is_some();
        if self.lexemes[indices.clone()].iter().any(has_words) {
            self.rebuild(indices);
            self.mark_ready();
        }
    }

    /// Drops the text that no lexeme needs. The lexemes in `legacy` are decoded again.
    fn rebuild(&mut self, legacy: Range<usize>) {
        let mut kept = std::mem::take(&mut self.spare);
        kept.clear();
        for (index, located) in self.lexemes.iter_mut().enumerate() {
            let (start, mut rest) = (kept.len(), located.span.range());
            if legacy.contains(&index)
                && let Some(words) = words(located, &self.text)
            {
                kept += &self.text[rest.start..words.start];
                // A malformed tag's value may touch its name, and must not become a part of it.
                kept.extend((located.is_tag() && kept.ends_with(tag::is_in_name)).then_some(' '));
                rest.start = words.end;
                kept += &self.input.as_legacy(&self.text[words]);
            }
            kept += &self.text[rest];
            located.span = Span::new(start..kept.len());
        }
        let at = std::mem::replace(&mut self.at, kept.len());
        kept += &self.text[at..];
        self.compacted_length = kept.len();
        self.spare = std::mem::replace(&mut self.text, kept);
    }
}

/// Where a lexeme has free text that was read as UTF-8 and is not ASCII.
fn words(located: &Located, text: &str) -> Option<Range<usize>> {
    let source = &text[located.span.range()];
    let words = match located.lexeme {
        _ if located.decoding.is_legacy || source.is_ascii() => return None,
        Lexeme::Comment | Lexeme::OpenComment | Lexeme::Unknown => source,
        _ => located.pair(text)?.1,
    };
    let start = words.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + words.len())
}
