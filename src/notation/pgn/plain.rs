//! Recognises the lexemes that are written just as the standard says, which nearly all are. Each
//! function declines whatever else it meets, and leaves it to the general rules in `tag` and `word`.
//! Where it does not decline, it gives the same lexeme as they do.

use super::glyph::Glyph;
use super::lexeme::Lexeme;
use super::scan::{self, Bytes, between, equal, line_ends, window};
use super::tag::{TagForm, UsualTag};
use crate::notation::san::{self, Pattern};
use crate::types::Color;

/// The bytes from the start of a word on.
pub(super) type Word = [u8; 16];

#[inline(always)]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// `[Name "value"]` at the end of a line, without an escape or an inner quotation mark. Returns the
/// offset of its end too.
#[inline(always)]
pub(super) fn tag(text: &[u8], at: usize) -> Option<(TagForm, usize)> {
    let [b'[', name @ ..] = window::<{ scan::WIDTH + 1 }>(text, at)? else { return None };
    let letters = between(scan::load(name) | Bytes::splat(0x20), b'a', b'z');
    let length = letters.to_bitmask().trailing_ones() as usize;
    if length == 0 || name.get(length..length + 2)? != b" \"" {
        return None;
    }
    let close = scan::find(
        text,
        at + length + 3,
        #[inline(always)]
        |it| equal(it, b'"') | equal(it, b'\\') | line_ends(it),
    )?;
    let [b'"', b']', b'\n' | b'\r'] = window(text, close)? else { return None };
    let packed = u64::from_le_bytes(*name.first_chunk()?);
    let usual = UsualTag::of_packed(packed, length)?;
    Some((TagForm { usual, plain_name: length as u8, initial: name[0] }, close + 2))
}

/// The offset of the closing brace of a comment that opens at `at`, if it is on the same line.
#[inline(always)]
pub(super) fn comment(text: &[u8], at: usize) -> Option<usize> {
    let end = scan::find(
        text,
        at + 1,
        #[inline(always)]
        |it| equal(it, b'}') | line_ends(it),
    )?;
    (text[end] == b'}').then_some(end)
}

/// A move number, a move, a glyph such as `?!` or a result, and its length.
#[inline(always)]
pub(super) fn word(word: &Word) -> Option<(Lexeme, usize)> {
    match word[0] {
        b'A'.. => san(word).map(|(pattern, length)| (Lexeme::Move(Some(pattern)), length)),
        b'0'.. if let Some(length) = result(word) => Some((Lexeme::Result, length)),
        b'1'..=b'9' => {
            number(word).map(|(number, side, length)| (Lexeme::Number(number, Some(side)), length))
        }
        _ => marks(word).map(|(glyph, length)| (Lexeme::Glyph(glyph), length)),
    }
}

/// `1-0`, `0-1` or `1/2-1/2` at the end of a line.
#[inline(always)]
fn result(word: &Word) -> Option<usize> {
    match word {
        [b'1', b'-', b'0', b'\n' | b'\r', ..] | [b'0', b'-', b'1', b'\n' | b'\r', ..] => Some(3),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', b'\n' | b'\r', ..] => Some(7),
        _ => None,
    }
}

/// `12.` or `12...`, before a move or at the end of a line. The first byte must be from `1` to `9`.
#[inline(always)]
pub(super) fn number(word: &Word) -> Option<(u32, Color, usize)> {
    let bytes = u64::from_le_bytes(*word.first_chunk()?);
    let digit = |at: usize| u32::from(word[at].wrapping_sub(b'0'));
    let (number, digits) = match (digit(1), digit(2)) {
        (10.., _) => (digit(0), 1),
        (second, 10..) => (10 * digit(0) + second, 2),
        (second, third) => (100 * digit(0) + 10 * second + third, 3),
    };
    let (side, length) = match (bytes >> (8 * digits)).to_le_bytes() {
        [b'.', b'.', b'.', ..] => (Color::Black, digits + 3),
        [b'.', ..] => (Color::White, digits + 1),
        _ => return None,
    };
    let next = if word[length] == b' ' { word[length + 1] } else { word[length] };
    (next.is_ascii_alphabetic() || is_line_end(next)).then_some((number, side, length))
}

/// A move. The first byte must not be zero.
#[inline(always)]
pub(super) fn san(word: &Word) -> Option<(Pattern, usize)> {
    const ENDS: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'!' | 1 << b'?' | 1 << b')';
    let length = scan::word_length(word);
    let pattern = san::read_packed(u64::from_le_bytes(*word.first_chunk()?), length)?;
    let after = word[length & 7];
    (after < 64 && ENDS >> after & 1 != 0).then_some((pattern, length))
}

/// One or two of `!` and `?`.
#[inline(always)]
pub(super) fn marks(word: &Word) -> Option<(Glyph, usize)> {
    let length = word[..3].iter().position(|it| !matches!(it, b'!' | b'?'))?;
    Some((Glyph::from_suffix(&word[..length])?, length))
}
