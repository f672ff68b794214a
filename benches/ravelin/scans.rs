//! Bit scans.

use crate::harness::{checksum, contest, group};
use criterion::Criterion;
use ravelin::Square;
#[cfg(target_arch = "x86_64")]
use ravelin::internals::Avx2;
use ravelin::internals::{Bitboard, Scalar};

/// A De Bruijn sequence: all its six-bit windows differ, so after a left shift the top six bits
/// identify the amount of the shift.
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

/// Scans from the highest bit down. That bit is isolated by first copying it into all lower bits.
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

pub fn bench(criterion: &mut Criterion, words: &[u64]) {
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
