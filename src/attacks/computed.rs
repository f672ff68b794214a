//! Methods that compute slider attacks, with a small table or none.

use super::indexing::walk_rays;
use super::{Sliders, setwise};
use crate::cpu::lanes::One;
#[cfg(target_arch = "x86_64")]
use crate::cpu::{Popcnt, lanes::Pair};
use crate::types::{Bitboard, Square};

/// For each square, the masks `[[file, rank], [diagonal, anti-diagonal]]`, without the square
/// itself.
static LINES: [[[u64; 2]; 2]; 64] = {
    let mut lines = [[[0; 2]; 2]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        let step = setwise::Direction::AXES[axis];
        let (out, back) = ((step.files as i8, step.ranks as i8), step.reversed());
        let back = (back.files as i8, back.ranks as i8);
        lines[square][axis / 2][axis % 2] = walk_rays(square, [out, back, out, back], 0);
        index += 1;
    }
    lines
};

/// Hyperbola quintessence. Subtracting the slider's bit from the blockers on its line flips every
/// bit up to the nearest blocker above it, which gives the attacks in one direction. The same
/// subtraction on the reversed board gives those in the opposite direction.
#[derive(Clone, Copy, Debug)]
pub struct Hyperbola;

impl Hyperbola {
    #[inline(always)]
    fn along(line: u64, square: Square, occupied: Bitboard, reverse: fn(u64) -> u64) -> u64 {
        let (blockers, slider) = (occupied.0 & line, square.bitboard().0);
        let downwards = reverse(reverse(blockers).wrapping_sub(reverse(slider)));
        (blockers.wrapping_sub(slider) ^ downwards) & line
    }
}

impl Sliders for Hyperbola {
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        let along = |line| Self::along(line, square, occupied, u64::swap_bytes);
        let [rising, falling] = LINES[square.index()][1];
        Bitboard(along(rising) | along(falling))
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        let [file, rank] = LINES[square.index()][0];
        // A byte swap does not reverse a rank, which lies within one byte. That needs a bit
        // reversal.
        let across = Self::along(rank, square, occupied, u64::reverse_bits);
        Bitboard(Self::along(file, square, occupied, u64::swap_bytes) | across)
    }
}

/// Hyperbola quintessence on both of a piece's lines at once, in one 128-bit vector. SSSE3 byte
/// shuffles reverse the boards.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct HyperbolaSimd(pub Popcnt);

#[cfg(target_arch = "x86_64")]
impl HyperbolaSimd {
    #[inline(always)]
    fn both(self, set: Bitboard) -> Pair {
        Pair::new(self.0, [set.0; 2])
    }
}

#[cfg(target_arch = "x86_64")]
impl Sliders for HyperbolaSimd {
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        let lines = Pair::new(self.0, LINES[square.index()][1]);
        let (blockers, slider) = (self.both(occupied) & lines, self.both(square.bitboard()));
        let downwards = (blockers.swap_bytes() - slider.swap_bytes()).swap_bytes();
        Bitboard((((blockers - slider) ^ downwards) & lines).union())
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        let lines = Pair::new(self.0, LINES[square.index()][0]);
        let (blockers, slider) = (self.both(occupied) & lines, self.both(square.bitboard()));
        let reversed_slider = self.both(square.flip().mirror().bitboard());
        let downwards = (blockers.reverse_bits() - reversed_slider).reverse_bits();
        Bitboard((((blockers - slider) ^ downwards) & lines).union())
    }
}

/// Kogge-Stone fills, applied to one piece at a time.
#[derive(Clone, Copy, Debug)]
pub struct KoggeStone;

impl Sliders for KoggeStone {
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(setwise::bishops(One(square.bitboard().0), One(!occupied.0)).0)
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(setwise::rooks(One(square.bitboard().0), One(!occupied.0)).0)
    }
}
