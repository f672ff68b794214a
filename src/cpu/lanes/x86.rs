//! Lanes in SSE2, AVX2 and AVX-512 registers.
#![allow(unsafe_code)]

use super::{Lanes, MAX_WIDTH};
use crate::cpu::{Avx2, Avx512, Avx512bw, Popcnt, Portable};
use bytemuck::must_cast;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// Defines methods that call intrinsics. Having `self` proves that the processor has them.
macro_rules! proved {
    ($($(#[$doc:meta])* $access:vis fn $name:ident $arguments:tt $(-> $result:ty)? $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $access fn $name $arguments $(-> $result)? {
            // SAFETY: a vector proves its instructions. Those used here touch no memory, and any
            // bits are both a vector and an array of numbers.
            unsafe { $body }
        }
    )*};
}

macro_rules! vector {
    ($(#[$doc:meta])* $vector:ident($register:ty): $($name:ident $method:ident $intrinsic:ident),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $vector($register);

        $(impl $name for $vector {
            type Output = Self;

            proved! {
                fn $method(self, other: Self) -> Self {
                    Self($intrinsic(self.0, other.0))
                }
            }
        })*

        impl Not for $vector {
            type Output = Self;

            proved! {
                fn not(self) -> Self {
                    self ^ Self(transmute::<[u8; _], $register>([u8::MAX; size_of::<$register>()]))
                }
            }
        }
    };
}

vector! {
    /// Two words, with the byte shuffle of SSSE3.
    Pair(__m128i): BitAnd bitand _mm_and_si128, BitXor bitxor _mm_xor_si128, Sub sub _mm_sub_epi64
}

vector! {
    /// Two words in SSE2.
    Two(__m128i): BitAnd bitand _mm_and_si128, BitOr bitor _mm_or_si128,
    BitXor bitxor _mm_xor_si128, Add add _mm_add_epi64, Sub sub _mm_sub_epi64
}

vector! {
    /// Four words in AVX2.
    Four(__m256i): BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256, Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64
}

vector! {
    /// Eight words in AVX-512.
    Eight(__m512i): BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512, Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64
}

impl Pair {
    /// A vector of `words`.
    #[inline(always)]
    pub fn new(_: Popcnt, words: [u64; 2]) -> Self {
        Self(must_cast(words))
    }

    /// The bits that are in either word.
    #[inline(always)]
    pub fn union(self) -> u64 {
        let [low, high]: [u64; 2] = must_cast(self.0);
        low | high
    }

    proved! {
        /// Reverses the bytes of each word.
        pub fn swap_bytes(self) -> Self {
            let order = _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
            Self(_mm_shuffle_epi8(self.0, order))
        }

        /// Reverses the bits of each word: the bytes by a shuffle, their halves by a look-up.
        pub fn reverse_bits(self) -> Self {
            let reversed = _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
            let (bytes, nibble) = (self.swap_bytes().0, _mm_set1_epi8(15));
            let low = _mm_and_si128(bytes, nibble);
            let high = _mm_and_si128(_mm_srli_epi16::<4>(bytes), nibble);
            let new_high = _mm_shuffle_epi8(_mm_slli_epi16::<4>(reversed), low);
            Self(_mm_or_si128(new_high, _mm_shuffle_epi8(reversed, high)))
        }
    }
}

/// Lets each token make a zero vector of each type whose instructions the token proves to be
/// available.
macro_rules! from_tokens {
    ($($token:ident => $vector:ident),*) => {$(
        impl From<$token> for $vector {
            #[inline(always)]
            fn from(_: $token) -> Self {
                Self(must_cast([0u64; Self::WIDTH]))
            }
        }
    )*};
}
from_tokens!(Portable => Two, Popcnt => Two, Avx2 => Four, Avx512bw => Four, Avx512 => Four, Avx512 => Eight);

impl Two {
    proved! {
        /// All ones in the lanes that are zero. SSE2 compares only 32 bits at a time.
        fn zero_lanes(self) -> Self {
            let halves = _mm_cmpeq_epi32(self.0, self.zero().0);
            Self(_mm_and_si128(halves, _mm_shuffle_epi32::<0b10_11_00_01>(halves)))
        }
    }
}

impl Lanes for Two {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn load(self, words: &[u64; MAX_WIDTH]) -> Self {
        Self(must_cast([words[0], words[1]]))
    }

    #[inline(always)]
    fn pack(self, chosen: u8, words: &mut [u64; MAX_WIDTH]) {
        let [first, second]: [u64; 2] = must_cast(self.0);
        words[0] = first;
        words[usize::from(chosen & 1)] = second;
    }

    #[inline(always)]
    fn when(self, test: Self) -> Self {
        self & !test.zero_lanes()
    }

    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        self & test.zero_lanes()
    }

    proved! {
        fn splat(self, word: u64) -> Self {
            Self(_mm_set1_epi64x(word as i64))
        }

        fn nonzero(self) -> u8 {
            _mm_movemask_pd(_mm_castsi128_pd(self.zero_lanes().0)) as u8 ^ 3
        }

        fn shift(self, bits: i32) -> Self {
            let by = _mm_cvtsi32_si128(bits.abs());
            Self(if bits < 0 { _mm_srl_epi64(self.0, by) } else { _mm_sll_epi64(self.0, by) })
        }

        // This counts the bits in each group of two, then of four, then of eight, and finally adds
        // up the bytes.
        fn count(self) -> Self {
            let twos = self - self.shift(-1).masked(0x5555_5555_5555_5555);
            let low_twos = 0x3333_3333_3333_3333;
            let fours = twos.masked(low_twos) + twos.shift(-2).masked(low_twos);
            let bytes = (fours + fours.shift(-4)).masked(0x0f0f_0f0f_0f0f_0f0f);
            Self(_mm_sad_epu8(bytes.0, self.zero().0))
        }

        fn times(self, other: Self) -> Self {
            Self(_mm_mul_epu32(self.0, other.0))
        }
    }
}

/// For each choice among four lanes, the order of 32-bit halves that puts the chosen ones first.
static PACKINGS: [[u32; 8]; 16] = {
    let mut packings = [[0; 8]; 16];
    let mut index = 0;
    while index < 16 * 8 {
        let (chosen, half) = (index / 8, index % 8);
        if chosen >> (half / 2) & 1 != 0 {
            let lanes_before = (chosen & ((1usize << (half / 2)) - 1)).count_ones() as usize;
            packings[chosen][2 * lanes_before + half % 2] = half as u32;
        }
        index += 1;
    }
    packings
};

impl Lanes for Four {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn load(self, words: &[u64; MAX_WIDTH]) -> Self {
        Self(must_cast([words[0], words[1], words[2], words[3]]))
    }

    proved! {
        fn splat(self, word: u64) -> Self {
            Self(_mm256_set1_epi64x(word as i64))
        }

        fn pack(self, chosen: u8, words: &mut [u64; MAX_WIDTH]) {
            let order = must_cast(PACKINGS[usize::from(chosen & 15)]);
            let packed: [u64; 4] = must_cast(_mm256_permutevar8x32_epi32(self.0, order));
            words[..4].copy_from_slice(&packed);
        }

        fn nonzero(self) -> u8 {
            let is_zero = _mm256_cmpeq_epi64(self.0, self.zero().0);
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as u8 ^ 15
        }

        fn shift(self, bits: i32) -> Self {
            let by = self.splat(bits.unsigned_abs().into()).0;
            Self(if bits < 0 { _mm256_srlv_epi64(self.0, by) } else { _mm256_sllv_epi64(self.0, by) })
        }

        // One look-up gives four plus the count of the low nibble, the other four minus that of
        // the high one, so that the sum of their differences is the count of the word.
        fn count(self) -> Self {
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (counts, four) = (_mm256_broadcastsi128_si256(counts), _mm256_set1_epi8(4));
            let nibbles = 0x0f0f_0f0f_0f0f_0f0f;
            let (low, high) = (self.masked(nibbles).0, self.shift(-4).masked(nibbles).0);
            let above = _mm256_shuffle_epi8(_mm256_add_epi8(four, counts), low);
            let below = _mm256_shuffle_epi8(_mm256_sub_epi8(four, counts), high);
            Self(_mm256_sad_epu8(above, below))
        }

        fn times(self, other: Self) -> Self {
            Self(_mm256_mul_epu32(self.0, other.0))
        }

        fn when(self, test: Self) -> Self {
            self & !Self(_mm256_cmpeq_epi64(test.0, self.zero().0))
        }

        fn unless(self, test: Self) -> Self {
            self & Self(_mm256_cmpeq_epi64(test.0, self.zero().0))
        }
    }
}

impl Lanes for Eight {
    const WIDTH: usize = 8;

    proved! {
        fn load(self, words: &[u64; MAX_WIDTH]) -> Self {
            Self(transmute::<[u64; 8], __m512i>(*words))
        }

        fn splat(self, word: u64) -> Self {
            Self(_mm512_set1_epi64(word as i64))
        }

        // The lanes are compressed in a register and then stored whole, because Zen 4 runs the
        // compressing store in slow microcode.
        fn pack(self, chosen: u8, words: &mut [u64; MAX_WIDTH]) {
            let packed = _mm512_mask_compress_epi64(self.0, chosen, self.0);
            *words = transmute::<__m512i, [u64; 8]>(packed);
        }

        fn nonzero(self) -> u8 {
            _mm512_test_epi64_mask(self.0, self.0)
        }

        fn shift(self, bits: i32) -> Self {
            let by = self.splat(bits.unsigned_abs().into()).0;
            Self(if bits < 0 { _mm512_srlv_epi64(self.0, by) } else { _mm512_sllv_epi64(self.0, by) })
        }

        fn count(self) -> Self {
            Self(_mm512_popcnt_epi64(self.0))
        }

        fn times(self, other: Self) -> Self {
            Self(_mm512_mul_epu32(self.0, other.0))
        }

        fn when(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi64(test.nonzero(), self.0))
        }

        fn unless(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0))
        }
    }
}
