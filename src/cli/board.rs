//! A board for people: in colour on a terminal, and in letters elsewhere.

use crate::board::Position;
use crate::types::{Bitboard, Color, Move, Role, Square};
use console::Style;

/// Colours of the terminal's 256, for a dark and a light square. Both pieces show on each.
const SQUARES: [u8; 2] = [94, 137];
const LAST_MOVE: [u8; 2] = [64, 106];
const CHECK: u8 = 160;
const PIECES: [u8; 2] = [231, 16];

/// `position` with `bottom` nearest, and with the `last` move and a check shown.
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
    // The solid figures read best in both colours. The selector keeps the pawn from being an emoji.
    let figure = |role: Role| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][role.index()];
    let ink = PIECES[piece.map_or(0, |piece| piece.color.index())];
    let style = Style::new().on_color256(background).color256(ink);
    style.apply_to(format!(" {} ", piece.map_or(" ", |piece| figure(piece.role)))).to_string()
}
