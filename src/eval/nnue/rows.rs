//! Adding up rows of weights, one tile at a time, in registers.

use super::{PRODUCTS, TILE, Tile};
use crate::cpu::Simd;
use std::borrow::Borrow;

/// A tile of weights of one byte each, at half the traffic of a [`Tile`]. Word `n` holds lane `n` in
/// its low byte and lane `n + 64` in its high one, each plus 128.
pub type ByteTile = [i16; PRODUCTS];

/// A word of a [`ByteTile`], from two weights that fit in a byte.
#[inline(always)]
pub fn pack_bytes(low: i16, high: i16) -> i16 {
    (low + 128).wrapping_add((high + 128) << 8)
}

/// The weights in a word of a [`ByteTile`].
pub fn unpack_bytes(word: i16) -> [i16; 2] {
    word.to_le_bytes().map(|byte| i16::from(byte) - 128)
}

/// The most vectors that any level needs for a tile.
const MAX_VECTORS: usize = TILE / 8;

/// A running sum of tiles, or of one of their equal parts. Its arithmetic wraps.
pub struct TileSum<S: Simd, const PART: usize = 0, const PARTS: usize = 1> {
    simd: S,
    vectors: [S::I16; MAX_VECTORS],
}

impl<S: Simd> TileSum<S> {
    /// Starts from `tile`.
    #[inline(always)]
    pub fn new(simd: S, tile: &Tile) -> Self {
        Self::of_part(simd, tile)
    }
}

impl<S: Simd, const PART: usize, const PARTS: usize> TileSum<S, PART, PARTS> {
    const VECTORS: usize = TILE / S::LANES / PARTS;
    const HALF: usize = Self::VECTORS / 2;

    /// Where a vector starts. A part has the same lanes of both halves of the tile.
    #[inline(always)]
    fn lane(at: usize) -> usize {
        at / Self::HALF * PRODUCTS + (PART * Self::HALF + at % Self::HALF) * S::LANES
    }

    /// Starts from its part of `tile`.
    #[inline(always)]
    pub fn of_part(simd: S, tile: &Tile) -> Self {
        let mut sum = Self { simd, vectors: [simd.splat(0); _] };
        sum.add(tile);
        sum
    }

    /// Adds `tile`.
    #[inline(always)]
    pub fn add(&mut self, tile: &Tile) {
        for at in 0..Self::VECTORS {
            let weights = self.simd.load(&tile[Self::lane(at)..]);
            self.vectors[at] = self.simd.add(self.vectors[at], weights);
        }
    }

    /// Subtracts `tile`.
    #[inline(always)]
    pub fn sub(&mut self, tile: &Tile) {
        for at in 0..Self::VECTORS {
            let weights = self.simd.load(&tile[Self::lane(at)..]);
            self.vectors[at] = self.simd.sub(self.vectors[at], weights);
        }
    }

    /// Adds some tiles of bytes and subtracts others.
    ///
    /// No byte is widened. The low lanes sum whole words and the high lanes the high bytes, so
    /// what the high bytes have put into the low lanes can be taken out once, at the end.
    #[inline(always)]
    pub fn apply_bytes<T: Borrow<ByteTile>>(
        &mut self,
        added: impl ExactSizeIterator<Item = T>,
        removed: impl ExactSizeIterator<Item = T>,
    ) {
        let surplus = added.len().wrapping_sub(removed.len());
        let (simd, (low, high)) = (self.simd, self.vectors.split_at_mut(Self::HALF));
        for at in 0..Self::HALF {
            low[at] = simd.add(low[at], simd.mul(high[at], simd.splat(256)));
        }
        for tile in added {
            for at in 0..Self::HALF {
                let words = simd.load(&tile.borrow()[Self::lane(at)..]);
                low[at] = simd.add(low[at], words);
                high[at] = simd.add(high[at], simd.shift_right(words, 8));
            }
        }
        for tile in removed {
            for at in 0..Self::HALF {
                let words = simd.load(&tile.borrow()[Self::lane(at)..]);
                low[at] = simd.sub(low[at], words);
                high[at] = simd.sub(high[at], simd.shift_right(words, 8));
            }
        }
        let offsets = simd.splat((surplus << 7) as i16);
        for at in 0..Self::HALF {
            low[at] = simd.sub(low[at], simd.add(simd.mul(high[at], simd.splat(256)), offsets));
            high[at] = simd.sub(high[at], offsets);
        }
    }

    /// Writes the sum to `tile`.
    #[inline(always)]
    pub fn store(&self, tile: &mut Tile) {
        for at in 0..Self::VECTORS {
            self.simd.store(&mut tile[Self::lane(at)..], self.vectors[at]);
        }
    }
}
