//! A slow reference implementation of the inputs, written square by square from `docs/network.md`.
//! It shares no code with `features`, so the tests of the engine and the trainer compare with it.

use super::Shape;
use crate::attacks::{Magic, Sliders};
use crate::board::Position;
use crate::types::{Color, Piece, Role, Square};
use std::collections::BTreeSet;

/// The piece inputs and the relations of `position` as `color` sees it.
pub fn inputs(shape: &Shape, position: &Position, color: Color) -> [BTreeSet<usize>; 2] {
    let is_mirrored = position.king(color).file() >= 4;
    let orient =
        |square: Square| if is_mirrored { square.mirror() } else { square }.relative_to(color);
    let is_other = |piece: Piece| usize::from(piece.color != color);
    let king = orient(position.king(color));
    let bucket = usize::from(shape.king_buckets[usize::from(4 * king.rank() + king.file())]);
    let men: Vec<_> =
        Square::all().filter_map(|square| Some((position.piece_on(square)?, square))).collect();
    let pawn_number = |piece, square| {
        let square = orient(square);
        12 * usize::from(square.file()) + 6 * is_other(piece) + usize::from(square.rank()) - 1
    };

    let (mut pieces, mut relations) = (BTreeSet::new(), BTreeSet::new());
    for &(piece, square) in &men {
        let role = piece.role.index();
        pieces.insert(768 * bucket + 384 * is_other(piece) + 64 * role + orient(square).index());
        for &(victim, target) in men.iter().filter(|_| shape.has_relations) {
            if piece.role == Role::Pawn && victim.role == Role::Pawn {
                let (low, high) = (pawn_number(piece, square), pawn_number(victim, target));
                if low < high && square.file().abs_diff(target.file()) <= 1 {
                    relations.insert(6144 + 23 * low + (high - low - 1));
                }
            } else if piece.role != Role::King
                && victim.role != Role::King
                && Magic.piece(piece, square, position.occupied()).contains(target)
            {
                let roles = 5 * role + victim.role.index() - 1;
                let colors = 2 * is_other(piece) + is_other(victim);
                relations.insert(256 * roles + 64 * colors + orient(target).index());
            }
        }
    }
    [pieces, relations]
}
