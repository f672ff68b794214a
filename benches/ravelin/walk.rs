//! The slow, simple slider attacks that every other technique is checked against.

use ravelin::Square;
use ravelin::internals::{Bitboard, DIAGONAL, STRAIGHT, Sliders, walk_rays};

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
