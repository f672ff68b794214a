//! The input of a fill: all sliders of one side.

use ravelin::Square;
use ravelin::internals::Bitboard;

/// One side's sliders in one position.
#[derive(Clone, Copy)]
pub struct Army {
    pub straight: u64,
    pub diagonal: u64,
    pub empty: u64,
}

impl Army {
    #[inline(always)]
    pub fn bishop(square: Square, occupied: Bitboard) -> Self {
        Self { straight: 0, diagonal: square.bitboard().0, empty: !occupied.0 }
    }

    #[inline(always)]
    pub fn rook(square: Square, occupied: Bitboard) -> Self {
        Self { straight: square.bitboard().0, diagonal: 0, empty: !occupied.0 }
    }
}

/// Implements `Sliders` for a fill, by running it on an [`Army`] of one piece.
macro_rules! sliders_by_fill {
    ($type:ty, |$fill:pat_param, $army:ident| $attacks:expr) => {
        impl Sliders for $type {
            #[inline(always)]
            fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
                let ($fill, $army) = (self, Army::bishop(square, occupied));
                Bitboard($attacks)
            }

            #[inline(always)]
            fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
                let ($fill, $army) = (self, Army::rook(square, occupied));
                Bitboard($attacks)
            }
        }
    };
}
pub(super) use sliders_by_fill;
