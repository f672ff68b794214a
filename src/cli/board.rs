//! Draws a board: in colour on a terminal, and with plain letters elsewhere.

use crate::board::Position;
use crate::types::{Bitboard, Color, Move, Role, Square};
use console::Style;

/// Indices into the terminal's 256-colour palette, for a dark and a light square. White and black
/// pieces are both visible on each.
const SQUARES: [u8; 2] = [94, 137];
const LAST_MOVE: [u8; 2] = [64, 106];
const CHECK: u8 = 160;
const PIECES: [u8; 2] = [231, 16];

/// Draws `position` with the side `bottom` at the bottom. In colour, the `last` move and a king in
/// check are highlighted.
pub(super) fn draw(position: &Position, bottom: Color, last: Option<Move>) -> String {
    let seen = |index: u8| if bottom == Color::White { index } else { 7 - index };
    let mut text = String::new();
    for rank in (0..8).rev().map(seen) {
        let cells = (0..8).map(|file| cell(position, Square::new(seen(file), rank), last));
        text += format!("{} {}", rank + 1, cells.collect::<String>()).trim_end();
        text.push('\n');
    }
    let files = (0..8).map(|file| format!("  {}", char::from(b'a' + seen(file))));
    format!("{text} {}\n", files.collect::<String>())
}

fn cell(position: &Position, square: Square, last: Option<Move>) -> String {
    let piece = position.piece_on(square);
    if !console::colors_enabled() {
        return format!(" {} ", piece.map_or('.', |piece| piece.letter()));
    }
    let shade = usize::from(Bitboard::LIGHT.contains(square));
    let background = if position.in_check() && square == position.king(position.side_to_move()) {
        CHECK
    } else if last.is_some_and(|mv| [mv.from(), mv.to()].contains(&square)) {
        LAST_MOVE[shade]
    } else {
        SQUARES[shade]
    };
    // Both sides use the filled symbols, which are the easiest to read. U+FE0E stops terminals from
    // drawing the pawn as an emoji.
    let figure = |role: Role| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][role.index()];
    let ink = PIECES[piece.map_or(0, |piece| piece.color.index())];
    let style = Style::new().on_color256(background).color256(ink);
    style.apply_to(format!(" {} ", piece.map_or(" ", |piece| figure(piece.role)))).to_string()
}
