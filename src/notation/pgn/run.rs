//! Lexes many plain lexemes in a row. These loops do nearly all the work on a well-formed file. Each
//! stops before the first lexeme that needs the general rules, or that could end the game.

use super::buffer::Buffer;
use super::lexeme::{Gap, Lexeme, Located, Span};
use super::plain::{self, is_line_end};
use super::scan::window;
use super::tag::TagForm;
use crate::notation::text::Decoding;
use std::ops::Range;

#[inline(always)]
fn located(lexeme: Lexeme, range: Range<usize>, line: u64, gap: Gap) -> Located {
    Located { lexeme, span: Span::new(range), line, gap, decoding: Decoding::default() }
}

/// The length of the line end at the start of `bytes`, if there is one.
#[inline(always)]
pub(super) fn line_end_length(bytes: &[u8; 2]) -> Option<usize> {
    is_line_end(bytes[0]).then(|| 1 + usize::from(bytes == b"\r\n"))
}

/// Lexes the tags that follow, each on the next line, for as long as `take` takes them. It gets
/// each tag's form and size.
#[inline(always)]
pub(super) fn tags(buffer: &mut Buffer, mut take: impl FnMut(TagForm, usize) -> bool) {
    let (text, mut lexemes) =
        (&buffer.text.as_bytes()[..buffer.ready], std::mem::take(&mut buffer.lexemes));
    let (mut at, mut line) = (buffer.at, buffer.line);
    while let Some(length) = window(text, at).and_then(line_end_length)
        && let Some((form, end)) = plain::tag(text, at + length)
        && take(form, end - at - length)
    {
        line += 1;
        lexemes.push(located(Lexeme::Tag(form), at + length..end, line, Gap::LineEnd));
        at = end;
    }
    (buffer.at, buffer.line, buffer.lexemes) = (at, line, lexemes);
}

/// Lexes the numbers, moves, glyphs and comments that follow. Returns their size.
#[inline(always)]
pub(super) fn movetext(buffer: &mut Buffer) -> usize {
    let (text, mut lexemes) =
        (&buffer.text.as_bytes()[..buffer.ready], std::mem::take(&mut buffer.lexemes));
    let (mut at, mut line, mut size) = (buffer.at, buffer.line, 0);
    while let Some(bytes) = window::<18>(text, at) {
        let (space, gap) = match bytes {
            [b' ', ..] => (1, Gap::Space),
            // A line that starts with `1.` may begin another game.
            [b'\n', b'1', b'.', ..] | [b'\r', b'1', b'.', ..] | [b'\r', b'\n', b'1', b'.', ..] => {
                break;
            }
            [b'\r', b'\n', ..] => (2, Gap::LineEnd),
            [b'\n' | b'\r', ..] => (1, Gap::LineEnd),
            _ => (0, Gap::None),
        };
        let Some(word) = window(bytes, space) else { break };
        let (start, own_line) = (at + space, line + u64::from(gap == Gap::LineEnd));
        // Each arm has its own push, so that the compiler need not assemble a lexeme of any kind.
        macro_rules! push {
            ($lexeme:expr, $range:expr) => {
                lexemes.push(located($lexeme, $range, own_line, gap))
            };
        }
        at = match word[0] {
            b'{' => {
                let Some(close) = plain::comment(text, start) else { break };
                push!(Lexeme::Comment, start + 1..close);
                close + 1
            }
            b'A'.. => {
                let Some((pattern, length)) = plain::san(word) else { break };
                push!(Lexeme::Move(Some(pattern)), start..start + length);
                start + length
            }
            b'1'..=b'9' => {
                let Some((number, side, length)) = plain::number(word) else { break };
                push!(Lexeme::Number(number, Some(side)), start..start + length);
                start + length
            }
            _ => {
                let Some((glyph, length)) = plain::marks(word) else { break };
                push!(Lexeme::Glyph(glyph), start..start + length);
                start + length
            }
        };
        (line, size) = (own_line, size + at - start);
    }
    (buffer.at, buffer.line, buffer.lexemes) = (at, line, lexemes);
    size
}
