//! The 64-bit ARM level.
#![allow(unsafe_code)]

use super::{Level, Simd};
use std::arch::aarch64::*;

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// The token, or the feature that the processor lacks.
    pub fn detect() -> Result<Self, &'static str> {
        if std::arch::is_aarch64_feature_detected!("neon") { Ok(Self(())) } else { Err("neon") }
    }
}

impl Simd for Neon {
    const LEVEL: Level = Level::Neon;
    const LANES: usize = 8;
    type I16 = int16x8_t;
    type I32 = int32x4_t;

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        #[inline]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { enter(work) }
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> int16x8_t {
        // SAFETY: `self` proves NEON, and the slice is exactly one vector long.
        unsafe { vld1q_s16(from[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, to: &mut [i16], vector: int16x8_t) {
        // SAFETY: `self` proves NEON, and the slice is exactly one vector long.
        unsafe { vst1q_s16(to[..Self::LANES].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn zero_sums(self) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_s32(0) }
    }

    intrinsics! {
        fn splat(value: i16) -> int16x8_t = vdupq_n_s16;
        fn add(a: int16x8_t, b: int16x8_t) -> int16x8_t = vaddq_s16;
        fn sub(a: int16x8_t, b: int16x8_t) -> int16x8_t = vsubq_s16;
        fn mul(a: int16x8_t, b: int16x8_t) -> int16x8_t = vmulq_s16;
        fn min(a: int16x8_t, b: int16x8_t) -> int16x8_t = vminq_s16;
        fn max(a: int16x8_t, b: int16x8_t) -> int16x8_t = vmaxq_s16;
        fn dot_add(sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t = dot_add;
        fn total(sums: int32x4_t) -> i64 = vaddlvq_s32;
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn dot_add(sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t {
    vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b)
}
