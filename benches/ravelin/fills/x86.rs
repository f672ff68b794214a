//! SIMD fills that run several directions of one board at once. Each is a Kogge-Stone fill if
//! `DOUBLING` is true, and otherwise a Dumb7 fill.
#![allow(unsafe_code)]

use super::army::{Army, sliders_by_fill};
use bytemuck::must_cast;
use ravelin::Square;
use ravelin::internals::{Avx2, Bitboard, Sliders};
use std::arch::x86_64::*;

const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;

/// Expands to the attacks of `$sliders`. The caller supplies the expression `$shifted`, which must
/// shift `$set` by `$steps` squares.
macro_rules! fill {
    ($and:ident, $or:ident, $sliders:expr, $empty:expr, $landings:expr,
     |$set:ident, $steps:ident| $shifted:expr) => {{
        let (mut reached, mut open) = ($sliders, $and($empty, $landings));
        if DOUBLING {
            for $steps in [1, 2, 4] {
                let $set = reached;
                reached = $or(reached, $and(open, $shifted));
                let $set = open;
                open = $and(open, $shifted);
            }
        } else {
            let (mut $set, $steps) = (reached, 1);
            for _ in 0..6 {
                $set = $and(open, $shifted);
                reached = $or(reached, $set);
            }
        }
        let ($set, $steps) = (reached, 1);
        $and($shifted, $landings)
    }};
}

/// SSE2 shifts both lanes by the same amount. So the second lane holds the board flipped
/// vertically, and one shift moves up the board in the first lane and down it in the second. For
/// the two directions along a rank, the second lane only repeats the work of the first.
#[derive(Clone, Copy)]
pub struct Sse2<const DOUBLING: bool>;

impl<const DOUBLING: bool> Sse2<DOUBLING> {
    #[inline(always)]
    pub fn attacks(army: Army) -> u64 {
        let [straight, diagonal, empty] = [army.straight, army.diagonal, army.empty];
        let both = |set: u64| must_cast::<_, __m128i>([set, set.swap_bytes()]);
        let (straight, diagonal, empty) = (both(straight), both(diagonal), both(empty));
        macro_rules! ray {
            ($shift:ident, $bits:literal, $sliders:expr, $landings:expr) => {
                fill!(
                    _mm_and_si128,
                    _mm_or_si128,
                    $sliders,
                    empty,
                    both($landings),
                    |set, steps| { $shift(set, _mm_cvtsi32_si128($bits * steps)) }
                )
            };
        }
        // SAFETY: every x86-64 processor has SSE2.
        let [upright, flipped]: [u64; 2] = must_cast(unsafe {
            let east = ray!(_mm_sll_epi64, 1, straight, NOT_A);
            let ranks = _mm_or_si128(east, ray!(_mm_srl_epi64, 1, straight, NOT_H));
            let rising = ray!(_mm_sll_epi64, 9, diagonal, NOT_A);
            let diagonals = _mm_or_si128(rising, ray!(_mm_sll_epi64, 7, diagonal, NOT_H));
            _mm_or_si128(_mm_or_si128(ranks, diagonals), ray!(_mm_sll_epi64, 8, straight, u64::MAX))
        });
        upright | flipped.swap_bytes()
    }
}

/// AVX2 can shift each lane by a different amount. One fill covers the four directions that shift
/// left, and a second the four that shift right.
#[derive(Clone, Copy)]
pub struct Avx<const DOUBLING: bool>(pub Avx2);

impl<const DOUBLING: bool> Avx<DOUBLING> {
    #[inline(always)]
    pub fn attacks(self, Army { straight, diagonal, empty }: Army) -> u64 {
        let vector = must_cast::<[u64; 4], __m256i>;
        let (sliders, empty) =
            (vector([straight, straight, diagonal, diagonal]), vector([empty; 4]));
        macro_rules! rays {
            ($shift:ident, $landings:expr) => {
                fill!(
                    _mm256_and_si256,
                    _mm256_or_si256,
                    sliders,
                    empty,
                    vector($landings),
                    |set, steps| { $shift(set, vector([8 * steps, steps, 9 * steps, 7 * steps])) }
                )
            };
        }
        // SAFETY: the token proves AVX2.
        let [files, ranks, rising, falling]: [u64; 4] = must_cast(unsafe {
            let upwards = rays!(_mm256_sllv_epi64, [u64::MAX, NOT_A, NOT_A, NOT_H]);
            _mm256_or_si256(upwards, rays!(_mm256_srlv_epi64, [u64::MAX, NOT_H, NOT_H, NOT_A]))
        });
        files | ranks | rising | falling
    }
}

sliders_by_fill!(Sse2<true>, |_, army| Self::attacks(army));
sliders_by_fill!(Avx<true>, |fill, army| fill.attacks(army));
