//! The quantisation scales, which turn the trainer's floating-point weights into the engine's integers.

use crate::eval::nnue::{DENSE_ONE, FEATURE_ONE, L1_ONE};

/// The integer that stands for an activation or a feature weight of one.
pub(super) const FEATURE_SCALE: f32 = FEATURE_ONE as f32;
/// The integer that stands for a weight of one in L1.
pub(super) const L1_SCALE: f32 = L1_ONE as f32;
/// The integer that stands for one in the dense layers.
pub(super) const DENSE_SCALE: f32 = DENSE_ONE as f32;

/// The largest piece weight. With one on every square, and the bias, a sum fits in 16 bits.
pub(super) const MAX_PIECE_WEIGHT: i16 = 504;

/// Rounds a value that is known to fit in 16 bits. Adding 1.5 × 2²³ leaves the integer in the low
/// bits of the mantissa. A cast with `as` would saturate, which the compiler does not vectorise.
#[inline(always)]
pub(super) fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// Rounds a value, and clamps it to 16 bits.
#[inline(always)]
pub(super) fn saturate(value: f32) -> i16 {
    round(value.clamp(-f32::from(i16::MAX), i16::MAX.into()))
}
