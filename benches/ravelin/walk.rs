//! The slow, simple slider attacks that every other technique is checked against.

use ravelin::attacks::Sliders;
use ravelin::attacks::indexing::{DIAGONAL, STRAIGHT, walk_rays};
use ravelin::types::{Bitboard, Square};

/// Walks along each ray, one square at a time.
#[derive(Clone, Copy)]
pub struct Walk;

impl Sliders for Walk {
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(walk_rays(square.index(), DIAGONAL, occupied.0))
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(walk_rays(square.index(), STRAIGHT, occupied.0))
    }
}
