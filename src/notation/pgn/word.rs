//! Classifies a bare word as a move, a number, a glyph or a result.

use super::glyph::Glyph;
use super::language::{is_move_in_any, is_promotion_letter};
use super::lexeme::Lexeme;
use super::result::WrittenResult;
use crate::notation::san::unfigure;
use crate::notation::untypeset;
use crate::types::Color;
use std::borrow::Cow;

/// The greatest length in bytes of a move, a move number, a glyph or a result.
const LONGEST: usize = 40;

/// The lexeme with which `text` begins, and its length.
pub(super) fn read(text: &str) -> (Lexeme, usize) {
    let start = &text[..text.floor_char_boundary(LONGEST)];
    if let Some(length) = result_length(start) {
        return (Lexeme::Result, length);
    }
    let filler = run(text, is_punctuation);
    if filler > 0 || text.starts_with("e.p.") {
        return (Lexeme::Filler, if filler > 0 { filler } else { "e.p.".len() });
    }
    let marks = run(text, |it| matches!(it, '!' | '?'));
    // Of three or more `!` and `?` marks, only the first two count.
    if let Some(glyph) = Glyph::from_symbol(&text[..marks.min(2)]) {
        return (Lexeme::Glyph(glyph), marks);
    }
    let is_spaced = |sign: &&str| {
        text.strip_prefix(*sign).is_some_and(|rest| rest.chars().next().is_none_or(is_delimiter))
    };
    if let Some(sign) = ["+ -", "- +", "+ =", "= +"].into_iter().find(is_spaced)
        && let Some(glyph) = Glyph::from_symbol(&sign.replace(' ', ""))
    {
        return (Lexeme::Glyph(glyph), sign.len());
    }
    let length = word_length(text);
    if length > LONGEST {
        return (Lexeme::Unknown, length);
    }
    let word = &text[..length];
    if let Some(number) = word.strip_prefix('$') {
        return (number.parse().map(Glyph).map_or(Lexeme::Stray, Lexeme::Glyph), length);
    }
    match &*plain(word) {
        "+" | "++" | "#" | "ep" | "†" | "‡" => (Lexeme::Filler, length),
        "--" | "<>" | "Z0" | "0000" | "@@@@" => (Lexeme::NullMove, length),
        "00" | "000" => (Lexeme::Move(None), length),
        _ => (glyph(word).map(|glyph| (Lexeme::Glyph(glyph), length)))
            .or_else(|| number(text, word))
            .or_else(|| Some((Lexeme::Move(None), move_length(start, word)?)))
            .or_else(|| leading_glyph(word))
            .unwrap_or((Lexeme::Unknown, length)),
    }
}

/// The glyph that `sign` stands for.
pub(super) fn glyph(sign: &str) -> Option<Glyph> {
    let number = || sign.strip_prefix('$')?.parse().ok().map(Glyph);
    Glyph::from_symbol(&plain(sign)).or_else(number)
}

/// The length of the result at the start of `text`, if there is one. It may be one word, or three
/// as in `1 - 0`.
fn result_length(text: &str) -> Option<usize> {
    if !text.starts_with(|it| "01½.+-=".contains(untypeset(it))) {
        return None;
    }
    let end_of_word = |from: usize| from + run(&text[from..], |it| !is_delimiter(it));
    let end_of_next = |from: usize| end_of_word(from + run(&text[from..], |it| it == ' '));
    let first = end_of_word(0);
    let second = end_of_next(first);
    let is_spaced = matches!(plain(&text[first..second]).trim(), "-" | ":");
    let ends = is_spaced.then(|| end_of_next(second)).into_iter().chain([first]);
    ends.map(|end| text[..end].trim_end_matches(['.', ',', ' '])).find_map(|result| {
        let has_other_sense = matches!(&*plain(result), "0-0" | "--") || glyph(result).is_some();
        WrittenResult::parse(result).filter(|_| !has_other_sense).map(|_| result.len())
    })
}

/// Reads a move number and its dots. More than one dot means that Black moves.
fn number(text: &str, word: &str) -> Option<(Lexeme, usize)> {
    let digits = run(word, |it| it.is_ascii_digit());
    let touches_move = || !word.starts_with('0') && is_move_in_any(&word[digits..]);
    let number = word[..digits].parse().ok().filter(|_| digits == word.len() || touches_move())?;
    let dots = text[digits..digits + run(&text[digits..], |it| " .…".contains(it))].trim_end();
    let side = match dots.trim_start() {
        "" => None,
        "." => Some(Color::White),
        _ => Some(Color::Black),
    };
    Some((Lexeme::Number(number, side), digits + dots.len()))
}

/// The length of the move that `word` starts with. A glyph that is attached to it, as in `Nf3±`, is
/// left out. A promotion piece that follows separately in `text`, as in `e8 (Q)`, is included.
fn move_length(text: &str, word: &str) -> Option<usize> {
    if lacks_promotion(word)
        && let Some(length) = promotion_length(&text[word.len()..])
    {
        return Some(word.len() + length);
    }
    let is_move_and_sign = |&at: &usize| {
        let (mv, sign) = word.split_at(at);
        let is_piece = lacks_promotion(mv) && sign.starts_with(char::is_alphabetic);
        // In `Qh5++-` the first plus is a check.
        let is_sign = sign != "++-" && glyph(sign).is_some() || leading_glyph(sign).is_some();
        is_sign && !is_piece && is_move_in_any(mv)
    };
    let ends = word.char_indices().map(|(at, _)| at);
    ends.skip(2).find(is_move_and_sign).or_else(|| is_move_in_any(word).then_some(word.len()))
}

/// Whether `word` looks like a pawn move to the last rank that names no promotion piece.
fn lacks_promotion(word: &str) -> bool {
    let word = word.trim_end_matches(['=', '/']);
    word.starts_with(|it| matches!(unfigure(it), 'a'..='h' | 'P')) && word.ends_with(['1', '8'])
}

fn promotion_length(text: &str) -> Option<usize> {
    let piece = text.trim_start_matches([' ', '=', '/']);
    let is_piece = |it| "QRBNqrbn".contains(unfigure(it)) || is_promotion_letter(it);
    let after = match piece.strip_prefix('(') {
        Some(inside) => inside.trim_start_matches('=').strip_prefix(is_piece)?.strip_prefix(')')?,
        None => piece.strip_prefix(is_piece)?,
    };
    let is_whole = !after.starts_with(|it: char| it.is_alphanumeric() || "×:".contains(it));
    is_whole.then_some(text.len() - after.len())
}

/// Reads a one-character glyph that is attached to the text after it, as in `⌓12. Nf3` and `‼↑`.
fn leading_glyph(word: &str) -> Option<(Lexeme, usize)> {
    let length = word.chars().next().filter(|it| !it.is_ascii())?.len_utf8();
    Some((Lexeme::Glyph(glyph(&word[..length])?), length))
}

fn word_length(text: &str) -> usize {
    let is_end = |&(at, it): &(usize, char)| {
        is_delimiter(it) || is_punctuation(it) || text[at..].starts_with("e.p.")
    };
    text.char_indices().skip(1).find(is_end).map_or(text.len(), |(at, _)| at)
}

fn is_delimiter(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '{' | '}' | '[' | ']' | '(' | ')' | ';' | '!' | '?' | '*' | '$')
}

/// Dots and commas, and the zero-width characters that text copied from web pages often contains.
fn is_punctuation(character: char) -> bool {
    matches!(untypeset(character), '.' | ',' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}')
}

/// The length in bytes of the longest prefix of `text` whose characters all satisfy `belongs`.
fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(untypeset).collect() }
}
