//! Population counts.
#![cfg_attr(target_arch = "x86_64", allow(unsafe_code))]

use crate::harness::{contest, group};
use criterion::Criterion;
use ravelin::internals::Scalar;
#[cfg(target_arch = "x86_64")]
use ravelin::internals::{Avx2, Avx512, Popcnt, Portable};
#[cfg(target_arch = "x86_64")]
use ravelin::internals::{Eight, Four, Lanes, Two};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::hint::black_box;

/// Adds up `$count` over `$inputs`.
macro_rules! total {
    ($inputs:expr, |$input:ident| $count:expr) => {{
        let mut total = 0;
        for input in $inputs {
            let $input = black_box(input);
            total += $count;
        }
        total
    }};
}

pub fn bench(criterion: &mut Criterion, sets: &[[u64; 8]]) {
    let words = sets.as_flattened();
    let mut group = group(criterion, "popcount", words.len());
    let bits = |word: &u64| (0..64).map(|bit| word >> bit & 1).sum::<u64>();
    let expected: u64 = words.iter().map(bits).sum();
    contest!(group, "kernighan", Scalar, expected, total!(words, |word| kernighan(*word)));
    contest!(group, "swar", Scalar, expected, total!(words, |word| swar(*word)));
    macro_rules! hardware {
        ($simd:expr) => {
            contest!(group, "hardware", $simd, expected, {
                total!(words, |word| u64::from(word.count_ones()))
            })
        };
    }
    #[cfg(not(target_arch = "x86_64"))]
    hardware!(Scalar);
    #[cfg(target_arch = "x86_64")]
    {
        if let Ok(simd) = Portable::detect() {
            contest!(group, "swar-sse2", simd, expected, in_lanes(Two::from(simd), words));
        }
        if let Ok(simd) = Popcnt::detect() {
            hardware!(simd);
            contest!(group, "nibbles-ssse3", simd, expected, by_nibbles(simd, words));
        }
        if let Ok(simd) = Avx2::detect() {
            contest!(group, "nibbles-avx2", simd, expected, in_lanes(Four::from(simd), words));
        }
        if let Ok(simd) = Avx512::detect() {
            contest!(group, "avx512", simd, expected, in_lanes(Eight::from(simd), words));
        }
    }
}

/// Kernighan's method: clears the lowest set bit until none is left.
#[inline(always)]
fn kernighan(mut word: u64) -> u64 {
    let mut count = 0;
    while word != 0 {
        // Without `black_box` the compiler would replace the loop with its own population count.
        word &= black_box(word - 1);
        count += 1;
    }
    count
}

/// The SWAR method: adds neighbouring bit fields within the word, and then sums the bytes with one
/// multiplication.
#[inline(always)]
fn swar(word: u64) -> u64 {
    let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    ((fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101_0101_0101) >> 56
}

/// Counts with `Lanes::count`, the SIMD population count that perft uses.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn in_lanes<L: Lanes>(lanes: L, words: &[u64]) -> u64 {
    let mut total = lanes.zero();
    for chunk in words.chunks_exact(L::WIDTH) {
        let mut padded = [0; 8];
        padded[..L::WIDTH].copy_from_slice(black_box(chunk));
        total = total + lanes.load(&padded).count();
    }
    total.sum()
}

/// Looks up each nibble's count with a byte shuffle.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn by_nibbles(_: Popcnt, words: &[u64]) -> u64 {
    // SAFETY: the token proves SSSE3.
    unsafe {
        let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let (nibble, mut total) = (_mm_set1_epi8(15), _mm_setzero_si128());
        for pair in words.as_chunks::<2>().0 {
            let pair: __m128i = bytemuck::must_cast(*black_box(pair));
            let low = _mm_shuffle_epi8(counts, _mm_and_si128(pair, nibble));
            let high = _mm_shuffle_epi8(counts, _mm_and_si128(_mm_srli_epi16::<4>(pair), nibble));
            total =
                _mm_add_epi64(total, _mm_sad_epu8(_mm_add_epi8(low, high), _mm_setzero_si128()));
        }
        bytemuck::must_cast::<_, [u64; 2]>(total).into_iter().sum()
    }
}
