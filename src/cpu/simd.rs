//! The vector operations that every level offers, and their scalar definition.

use super::Level;
use super::lanes::{Lanes, One};

/// Proof that the processor has a level's instructions, and the way to use them.
///
/// Arithmetic wraps, and every level gives the integers that [`Scalar`] gives.
pub trait Simd: Copy + Send + Sync + 'static {
    /// The level that this token proves.
    const LEVEL: Level;
    /// How many numbers an `I16` holds.
    const LANES: usize;
    /// A vector of 16-bit integers.
    type I16: Copy;
    /// A vector of 32-bit sums, one for each pair of neighbouring lanes.
    type I32: Copy;
    /// A vector of `LANES / 2` floating-point numbers, which only the trainer uses.
    type F32: Copy;
    /// A vector of up to four bitboards.
    type Words: Lanes;

    /// Runs `work`, which should be `#[inline(always)]`, with the level's instructions enabled.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// A vector of empty bitboards, from which others are made.
    fn words(self) -> Self::Words;

    /// Reads the first `LANES` numbers of `from`.
    fn load(self, from: &[i16]) -> Self::I16;
    /// Overwrites the first `LANES` numbers of `to`.
    fn store(self, to: &mut [i16], vector: Self::I16);
    /// `value` in every lane.
    fn splat(self, value: i16) -> Self::I16;
    /// The two halves of `pair`, the low one first, in every pair of lanes.
    fn splat_pair(self, pair: i32) -> Self::I16;
    /// Sums, lane by lane.
    fn add(self, a: Self::I16, b: Self::I16) -> Self::I16;
    /// Differences, lane by lane.
    fn sub(self, a: Self::I16, b: Self::I16) -> Self::I16;
    /// The low halves of the products, lane by lane.
    fn mul(self, a: Self::I16, b: Self::I16) -> Self::I16;
    /// Minima, lane by lane.
    fn min(self, a: Self::I16, b: Self::I16) -> Self::I16;
    /// Maxima, lane by lane.
    fn max(self, a: Self::I16, b: Self::I16) -> Self::I16;
    /// Each lane shifted right by `bits`, with zeros coming in.
    fn shift_right(self, vector: Self::I16, bits: i32) -> Self::I16;
    /// One bit for each pair of neighbouring lanes that are not both zero.
    fn nonzero_pairs(self, vector: Self::I16) -> u16;
    /// Sums that are all zero.
    fn zero_sums(self) -> Self::I32;
    /// Adds to each sum the products of its two lanes in `a` and `b`.
    fn dot_add(self, sums: Self::I32, a: Self::I16, b: Self::I16) -> Self::I32;
    /// Adds to each sum the products of its bytes in `a`, from 0 to 127, and in `b`, from -64 to 64.
    fn byte_dot_add(self, sums: Self::I32, a: [Self::I16; 2], b: [Self::I16; 2]) -> Self::I32;
    /// Sums of sums, lane by lane.
    fn add_sums(self, a: Self::I32, b: Self::I32) -> Self::I32;
    /// Overwrites the first `LANES / 2` numbers of `to`.
    fn store_sums(self, to: &mut [i32], sums: Self::I32);

    /// Reads the first `LANES / 2` numbers of `from`.
    fn load_floats(self, from: &[f32]) -> Self::F32;
    /// Overwrites the first `LANES / 2` numbers of `to`.
    fn store_floats(self, to: &mut [f32], vector: Self::F32);
    /// `sums + factor × vector`. It is never fused, so that every level rounds alike.
    fn add_scaled(self, sums: Self::F32, factor: f32, vector: Self::F32) -> Self::F32;
}

/// The reference: plain loops that any processor runs.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

#[inline(always)]
fn lanewise(a: [i16; 8], b: [i16; 8], operation: impl Fn(i16, i16) -> i16) -> [i16; 8] {
    std::array::from_fn(|lane| operation(a[lane], b[lane]))
}

/// Adds to each sum what `product` gives for its two lanes.
#[inline(always)]
fn add_pairwise(sums: [i32; 4], product: impl Fn(usize) -> i32) -> [i32; 4] {
    std::array::from_fn(|at| {
        sums[at].wrapping_add(product(2 * at)).wrapping_add(product(2 * at + 1))
    })
}

impl Simd for Scalar {
    const LEVEL: Level = Level::Portable;
    const LANES: usize = 8;
    type I16 = [i16; 8];
    type I32 = [i32; 4];
    type F32 = [f32; 4];
    type Words = One;

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        // This is a function call, as on the other levels, so that recursion through it is not
        // inlined.
        #[inline]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        enter(work)
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> [i16; 8] {
        std::array::from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn words(self) -> One {
        One(0)
    }

    #[inline(always)]
    fn store(self, to: &mut [i16], vector: [i16; 8]) {
        to[..8].copy_from_slice(&vector);
    }

    #[inline(always)]
    fn splat(self, value: i16) -> [i16; 8] {
        [value; 8]
    }

    #[inline(always)]
    fn add(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        lanewise(a, b, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        lanewise(a, b, i16::wrapping_sub)
    }

    #[inline(always)]
    fn mul(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        lanewise(a, b, i16::wrapping_mul)
    }

    #[inline(always)]
    fn min(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        lanewise(a, b, i16::min)
    }

    #[inline(always)]
    fn max(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        lanewise(a, b, i16::max)
    }

    #[inline(always)]
    fn splat_pair(self, pair: i32) -> [i16; 8] {
        std::array::from_fn(|lane| (pair >> (lane % 2 * 16)) as i16)
    }

    #[inline(always)]
    fn shift_right(self, vector: [i16; 8], bits: i32) -> [i16; 8] {
        vector.map(|lane| (lane as u16 >> bits) as i16)
    }

    #[inline(always)]
    fn zero_sums(self) -> [i32; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn dot_add(self, sums: [i32; 4], a: [i16; 8], b: [i16; 8]) -> [i32; 4] {
        add_pairwise(sums, |lane| i32::from(a[lane]) * i32::from(b[lane]))
    }

    #[inline(always)]
    fn byte_dot_add(self, sums: [i32; 4], a: [[i16; 8]; 2], b: [[i16; 8]; 2]) -> [i32; 4] {
        let low = |a: i16, b: i16| i32::from(a as i8) * i32::from(b as i8);
        let both = |a: i16, b: i16| low(a, b) + low(a >> 8, b >> 8);
        add_pairwise(sums, |lane| both(a[0][lane], b[0][lane]) + both(a[1][lane], b[1][lane]))
    }

    #[inline(always)]
    fn add_sums(self, a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
        std::array::from_fn(|at| a[at].wrapping_add(b[at]))
    }

    #[inline(always)]
    fn store_sums(self, to: &mut [i32], sums: [i32; 4]) {
        to[..4].copy_from_slice(&sums);
    }

    #[inline(always)]
    fn nonzero_pairs(self, vector: [i16; 8]) -> u16 {
        (0..4).map(|pair| u16::from(vector[2 * pair] | vector[2 * pair + 1] != 0) << pair).sum()
    }

    #[inline(always)]
    fn load_floats(self, from: &[f32]) -> [f32; 4] {
        std::array::from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn store_floats(self, to: &mut [f32], vector: [f32; 4]) {
        to[..4].copy_from_slice(&vector);
    }

    #[inline(always)]
    fn add_scaled(self, sums: [f32; 4], factor: f32, vector: [f32; 4]) -> [f32; 4] {
        std::array::from_fn(|lane| sums[lane] + factor * vector[lane])
    }
}

/// Whether `simd` computes what [`Scalar`] computes, on a sample that uses every integer operation.
pub(super) fn agrees_with_scalar(simd: impl Simd) -> bool {
    fn sample<S: Simd>(simd: S) -> ([i32; 32], u32) {
        let input: [i16; 64] = std::array::from_fn(|lane| (lane * lane * 37 % 701) as i16 - 300);
        let (mut stored, mut sums, mut nonzero) = ([0; 64], [0; 32], 0);
        for start in (0..64).step_by(S::LANES) {
            let raw = simd.load(&input[start..]);
            let clipped = simd.min(simd.max(raw, simd.splat(0)), simd.splat(127));
            simd.store(&mut stored[start..], simd.sub(simd.mul(raw, raw), simd.add(raw, clipped)));
            let mixed = simd.load(&stored[start..]);
            let words = simd.dot_add(simd.zero_sums(), simd.shift_right(mixed, 3), raw);
            let bytes = simd.byte_dot_add(
                words,
                [simd.splat_pair(0x0563_7f01), clipped],
                [simd.shift_right(mixed, 10), simd.splat_pair(0x40f1_c040)],
            );
            simd.store_sums(&mut sums[start / 2..], simd.add_sums(words, bytes));
            nonzero |= u32::from(simd.nonzero_pairs(clipped)) << (start / 2);
        }
        (sums, nonzero)
    }
    sample(simd) == sample(Scalar)
}
