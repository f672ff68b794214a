//! Adds up rows of weights. The work goes strip by strip, and a strip is as many lanes as fit in
//! the registers.

use super::{PRODUCTS, TILE};
use crate::cpu::Simd;

/// A tile of weights of one byte each, which takes half the memory traffic of a `Tile`. Word `n`
/// holds lane `n` in its low byte and lane `n + 64` in its high byte. Each byte is the weight plus
/// 128.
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

/// The most pairs of vectors in a strip.
const MAX_PAIRS: usize = 12;

/// A running sum of a strip of lanes, as long as `HALVES` half tiles. Its arithmetic wraps.
///
/// Every slice that the methods take must start at the strip's first lane. Half a tile holds both
/// factors of 32 products.
pub struct StripSum<S: Simd, const HALVES: usize> {
    simd: S,
    /// The first factors of the products, and the second.
    low: [S::I16; MAX_PAIRS],
    high: [S::I16; MAX_PAIRS],
}

/// A running sum that is one tile long.
#[cfg(feature = "train")]
pub type TileSum<S> = StripSum<S, 2>;

impl<S: Simd, const HALVES: usize> StripSum<S, HALVES> {
    /// The words of the strip in a row of [`ByteTile`]s.
    pub const WORDS: usize = HALVES * PRODUCTS / 2;
    /// How far the strip reaches in a row of `Tile`s.
    pub const SPAN: usize = Self::lane(Self::WORDS - 1) + PRODUCTS + 1;
    const PAIRS: usize = Self::WORDS / S::LANES;

    /// The lane of a `Tile` that is the low byte of `word`.
    #[inline(always)]
    pub const fn lane(word: usize) -> usize {
        word / PRODUCTS * TILE + word % PRODUCTS
    }

    /// Starts from `lanes`.
    #[inline(always)]
    pub fn new(simd: S, lanes: &[i16]) -> Self {
        let mut sum = Self { simd, low: [simd.splat(0); _], high: [simd.splat(0); _] };
        sum.add(lanes);
        sum
    }

    /// Adds `lanes`.
    #[inline(always)]
    pub fn add(&mut self, lanes: &[i16]) {
        let (simd, lanes) = (self.simd, &lanes[..Self::SPAN]);
        for at in 0..Self::PAIRS {
            let lane = Self::lane(at * S::LANES);
            self.low[at] = simd.add(self.low[at], simd.load(&lanes[lane..]));
            self.high[at] = simd.add(self.high[at], simd.load(&lanes[lane + PRODUCTS..]));
        }
    }

    /// Subtracts `lanes`.
    #[inline(always)]
    pub fn sub(&mut self, lanes: &[i16]) {
        let (simd, lanes) = (self.simd, &lanes[..Self::SPAN]);
        for at in 0..Self::PAIRS {
            let lane = Self::lane(at * S::LANES);
            self.low[at] = simd.sub(self.low[at], simd.load(&lanes[lane..]));
            self.high[at] = simd.sub(self.high[at], simd.load(&lanes[lane + PRODUCTS..]));
        }
    }

    /// Adds some rows of bytes and subtracts others.
    ///
    /// The bytes are not widened one by one. Instead `low` sums whole 16-bit words and `high` sums
    /// their high bytes. At the end, 256 times `high` is subtracted from `low`, which leaves the
    /// sum of the low bytes.
    #[inline(always)]
    pub fn apply_bytes<T: AsRef<[i16]>>(
        &mut self,
        added: impl ExactSizeIterator<Item = T>,
        removed: impl ExactSizeIterator<Item = T>,
    ) {
        let surplus = added.len().wrapping_sub(removed.len());
        let (simd, low, high) = (self.simd, &mut self.low, &mut self.high);
        for at in 0..Self::PAIRS {
            low[at] = simd.add(low[at], simd.mul(high[at], simd.splat(256)));
        }
        for row in added {
            let row = &row.as_ref()[..Self::WORDS];
            for at in 0..Self::PAIRS {
                let words = simd.load(&row[at * S::LANES..]);
                low[at] = simd.add(low[at], words);
                high[at] = simd.add(high[at], simd.shift_right(words, 8));
            }
        }
        for row in removed {
            let row = &row.as_ref()[..Self::WORDS];
            for at in 0..Self::PAIRS {
                let words = simd.load(&row[at * S::LANES..]);
                low[at] = simd.sub(low[at], words);
                high[at] = simd.sub(high[at], simd.shift_right(words, 8));
            }
        }
        let offsets = simd.splat((surplus << 7) as i16);
        for at in 0..Self::PAIRS {
            low[at] = simd.sub(low[at], simd.add(simd.mul(high[at], simd.splat(256)), offsets));
            high[at] = simd.sub(high[at], offsets);
        }
    }

    /// Writes the sum to `lanes`.
    #[inline(always)]
    pub fn store(&self, lanes: &mut [i16]) {
        let lanes = &mut lanes[..Self::SPAN];
        for at in 0..Self::PAIRS {
            let lane = Self::lane(at * S::LANES);
            self.simd.store(&mut lanes[lane..], self.low[at]);
            self.simd.store(&mut lanes[lane + PRODUCTS..], self.high[at]);
        }
    }
}
