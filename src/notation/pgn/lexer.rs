//! From characters to tokens.

use super::{Fault, Glyph, MAX_TOKEN, result_named};
use crate::notation::text::{Text, TextError};
use crate::notation::{excerpt, untypeset};
use crate::types::Color;
use std::collections::VecDeque;

const NOVELTY: Glyph = Glyph(146);

#[derive(PartialEq, Debug)]
pub(super) enum Token {
    Tag(String, String),
    BadTag(Fault),
    Comment(String),
    /// A move number, and the side that its dots announce.
    Number(u32, Color),
    Move(String),
    NullMove,
    Glyph(Glyph),
    Open,
    Close,
    Result(&'static str),
    Bad(Fault),
}

/// A token and where it begins.
pub(super) struct Located {
    pub token: Token,
    pub line: u64,
    pub starts_line: bool,
}

pub(super) struct Lexer<'a> {
    pub text: Text<'a>,
    /// Why the text ended early, if it did.
    pub error: Option<TextError>,
    ahead: VecDeque<char>,
    line: u64,
    starts_line: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, error: None, ahead: VecDeque::new(), line: 1, starts_line: true }
    }

    pub fn next_token(&mut self) -> Option<Located> {
        loop {
            let (line, starts_line) = (self.line, self.starts_line);
            let token = match self.peek(0)? {
                '%' | '#' if starts_line => self.take_until(|_, it| it == '\n').and(None),
                ';' | '{' => self.comment(),
                '[' => Some(self.tag()),
                '(' => self.advance().and(Some(Token::Open)),
                ')' => self.advance().and(Some(Token::Close)),
                '*' => self.advance().and(Some(Token::Result("*"))),
                '}' | ']' => self.advance().map(|it| Token::Bad(Fault::NothingToClose(it))),
                '!' | '?' => self.take_until(|_, it| !matches!(it, '!' | '?')).and_then(glyph),
                other if is_separator(other) => self.advance().and(None),
                _ => self.word(),
            };
            if let Some(token) = token {
                return Some(Located { token, line, starts_line });
            }
        }
    }

    /// The comment that is next on this same line, if there is one. Looking further would hold a game
    /// back until the next one arrives.
    pub fn closing_comment(&mut self) -> Option<Located> {
        loop {
            let (line, starts_line) = (self.line, self.starts_line);
            let token = match self.peek(0)? {
                ' ' | '\t' => self.advance().and(None),
                ';' | '{' => self.comment(),
                '(' => self.remark(),
                _ => return None,
            };
            if let Some(token) = token {
                return Some(Located { token, line, starts_line });
            }
        }
    }

    /// No variation can follow a result, so the parentheses in `1-0 (time)` hold a comment.
    fn remark(&mut self) -> Option<Token> {
        let text = self.take_until(|_, it| matches!(it, ')' | '\n'));
        if self.is_at(")") {
            self.advance();
        }
        comment(text)
    }

    /// An empty comment is no token.
    fn comment(&mut self) -> Option<Token> {
        if self.is_at(";") {
            return comment(self.take_until(|_, it| it == '\n'));
        }
        // A forgotten brace must not swallow the next game.
        let text = self.take_until(|lexer, it| it == '}' || (it == '\n' && lexer.is_before_tag()));
        if self.peek(0) != Some('}') {
            return Some(Token::Bad(Fault::OpenComment));
        }
        self.advance();
        comment(text)
    }

    fn is_before_tag(&mut self) -> bool {
        const USUAL: [&str; 9] =
            ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp"];
        self.is_at("\n[") && USUAL.iter().any(|name| self.is_at(&format!("\n[{name} \"")))
    }

    fn tag(&mut self) -> Token {
        // A value may hold brackets and, against the standard, bare quotation marks.
        let (mut after_quote, mut escaped) = (false, false);
        let text = self.take_until(|_, it| {
            let is_end = it == '\n' || (it == ']' && after_quote);
            if !it.is_whitespace() {
                after_quote = untypeset(it) == '"' && !escaped;
            }
            escaped = it == '\\' && !escaped;
            is_end
        });
        let is_closed = self.peek(0) == Some(']') && self.advance().is_some();
        let Some(text) = text else { return Token::BadTag(Fault::LongToken) };
        // The quotation mark after a path that ends in a backslash was not meant to be escaped.
        let inside = if is_closed { Some(&text[1..]) } else { text[1..].trim().strip_suffix(']') };
        inside.and_then(split_tag).unwrap_or(Token::BadTag(Fault::Tag))
    }

    fn word(&mut self) -> Option<Token> {
        if self.is_at("e.p.") {
            self.ahead.drain(..4);
            return None;
        }
        let ends_word = |lexer: &mut Self, it: char| {
            is_separator(it) || "{}[]();!?*$".contains(it) || lexer.is_at("e.p.")
        };
        let Some(word) = self.take_until(ends_word) else {
            return Some(Token::Bad(Fault::LongToken));
        };
        let word: String = word.chars().map(untypeset).collect();
        if let Some(number) = word.strip_prefix('$') {
            let bad = |_| Token::Bad(Fault::Glyph(excerpt(&word)));
            return Some(number.parse().map(Glyph).map_or_else(bad, Token::Glyph));
        }
        match word.as_str() {
            "+" | "++" | "#" | "ep" => None,
            "N" => Some(Token::Glyph(NOVELTY)),
            "--" | "Z0" | "0000" | "@@@@" => Some(Token::NullMove),
            _ => (result_named(&word).map(Token::Result))
                .or_else(|| Glyph::from_symbol(&word).map(Token::Glyph))
                .or_else(|| Some(Token::Number(word.parse().ok()?, self.announced_side())))
                .or_else(|| Some(Token::Move(self.put_back_glyph(word)))),
        }
    }

    /// The side whose move follows the number just read: Black's has an ellipsis.
    fn announced_side(&mut self) -> Color {
        let has_ellipsis = ["..", "…", ". ..", ". …", " ..", " …"].iter().any(|it| self.is_at(it));
        if has_ellipsis { Color::Black } else { Color::White }
    }

    /// A move without the sign that touches it, as in `Nf3±`. The sign is read next.
    fn put_back_glyph(&mut self, mut word: String) -> String {
        let is_glyph = |&at: &usize| Glyph::from_symbol(&word[at..]).is_some();
        if let Some(at) = word.char_indices().map(|(at, _)| at).skip(2).find(is_glyph) {
            word.split_off(at).chars().rev().for_each(|it| self.ahead.push_front(it));
        }
        word
    }

    /// Takes the next character, and all up to one that `is_end`. Too many are skipped, as `None`.
    fn take_until(&mut self, mut is_end: impl FnMut(&mut Self, char) -> bool) -> Option<String> {
        let mut text = String::from_iter(self.advance());
        while let Some(next) = self.peek(0).filter(|&next| !is_end(self, next)) {
            self.advance();
            if text.len() <= MAX_TOKEN {
                text.push(next);
            }
        }
        (text.len() <= MAX_TOKEN).then_some(text)
    }

    fn is_at(&mut self, expected: &str) -> bool {
        expected.chars().enumerate().all(|(offset, it)| self.peek(offset) == Some(it))
    }

    fn peek(&mut self, offset: usize) -> Option<char> {
        while self.ahead.len() <= offset {
            let next = self.text.next_char().map_err(|error| self.error = Some(error));
            self.ahead.push_back(next.ok()??);
        }
        Some(self.ahead[offset])
    }

    fn advance(&mut self) -> Option<char> {
        let character = self.peek(0)?;
        self.ahead.pop_front();
        self.line += u64::from(character == '\n');
        self.starts_line = character == '\n' || (self.starts_line && character.is_whitespace());
        Some(character)
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(untypeset(character), '.' | ',')
}

/// The token for a comment's text, which begins with its opening mark.
fn comment(text: Option<String>) -> Option<Token> {
    let Some(text) = text else { return Some(Token::Bad(Fault::LongToken)) };
    let words: Vec<&str> = text[1..].split_whitespace().collect();
    (!words.is_empty()).then(|| Token::Comment(words.join(" ")))
}

/// Three marks or more say no more than the first two.
fn glyph(marks: String) -> Option<Token> {
    Glyph::from_symbol(&marks[..marks.len().min(2)]).map(Token::Glyph)
}

fn split_tag(inside: &str) -> Option<Token> {
    let is_quote = |it| untypeset(it) == '"';
    let (name, value) = inside.trim().strip_suffix(is_quote)?.split_once(is_quote)?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || "_+#=:-.".contains(it)) {
        return None;
    }
    let mut rest = value.chars().peekable();
    let unescaped = std::iter::from_fn(|| match rest.next()? {
        '\\' => Some(rest.next_if(|&it| it == '\\' || is_quote(it)).unwrap_or('\\')),
        other => Some(other),
    });
    Some(Token::Tag(name.to_owned(), unescaped.collect()))
}
