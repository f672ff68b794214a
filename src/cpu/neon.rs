//! The 64-bit ARM level.
#![allow(unsafe_code)]

use super::lanes::One;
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
    type F32 = float32x4_t;
    type Words = One;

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
    fn words(self) -> One {
        One(0)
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

    #[inline(always)]
    fn store_sums(self, to: &mut [i32], sums: int32x4_t) {
        // SAFETY: `self` proves NEON, and the slice is exactly one vector long.
        unsafe { vst1q_s32(to[..Self::LANES / 2].as_mut_ptr(), sums) }
    }

    #[inline(always)]
    fn load_floats(self, from: &[f32]) -> float32x4_t {
        // SAFETY: `self` proves NEON, and the slice is exactly one vector long.
        unsafe { vld1q_f32(from[..Self::LANES / 2].as_ptr()) }
    }

    #[inline(always)]
    fn store_floats(self, to: &mut [f32], vector: float32x4_t) {
        // SAFETY: `self` proves NEON, and the slice is exactly one vector long.
        unsafe { vst1q_f32(to[..Self::LANES / 2].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn add_scaled(self, sums: float32x4_t, factor: f32, vector: float32x4_t) -> float32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vaddq_f32(sums, vmulq_n_f32(vector, factor)) }
    }

    intrinsics! {
        fn splat_pair(pair: i32) -> int16x8_t = splat_pair;
        fn shift_right(vector: int16x8_t, bits: i32) -> int16x8_t = shift_right;
        fn byte_dot_add(sums: int32x4_t, a: [int16x8_t; 2], b: [int16x8_t; 2]) -> int32x4_t = byte_dot_add;
        fn add_sums(a: int32x4_t, b: int32x4_t) -> int32x4_t = vaddq_s32;
        fn splat(value: i16) -> int16x8_t = vdupq_n_s16;
        fn add(a: int16x8_t, b: int16x8_t) -> int16x8_t = vaddq_s16;
        fn sub(a: int16x8_t, b: int16x8_t) -> int16x8_t = vsubq_s16;
        fn mul(a: int16x8_t, b: int16x8_t) -> int16x8_t = vmulq_s16;
        fn min(a: int16x8_t, b: int16x8_t) -> int16x8_t = vminq_s16;
        fn max(a: int16x8_t, b: int16x8_t) -> int16x8_t = vmaxq_s16;
        fn dot_add(sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t = dot_add;
        fn nonzero_pairs(vector: int16x8_t) -> u16 = nonzero_pairs;
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn dot_add(sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t {
    let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
    vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(a, b)))
}

#[inline]
#[target_feature(enable = "neon")]
fn byte_dot_add(sums: int32x4_t, a: [int16x8_t; 2], b: [int16x8_t; 2]) -> int32x4_t {
    let [a, c] = [vreinterpretq_s8_s16(a[0]), vreinterpretq_s8_s16(a[1])];
    let [b, d] = [vreinterpretq_s8_s16(b[0]), vreinterpretq_s8_s16(b[1])];
    let low = vmlal_s8(vmull_s8(vget_low_s8(a), vget_low_s8(b)), vget_low_s8(c), vget_low_s8(d));
    vpadalq_s16(sums, vpaddq_s16(low, vmlal_high_s8(vmull_high_s8(a, b), c, d)))
}

#[inline]
#[target_feature(enable = "neon")]
fn splat_pair(pair: i32) -> int16x8_t {
    vreinterpretq_s16_s32(vdupq_n_s32(pair))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right(vector: int16x8_t, bits: i32) -> int16x8_t {
    vreinterpretq_s16_u16(vshlq_u16(vreinterpretq_u16_s16(vector), vdupq_n_s16(-bits as i16)))
}

#[inline]
#[target_feature(enable = "neon")]
fn nonzero_pairs(vector: int16x8_t) -> u16 {
    let pairs = vreinterpretq_u32_s16(vector);
    vaddvq_u32(vandq_u32(vtstq_u32(pairs, pairs), bytemuck::must_cast([1u32, 2, 4, 8]))) as u16
}
