//! Plays movetext for as long as it is plainly right: English moves that only one piece can make,
//! under the right numbers, with their glyphs and comments. The result is the same as from the
//! general rules in `movetext`, which take over at anything else.

use super::lexeme::{Lexeme, Located};
use super::reading::Reading;
use super::transcript::Item;
use crate::board::Position;
use crate::types::Color;

/// Adds the first of `lexemes` to `reading`, and returns the rest. The transcript's text begins at
/// the offset `base` of the lexer's. `has_moves` tells whether the current line has a move yet.
#[inline(always)]
pub(super) fn plain<'a>(
    mut lexemes: &'a [Located],
    base: usize,
    mut has_moves: bool,
    reading: &mut Reading,
) -> &'a [Located] {
    // As local variables, the lists keep their lengths in registers.
    let mut items = std::mem::take(&mut reading.transcript.items);
    let mut positions = std::mem::take(&mut reading.positions);
    let mut position = positions.pop().expect("there is the start position");
    loop {
        let mut rest = lexemes;
        if let [Located { lexeme: Lexeme::Number(number, side), .. }, after @ ..] = rest
            && fits(*number, *side, &position)
        {
            rest = after;
        }
        let is_at_move = if let [Located { lexeme: Lexeme::Move(Some(pattern)), .. }, after @ ..] =
            rest
            && let Some(mv) = pattern.obvious_move(&position)
        {
            items.push(Item::Move(Some(mv)));
            // Copying a position just after a move would have to wait for the move's stores.
            positions.extend_from_slice(std::slice::from_ref(&position));
            position.make(mv);
            (lexemes, has_moves) = (after, true);
            true
        } else {
            false
        };
        let length = lexemes.len();
        while let [next, after @ ..] = lexemes {
            match next.lexeme {
                Lexeme::Comment => items.push(Item::Comment(next.span.relative_to(base))),
                Lexeme::Glyph(glyph) if has_moves => items.push(Item::Glyph(glyph)),
                _ => break,
            }
            lexemes = after;
        }
        if !is_at_move && lexemes.len() == length {
            break;
        }
    }
    positions.push(position);
    (reading.transcript.items, reading.positions) = (items, positions);
    lexemes
}

/// Whether a move number is right for the move in `position`. One dot is also right for Black.
#[inline(always)]
pub(super) fn fits(number: u32, side: Option<Color>, position: &Position) -> bool {
    let is_blacks = side == Some(Color::Black);
    (number == u32::from(position.fullmove_number()))
        & !(is_blacks & (position.side_to_move() == Color::White))
}
