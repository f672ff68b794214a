//! Lanes in the vectors of WebAssembly.

use super::{Lanes, MAX_WIDTH};
use bytemuck::must_cast;
use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// Two words.
#[derive(Clone, Copy, Debug)]
pub struct Two(v128);

operators!(Two:
    BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor,
    Add add u64x2_add, Sub sub u64x2_sub
);

impl Not for Two {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(v128_not(self.0))
    }
}

impl Two {
    /// Zero in both lanes.
    pub const EMPTY: Self = Self(u64x2(0, 0));
}

impl Lanes for Two {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn load(self, words: &[u64; MAX_WIDTH]) -> Self {
        Self(u64x2(words[0], words[1]))
    }

    #[inline(always)]
    fn pack(self, chosen: u8, words: &mut [u64; MAX_WIDTH]) {
        let [low, high]: [u64; 2] = must_cast(self.0);
        words[0] = low;
        words[usize::from(chosen & 1)] = high;
    }

    #[inline(always)]
    fn nonzero(self) -> u8 {
        u64x2_bitmask(u64x2_ne(self.0, Self::EMPTY.0))
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        let by = bits.unsigned_abs();
        Self(if bits < 0 { u64x2_shr(self.0, by) } else { u64x2_shl(self.0, by) })
    }

    #[inline(always)]
    fn count(self) -> Self {
        let words: [u64; 2] = must_cast(self.0);
        Self(must_cast(words.map(|word| u64::from(word.count_ones()))))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let low_halves = |vector| u32x4_shuffle::<0, 2, 0, 2>(vector, vector);
        Self(u64x2_extmul_low_u32x4(low_halves(self.0), low_halves(other.0)))
    }

    #[inline(always)]
    fn when(self, test: Self) -> Self {
        Self(v128_andnot(self.0, u64x2_eq(test.0, Self::EMPTY.0)))
    }

    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        Self(v128_and(self.0, u64x2_eq(test.0, Self::EMPTY.0)))
    }
}
