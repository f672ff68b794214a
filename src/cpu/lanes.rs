//! Several 64-bit words that are worked on together, each in a lane of its own.
//!
//! A vector can only be made from a token or from another vector. Having one therefore proves
//! that the processor has its instructions.

/// Implements the operators of a vector type, each by a function on the register that the type
/// wraps.
macro_rules! operators {
    ($vector:ident: $($name:ident $method:ident $function:path),*) => {$(
        impl $name for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($function(self.0, other.0))
            }
        }
    )*};
}

#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_feature = "simd128")]
pub use wasm::Two;
#[cfg(target_arch = "x86_64")]
pub use x86::{Eight, Four, Pair, Two};

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most lanes that any vector has.
pub const MAX_WIDTH: usize = 8;

/// A vector of words. Operators work lane by lane, and arithmetic wraps.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    /// The number of lanes.
    const WIDTH: usize;

    /// A vector with `word` in every lane. `self` only proves that the instructions are available.
    fn splat(self, word: u64) -> Self;
    /// A vector of the first `WIDTH` of `words`. `self` only proves that the instructions are
    /// available.
    fn load(self, words: &[u64; MAX_WIDTH]) -> Self;
    /// Writes the lanes whose bits are set in `chosen` to the start of `words`, in order. What
    /// follows them may be overwritten.
    fn pack(self, chosen: u8, words: &mut [u64; MAX_WIDTH]);
    /// One bit for each lane that is not zero.
    fn nonzero(self) -> u8;
    /// Shifts towards the high bits, or towards the low bits if `bits` is negative.
    fn shift(self, bits: i32) -> Self;
    /// The number of bits set in each lane.
    fn count(self) -> Self;
    /// The products of the low 32 bits.
    fn times(self, other: Self) -> Self;
    /// Keeps the lanes in which `test` is not zero, and clears the others.
    fn when(self, test: Self) -> Self;
    /// Keeps the lanes in which `test` is zero, and clears the others.
    fn unless(self, test: Self) -> Self;

    /// Whether any lane is not zero.
    #[inline(always)]
    fn any(self) -> bool {
        self.nonzero() != 0
    }

    /// Zero in every lane.
    #[inline(always)]
    fn zero(self) -> Self {
        self.splat(0)
    }

    /// The bits that are also in `mask`.
    #[inline(always)]
    fn masked(self, mask: u64) -> Self {
        self & self.splat(mask)
    }

    /// For a lane with a single bit set, all the bits below that one.
    #[inline(always)]
    fn below(self) -> Self {
        self - self.splat(1)
    }

    /// The lowest bit that is set.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & !self.below()
    }

    /// The total of all lanes.
    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = [0; MAX_WIDTH];
        self.pack(u8::MAX, &mut words);
        words[..Self::WIDTH].iter().fold(0, |sum, &word| sum.wrapping_add(word))
    }
}

/// Whether `lanes` compute what [`One`] computes, on a sample that uses every operation.
pub(super) fn agree_with_one(lanes: impl Lanes) -> bool {
    fn sample<L: Lanes>(lanes: L) -> Vec<u64> {
        // Every third word is zero, and each has room for a whole vector after it.
        let word =
            |at: usize| (at as u64 % 3).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(at as u32);
        let input: [u64; 3 * MAX_WIDTH] = std::hint::black_box(std::array::from_fn(word));
        let mut output = Vec::new();
        for words in input.array_windows::<{ MAX_WIDTH + 1 }>().step_by(L::WIDTH) {
            let ([first @ .., _], [_, second @ ..]) = (words, words);
            let (a, b) = (lanes.load(first), lanes.load(second));
            let mixed = ((a.shift(9) | b.shift(-7)) + a.times(b)) ^ (!a & b.masked(0x00ff_f0f0));
            let result = mixed.when(b) - a.count().unless(b) + mixed.count();
            let mut packed = [0; MAX_WIDTH];
            result.pack(a.nonzero(), &mut packed);
            output.extend(&packed[..a.nonzero().count_ones() as usize]);
        }
        output
    }
    sample(lanes) == sample(One(0))
}

/// A single word in an ordinary register: the reference for the wider vectors.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct One(pub u64);

operators!(One:
    BitAnd bitand u64::bitand, BitOr bitor u64::bitor, BitXor bitxor u64::bitxor,
    Add add u64::wrapping_add, Sub sub u64::wrapping_sub
);

impl Not for One {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Lanes for One {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn load(self, words: &[u64; MAX_WIDTH]) -> Self {
        Self(words[0])
    }

    #[inline(always)]
    fn pack(self, _: u8, words: &mut [u64; MAX_WIDTH]) {
        words[0] = self.0;
    }

    #[inline(always)]
    fn nonzero(self) -> u8 {
        u8::from(self.0 != 0)
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        Self(if bits < 0 { self.0 >> -bits } else { self.0 << bits })
    }

    #[inline(always)]
    fn count(self) -> Self {
        Self(self.0.count_ones().into())
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(u64::from(self.0 as u32) * u64::from(other.0 as u32))
    }

    #[inline(always)]
    fn when(self, test: Self) -> Self {
        Self(if test.0 == 0 { 0 } else { self.0 })
    }

    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        Self(if test.0 == 0 { self.0 } else { 0 })
    }
}
