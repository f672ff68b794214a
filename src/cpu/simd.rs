//! The vector operations that every level offers, and their scalar definition.

use super::Level;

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
    /// A vector of 32-bit sums.
    type I32: Copy;

    /// Runs `work`, which should be `#[inline(always)]`, with the level's instructions enabled.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// Reads the first `LANES` numbers of `from`.
    fn load(self, from: &[i16]) -> Self::I16;
    /// Overwrites the first `LANES` numbers of `to`.
    fn store(self, to: &mut [i16], vector: Self::I16);
    /// `value` in every lane.
    fn splat(self, value: i16) -> Self::I16;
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
    /// Sums that are all zero.
    fn zero_sums(self) -> Self::I32;
    /// Adds the products of `a` and `b` to `sums`, spread evenly over at least four lanes.
    fn dot_add(self, sums: Self::I32, a: Self::I16, b: Self::I16) -> Self::I32;
    /// The total of all lanes, which cannot overflow.
    fn total(self, sums: Self::I32) -> i64;
}

/// The reference: plain loops that any processor runs.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

#[inline(always)]
fn lanewise(a: [i16; 8], b: [i16; 8], operation: impl Fn(i16, i16) -> i16) -> [i16; 8] {
    std::array::from_fn(|lane| operation(a[lane], b[lane]))
}

impl Simd for Scalar {
    const LEVEL: Level = Level::Portable;
    const LANES: usize = 8;
    type I16 = [i16; 8];
    type I32 = [i32; 8];

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        // A call, as on the other levels, so that recursion through here is not inlined.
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
    fn zero_sums(self) -> [i32; 8] {
        [0; 8]
    }

    #[inline(always)]
    fn dot_add(self, sums: [i32; 8], a: [i16; 8], b: [i16; 8]) -> [i32; 8] {
        std::array::from_fn(|lane| sums[lane].wrapping_add(i32::from(a[lane]) * i32::from(b[lane])))
    }

    #[inline(always)]
    fn total(self, sums: [i32; 8]) -> i64 {
        sums.into_iter().map(i64::from).sum()
    }
}

/// Whether `simd` computes what [`Scalar`] computes, on a sample that uses every operation.
pub(super) fn agrees_with_scalar(simd: impl Simd) -> bool {
    fn sample<S: Simd>(simd: S) -> ([i16; 64], i64) {
        let input: [i16; 64] = std::array::from_fn(|lane| (lane * lane * 37 % 701) as i16 - 200);
        let mut output = [0; 64];
        let mut sums = simd.zero_sums();
        for start in (0..64).step_by(S::LANES) {
            let raw = simd.load(&input[start..]);
            let clipped = simd.min(simd.max(raw, simd.splat(0)), simd.splat(255));
            let mixed = simd.sub(simd.mul(raw, clipped), simd.add(raw, raw));
            simd.store(&mut output[start..], mixed);
            sums = simd.dot_add(sums, mixed, clipped);
        }
        (output, simd.total(sums))
    }
    sample(simd) == sample(Scalar)
}
