//! The SIMD operations of WebAssembly. A module that uses them cannot even be loaded where they are
//! missing, so they need no detection and serve as the portable level.

use super::lanes::Two;
use super::{Level, Scalar, Simd};
use bytemuck::{must_cast, must_cast_slice, pod_read_unaligned};
use std::arch::wasm32::*;

/// The token for WebAssembly's 128-bit SIMD instructions.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Simd for Simd128 {
    const LEVEL: Level = Level::Portable;
    const LANES: usize = 8;
    type I16 = v128;
    type I32 = v128;
    type F32 = [f32; 4];
    type Words = Two;

    // This is kept as a call, because V8 allocates registers badly in a very long function.
    #[inline(never)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn words(self) -> Two {
        Two::EMPTY
    }

    #[inline(always)]
    fn load(self, from: &[i16]) -> v128 {
        pod_read_unaligned(must_cast_slice(&from[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, to: &mut [i16], vector: v128) {
        to[..Self::LANES].copy_from_slice(&must_cast::<_, [i16; 8]>(vector));
    }

    #[inline(always)]
    fn splat(self, value: i16) -> v128 {
        i16x8_splat(value)
    }

    #[inline(always)]
    fn splat_pair(self, pair: i32) -> v128 {
        i32x4_splat(pair)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn mul(self, a: v128, b: v128) -> v128 {
        i16x8_mul(a, b)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        i16x8_min(a, b)
    }

    #[inline(always)]
    fn max(self, a: v128, b: v128) -> v128 {
        i16x8_max(a, b)
    }

    #[inline(always)]
    fn shift_right(self, vector: v128, bits: i32) -> v128 {
        u16x8_shr(vector, bits as u32)
    }

    #[inline(always)]
    fn nonzero_pairs(self, vector: v128) -> u16 {
        i32x4_bitmask(i32x4_ne(vector, self.zero_sums())).into()
    }

    #[inline(always)]
    fn zero_sums(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn dot_add(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn byte_dot_add(self, sums: v128, a: [v128; 2], b: [v128; 2]) -> v128 {
        // WebAssembly cannot multiply bytes, so they are multiplied as 16-bit lanes. The sum of
        // four such products fits in 16 bits, so it is widened to 32 only once.
        let products = |a: v128, b: v128| {
            let low = i16x8_mul(v128_and(a, i16x8_splat(0xff)), i16x8_shr(i16x8_shl(b, 8), 8));
            i16x8_add(low, i16x8_mul(u16x8_shr(a, 8), i16x8_shr(b, 8)))
        };
        let lanes = i16x8_add(products(a[0], b[0]), products(a[1], b[1]));
        i32x4_add(sums, i32x4_extadd_pairwise_i16x8(lanes))
    }

    #[inline(always)]
    fn add_sums(self, a: v128, b: v128) -> v128 {
        i32x4_add(a, b)
    }

    #[inline(always)]
    fn store_sums(self, to: &mut [i32], sums: v128) {
        to[..Self::LANES / 2].copy_from_slice(&must_cast::<_, [i32; 4]>(sums));
    }

    #[inline(always)]
    fn load_floats(self, from: &[f32]) -> [f32; 4] {
        Scalar.load_floats(from)
    }

    #[inline(always)]
    fn store_floats(self, to: &mut [f32], vector: [f32; 4]) {
        Scalar.store_floats(to, vector);
    }

    #[inline(always)]
    fn add_scaled(self, sums: [f32; 4], factor: f32, vector: [f32; 4]) -> [f32; 4] {
        Scalar.add_scaled(sums, factor, vector)
    }
}
