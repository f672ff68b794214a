//! Population counts, bit scans and whole-board transformations.
#![cfg_attr(target_arch = "x86_64", allow(unsafe_code))]

use crate::games::Turn;
use crate::{checksum, contest, group};
use criterion::Criterion;
use ravelin::cpu::Scalar;
#[cfg(target_arch = "x86_64")]
use ravelin::cpu::lanes::{Eight, Four, Lanes, Two};
#[cfg(target_arch = "x86_64")]
use ravelin::cpu::{Avx2, Avx512, Popcnt, Portable};
use ravelin::types::{Bitboard, Role, Square};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::hint::black_box;

pub fn bench(criterion: &mut Criterion, games: &[Turn]) {
    // Eight sets from each position, dense and sparse. The first eight words reach all 64 bits.
    let mut sets = vec![[0, 1, 1 << 63, u64::MAX, !1, u64::MAX >> 1, 0xff << 56, 0xff]];
    sets.extend(games.iter().map(|Turn { position, .. }| {
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|it| position.role(it));
        let ours = position.side(position.side_to_move());
        [pawns, knights, bishops, rooks, queens, kings, ours, position.occupied()].map(|set| set.0)
    }));
    population_counts(criterion, &sets);
    scans(criterion, sets.as_flattened());
    transformations(criterion, sets.as_flattened());
}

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

fn population_counts(criterion: &mut Criterion, sets: &[[u64; 8]]) {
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

/// Clears one bit at a time.
#[inline(always)]
fn kernighan(mut word: u64) -> u64 {
    let mut count = 0;
    while word != 0 {
        // Hidden, or the compiler recognises the loop and puts its own count in its place.
        word &= black_box(word - 1);
        count += 1;
    }
    count
}

/// Adds neighbouring fields within the word, and then its bytes by a multiplication.
#[inline(always)]
fn swar(word: u64) -> u64 {
    let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    ((fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101_0101_0101) >> 56
}

/// The count that the perft counter uses on each level.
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

/// A sequence in which every run of six bits differs, so its top six tell how far it was shifted.
const DE_BRUIJN: u64 = 0x0218_a392_cd3d_5dbf;

static SHIFT_BY_TOP_BITS: [u8; 64] = {
    let (mut shifts, mut shift) = ([0; 64], 0);
    while shift < 64 {
        shifts[(DE_BRUIJN << shift >> 58) as usize] = shift;
        shift += 1;
    }
    shifts
};

#[inline(always)]
fn de_bruijn(bit: u64) -> Square {
    Square::from_index(SHIFT_BY_TOP_BITS[(bit.wrapping_mul(DE_BRUIJN) >> 58) as usize].into())
}

#[inline(always)]
fn de_bruijn_forward(mut word: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = word & word.wrapping_neg();
        word ^= lowest;
        (lowest != 0).then(|| de_bruijn(lowest))
    })
}

/// The highest bit is isolated by smearing it downwards.
#[inline(always)]
fn de_bruijn_reverse(mut word: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let smeared = [1, 2, 4, 8, 16, 32].iter().fold(word, |bits, shift| bits | bits >> shift);
        let highest = smeared ^ smeared >> 1;
        word ^= highest;
        (highest != 0).then(|| de_bruijn(highest))
    })
}

#[inline(always)]
fn digest(squares: impl Iterator<Item = Square>) -> u64 {
    let mut digest = 0u64;
    for square in squares {
        digest = digest.rotate_left(1) ^ square.index() as u64;
    }
    digest
}

fn scans(criterion: &mut Criterion, words: &[u64]) {
    let squares = words.iter().map(|word| word.count_ones() as usize).sum();
    let mut group = group(criterion, "scan", squares);
    let by_testing = |word| Square::all().filter(move |&square| Bitboard(word).contains(square));
    let up = checksum!(words, |&word| digest(by_testing(word)));
    let down = checksum!(words, |&word| digest(by_testing(word).rev()));
    macro_rules! scan {
        ($name:literal, $simd:expr, $expected:expr, |$word:ident| $squares:expr) => {
            contest!(group, $name, $simd, $expected, checksum!(words, |&$word| digest($squares)))
        };
    }
    scan!("forward-de-bruijn", Scalar, up, |word| de_bruijn_forward(word));
    scan!("reverse-de-bruijn", Scalar, down, |word| de_bruijn_reverse(word));
    scan!("forward-hardware", Scalar, up, |word| Bitboard(word).into_iter());
    scan!("reverse-hardware", Scalar, down, |word| Bitboard(word).into_iter().rev());
    #[cfg(target_arch = "x86_64")]
    if let Ok(simd) = Avx2::detect() {
        scan!("forward-bmi1", simd, up, |word| Bitboard(word).into_iter());
        scan!("reverse-lzcnt", simd, down, |word| Bitboard(word).into_iter().rev());
    }
}

fn transformations(criterion: &mut Criterion, words: &[u64]) {
    let mut group = group(criterion, "transform", words.len());
    let by_squares = |moved: fn(Square) -> Square| {
        checksum!(words, |&word| Bitboard(word).into_iter().map(moved).collect::<Bitboard>().0)
    };
    let (flipped, mirrored) = (by_squares(Square::flip), by_squares(Square::mirror));
    contest!(group, "flip", Scalar, flipped, checksum!(words, |&it| Bitboard(it).flip().0));
    contest!(group, "mirror", Scalar, mirrored, checksum!(words, |&it| Bitboard(it).mirror().0));
    contest!(group, "flip-by-squares", Scalar, flipped, by_squares(Square::flip));
}
