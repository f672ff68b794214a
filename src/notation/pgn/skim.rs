//! Passes over the movetext of a game that is skipped, 64 bytes at a time and without lexing it.
//!
//! Only a few bytes can have a bearing on where a game ends: line ends, and outside comments the
//! brackets and the signs of a result. The lexer takes over wherever one of them might.

use super::buffer::Buffer;
use super::run::line_end_length;
use super::scan::{self, Bytes, WIDTH, between, equal, line_ends, window};

/// Moves `buffer` on from a place outside any comment, to where the lexer has to take over. Returns
/// the offset of the byte that calls for it.
#[inline(always)]
pub(super) fn skim(buffer: &mut Buffer) -> usize {
    let (text, mut block) = (buffer.text.as_bytes(), buffer.at);
    let mut starts_in_comment = false;
    let (stop, is_in_comment) = 'blocks: loop {
        let Some(bytes) = window::<{ 2 * WIDTH }>(text, block) else {
            break (block, starts_in_comment);
        };
        let [low, high]: [Bytes; 2] = bytemuck::must_cast(*bytes);
        macro_rules! mask {
            ($class:ident $(, $byte:expr)?) => {
                u64::from($class(low $(, $byte)?).to_bitmask())
                    | u64::from($class(high $(, $byte)?).to_bitmask()) << WIDTH
            };
        }
        // Adding an opening brace carries through every bit up to the next closing one.
        let (opens, others) =
            (mask!(equal, b'{') | u64::from(starts_in_comment), !mask!(equal, b'}'));
        let (sum, carry) = others.overflowing_add(opens & others);
        let comments = (sum ^ others) | opens;
        let mut stops = mask!(line_ends) | mask!(signs) & !comments;
        while stops != 0 {
            let bit = stops.trailing_zeros();
            let (at, is_in_comment) = (block + bit as usize, comments >> bit & 1 != 0);
            stops &= stops - 1;
            if at < buffer.at || text[at - 1..].starts_with(b"O-O") {
                continue;
            }
            match harmless_line_after(text, at) {
                Some(next) if !is_in_comment => (buffer.at, buffer.line) = (next, buffer.line + 1),
                _ => break 'blocks (at, is_in_comment),
            }
        }
        (block, starts_in_comment) = (block + 2 * WIDTH, carry);
    };
    let before = text.get(buffer.at..stop).unwrap_or_default();
    buffer.at += if is_in_comment {
        memchr::memrchr(b'{', before).unwrap_or(0)
    } else if window(text, stop).and_then(line_end_length).is_some() {
        before.len()
    } else {
        // A sign may continue the word before it, as in `1 - 0`.
        let words = before.trim_ascii_end();
        words.iter().rposition(|it| matches!(it, b' ' | b'}')).map_or(0, |at| at + 1)
    };
    stop
}

/// Marks the bytes outside ASCII, and `( ) * - / : ; [`. Every result has one of them.
#[inline(always)]
fn signs(bytes: Bytes) -> Bytes {
    let dash_or_slash = equal(bytes | Bytes::splat(2), b'/');
    let colons = equal(bytes | Bytes::splat(1), b';');
    bytes.simd_lt(Bytes::splat(0))
        | between(bytes, b'(', b'*')
        | dash_or_slash
        | colons
        | equal(bytes, b'[')
}

/// If a line ends at `at`, and the next goes on with movetext, returns where that begins. It must
/// not begin with the number 1, or be a tag that lacks its bracket.
#[inline(always)]
fn harmless_line_after(text: &[u8], at: usize) -> Option<usize> {
    let next = at + line_end_length(window(text, at)?)?;
    let line = window::<WIDTH>(text, next)?;
    let is_movetext = matches!(line, [b'2'..=b'9' | b'{', ..] | [b'1', b'0'..=b'9', ..])
        || line[0].is_ascii_alphabetic();
    let bytes = scan::load(line);
    let has_quote = (bytes | equal(bytes, b'"')).to_bitmask() != 0;
    (is_movetext && !has_quote).then_some(next)
}
