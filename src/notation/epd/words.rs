//! Cutting a line of EPD into words, for test suites and perft suites alike.

use crate::notation::{is_quote, untypeset};
use std::borrow::Cow;

/// The error for a quoted string that is not closed before the end of its line.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a quotation mark is not closed")]
pub struct OpenQuote;

/// One word of a line.
pub(crate) enum EpdWord<'a> {
    Semicolon,
    Bare(Cow<'a, str>),
    /// A string, without its quotation marks and escapes.
    Quoted(String),
}

impl EpdWord<'_> {
    pub fn text(&self) -> &str {
        match self {
            Self::Semicolon => ";",
            Self::Bare(text) => text,
            Self::Quoted(text) => text,
        }
    }
}

/// The words of `line`. They are lexed lazily, so a caller that stops at a `#` comment gets no
/// error from the text after it.
pub(crate) fn words(mut line: &str) -> impl Iterator<Item = Result<EpdWord<'_>, OpenQuote>> {
    std::iter::from_fn(move || {
        let rest = std::mem::take(&mut line).trim_start();
        let word;
        (word, line) = if let Some(after) = rest.strip_prefix(';') {
            (EpdWord::Semicolon, after)
        } else if let Some(inside) = rest.strip_prefix(is_quote) {
            let Some((text, after)) = read_quoted(inside) else { return Some(Err(OpenQuote)) };
            (EpdWord::Quoted(text), after)
        } else if rest.is_empty() {
            return None;
        } else {
            read_bare(rest)
        };
        Some(Ok(word))
    })
}

/// Reads a word without quotation marks, and returns it with the text after it.
fn read_bare(text: &str) -> (EpdWord<'_>, &str) {
    let is_plain = |byte: u8| (b'#'..0x80).contains(&byte) & (byte != b';');
    let plain = text.bytes().position(|byte| !is_plain(byte)).unwrap_or(text.len());
    let ends_word = |it: char| it.is_whitespace() || it == ';' || is_quote(it);
    let len = text[plain..].find(ends_word).map_or(text.len(), |rest| plain + rest);
    let (word, after) = text.split_at(len);
    let word = if len == plain { word.into() } else { word.chars().map(untypeset).collect() };
    (EpdWord::Bare(word), after)
}

/// Writes `text` as one word. It is put in quotation marks if `is_text` is true, or if it could not
/// be read back without them.
pub(super) fn write(text: &str, is_text: bool) -> String {
    let is_plain = |it: char| it.is_ascii_graphic() && !matches!(it, ';' | '"');
    if !is_text && !matches!(text, "" | "#") && text.chars().all(is_plain) {
        return text.to_owned();
    }
    let escape = |it: char| (it == '\\' || is_quote(it)).then_some('\\').into_iter().chain([it]);
    format!("\"{}\"", text.chars().flat_map(escape).collect::<String>())
}

/// Reads a quoted string, and returns it with the text after its closing mark. Pairs of unescaped
/// quotation marks inside the string are accepted, because people write them.
fn read_quoted(inside: &str) -> Option<(String, &str)> {
    let (mut text, mut rest, mut depth) = (String::new(), inside.chars(), 0);
    loop {
        let character = rest.next()?;
        let after = rest.as_str();
        if character == '\\' {
            // In `"C:\tests\"` the last backslash belongs to the path, and does not escape the
            // quotation mark.
            let is_path = || matches!(after.trim_end(), "\"" | "\";");
            let is_escape = after.starts_with(|it| it == '\\' || is_quote(it)) && !is_path();
            text.push(if is_escape { rest.next()? } else { '\\' });
            continue;
        }
        if is_quote(character) {
            if text.ends_with([' ', '(', '[']) && after.starts_with(char::is_alphanumeric) {
                depth += 1;
            } else if depth > 0 {
                depth -= 1;
            } else {
                return Some((text, after));
            }
        }
        text.push(character);
    }
}
