//! The x86-64 levels. A token can only be had from its `detect`, which makes its methods safe.
#![allow(unsafe_code)]

use super::lanes::{Four, Two};
use super::{Level, Simd};
use std::arch::x86_64::*;

/// Defines a level's token from its features and its vector instructions.
macro_rules! level {
    (
        $(#[$doc:meta])*
        $token:ident, $vector:ty, $words:ty, [$($feature:tt),*],
        [$splat:ident, $add:ident, $sub:ident, $mul:ident, $min:ident, $max:ident],
        [$splat_pair:ident, $shift_right:ident, $nonzero_pairs:ident],
        [$zero:ident, $dot_add:ident, $byte_dot_add:ident, $add_sums:ident],
        [$floats:ty, $add_scaled:ident]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $token(());

        impl $token {
            /// The token, or the first feature that the processor lacks.
            pub fn detect() -> Result<Self, &'static str> {
                $(if !is_x86_feature_detected!($feature) {
                    return Err($feature);
                })*
                Ok(Self(()))
            }
        }

        impl Simd for $token {
            const LEVEL: Level = Level::$token;
            const LANES: usize = size_of::<$vector>() / 2;
            type I16 = $vector;
            type I32 = $vector;
            type F32 = $floats;
            type Words = $words;

            #[inline(always)]
            fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                #[inline]
                fn enter<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` proves that the processor has these features.
                unsafe { enter(work) }
            }

            #[inline(always)]
            fn load(self, from: &[i16]) -> $vector {
                // SAFETY: the slice is exactly one vector long, and any bits are a vector.
                unsafe { from[..Self::LANES].as_ptr().cast::<$vector>().read_unaligned() }
            }

            #[inline(always)]
            fn words(self) -> $words {
                self.into()
            }

            #[inline(always)]
            fn store(self, to: &mut [i16], vector: $vector) {
                // SAFETY: the slice is exactly one vector long, and any bits are numbers.
                unsafe { to[..Self::LANES].as_mut_ptr().cast::<$vector>().write_unaligned(vector) }
            }

            #[inline(always)]
            fn store_sums(self, to: &mut [i32], sums: $vector) {
                self.store(bytemuck::must_cast_slice_mut(to), sums);
            }

            #[inline(always)]
            fn shift_right(self, vector: $vector, bits: i32) -> $vector {
                // SAFETY: `self` proves that the processor has the instructions.
                unsafe { $shift_right(vector, _mm_cvtsi32_si128(bits)) }
            }

            #[inline(always)]
            fn load_floats(self, from: &[f32]) -> $floats {
                bytemuck::must_cast(self.load(bytemuck::must_cast_slice(from)))
            }

            #[inline(always)]
            fn store_floats(self, to: &mut [f32], vector: $floats) {
                self.store(bytemuck::must_cast_slice_mut(to), bytemuck::must_cast(vector));
            }

            intrinsics! {
                fn add_scaled(sums: $floats, factor: f32, vector: $floats) -> $floats = $add_scaled;
                fn splat(value: i16) -> $vector = $splat;
                fn splat_pair(pair: i32) -> $vector = $splat_pair;
                fn add(a: $vector, b: $vector) -> $vector = $add;
                fn sub(a: $vector, b: $vector) -> $vector = $sub;
                fn mul(a: $vector, b: $vector) -> $vector = $mul;
                fn min(a: $vector, b: $vector) -> $vector = $min;
                fn max(a: $vector, b: $vector) -> $vector = $max;
                fn zero_sums() -> $vector = $zero;
                fn dot_add(sums: $vector, a: $vector, b: $vector) -> $vector = $dot_add;
                fn byte_dot_add(sums: $vector, a: [$vector; 2], b: [$vector; 2]) -> $vector = $byte_dot_add;
                fn add_sums(a: $vector, b: $vector) -> $vector = $add_sums;
                fn nonzero_pairs(vector: $vector) -> u16 = $nonzero_pairs;
            }
        }
    };
}

level! {
    /// SSE2, which every x86-64 processor has.
    Portable, __m128i, Two, ["sse2"],
    [_mm_set1_epi16, _mm_add_epi16, _mm_sub_epi16, _mm_mullo_epi16, _mm_min_epi16, _mm_max_epi16],
    [_mm_set1_epi32, _mm_srl_epi16, nonzero_pairs_128],
    [_mm_setzero_si128, dot_add_128, byte_dot_add_sse2, _mm_add_epi32],
    [__m128, add_scaled_128]
}

level! {
    /// Nehalem, Bulldozer and later.
    Popcnt, __m128i, Two, ["ssse3", "sse4.1", "sse4.2", "popcnt"],
    [_mm_set1_epi16, _mm_add_epi16, _mm_sub_epi16, _mm_mullo_epi16, _mm_min_epi16, _mm_max_epi16],
    [_mm_set1_epi32, _mm_srl_epi16, nonzero_pairs_128],
    [_mm_setzero_si128, dot_add_128, byte_dot_add_128, _mm_add_epi32],
    [__m128, add_scaled_128]
}

level! {
    /// Haswell, Excavator and later.
    Avx2, __m256i, Four, ["popcnt", "avx2", "fma", "bmi1", "bmi2", "lzcnt"],
    [_mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_mullo_epi16, _mm256_min_epi16, _mm256_max_epi16],
    [_mm256_set1_epi32, _mm256_srl_epi16, nonzero_pairs_256],
    [_mm256_setzero_si256, dot_add_256, byte_dot_add_256, _mm256_add_epi32],
    [__m256, add_scaled_256]
}

level! {
    /// The server processors from Skylake to Cooper Lake.
    Avx512bw, __m512i, Four,
    [
        "popcnt", "avx2", "fma", "bmi1", "bmi2", "lzcnt", "avx512f", "avx512bw", "avx512cd", "avx512dq",
        "avx512vl"
    ],
    [_mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_mullo_epi16, _mm512_min_epi16, _mm512_max_epi16],
    [_mm512_set1_epi32, _mm512_srl_epi16, nonzero_pairs_512],
    [_mm512_setzero_si512, dot_add_512, byte_dot_add_512, _mm512_add_epi32],
    [__m512, add_scaled_512]
}

level! {
    /// Ice Lake, Zen 4 and later.
    Avx512, __m512i, Four,
    [
        "popcnt", "avx2", "fma", "bmi1", "bmi2", "lzcnt", "avx512f", "avx512bw", "avx512cd", "avx512dq",
        "avx512vl", "avx512vnni", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "avx512bitalg", "gfni"
    ],
    [_mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_mullo_epi16, _mm512_min_epi16, _mm512_max_epi16],
    [_mm512_set1_epi32, _mm512_srl_epi16, nonzero_pairs_512],
    [_mm512_setzero_si512, _mm512_dpwssd_epi32, byte_dot_add_vnni, _mm512_add_epi32],
    [__m512, add_scaled_512]
}

#[inline]
#[target_feature(enable = "sse2")]
fn dot_add_128(sums: __m128i, a: __m128i, b: __m128i) -> __m128i {
    _mm_add_epi32(sums, _mm_madd_epi16(a, b))
}

#[inline]
#[target_feature(enable = "avx2")]
fn dot_add_256(sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
    _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn dot_add_512(sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
    _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
}

/// SSE2 cannot multiply bytes, so the low and the high ones are widened in turn.
#[inline]
#[target_feature(enable = "sse2")]
fn byte_dot_add_sse2(mut sums: __m128i, a: [__m128i; 2], b: [__m128i; 2]) -> __m128i {
    for (a, b) in a.into_iter().zip(b) {
        let low_a = _mm_and_si128(a, _mm_set1_epi16(0xff));
        sums = dot_add_128(sums, low_a, _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(b)));
        sums = dot_add_128(sums, _mm_srli_epi16::<8>(a), _mm_srai_epi16::<8>(b));
    }
    sums
}

#[inline]
#[target_feature(enable = "ssse3")]
fn byte_dot_add_128(sums: __m128i, a: [__m128i; 2], b: [__m128i; 2]) -> __m128i {
    let words = _mm_add_epi16(_mm_maddubs_epi16(a[0], b[0]), _mm_maddubs_epi16(a[1], b[1]));
    dot_add_128(sums, words, _mm_set1_epi16(1))
}

#[inline]
#[target_feature(enable = "avx2")]
fn byte_dot_add_256(sums: __m256i, a: [__m256i; 2], b: [__m256i; 2]) -> __m256i {
    let words =
        _mm256_add_epi16(_mm256_maddubs_epi16(a[0], b[0]), _mm256_maddubs_epi16(a[1], b[1]));
    dot_add_256(sums, words, _mm256_set1_epi16(1))
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn byte_dot_add_512(sums: __m512i, a: [__m512i; 2], b: [__m512i; 2]) -> __m512i {
    let words =
        _mm512_add_epi16(_mm512_maddubs_epi16(a[0], b[0]), _mm512_maddubs_epi16(a[1], b[1]));
    dot_add_512(sums, words, _mm512_set1_epi16(1))
}

#[inline]
#[target_feature(enable = "avx512vnni")]
fn byte_dot_add_vnni(sums: __m512i, a: [__m512i; 2], b: [__m512i; 2]) -> __m512i {
    _mm512_dpbusd_epi32(_mm512_dpbusd_epi32(sums, a[0], b[0]), a[1], b[1])
}

#[inline]
#[target_feature(enable = "sse2")]
fn nonzero_pairs_128(vector: __m128i) -> u16 {
    _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(vector, _mm_setzero_si128()))) as u16 ^ 0xf
}

#[inline]
#[target_feature(enable = "avx2")]
fn nonzero_pairs_256(vector: __m256i) -> u16 {
    let is_zero = _mm256_cmpeq_epi32(vector, _mm256_setzero_si256());
    _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) as u16 ^ 0xff
}

#[inline]
#[target_feature(enable = "avx512f")]
fn nonzero_pairs_512(vector: __m512i) -> u16 {
    _mm512_test_epi32_mask(vector, vector)
}

#[inline]
#[target_feature(enable = "sse2")]
fn add_scaled_128(sums: __m128, factor: f32, vector: __m128) -> __m128 {
    _mm_add_ps(sums, _mm_mul_ps(_mm_set1_ps(factor), vector))
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_scaled_256(sums: __m256, factor: f32, vector: __m256) -> __m256 {
    _mm256_add_ps(sums, _mm256_mul_ps(_mm256_set1_ps(factor), vector))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn add_scaled_512(sums: __m512, factor: f32, vector: __m512) -> __m512 {
    _mm512_add_ps(sums, _mm512_mul_ps(_mm512_set1_ps(factor), vector))
}

/// Proof that the processor has PEXT and PDEP, fast or not.
#[derive(Clone, Copy, Debug)]
pub struct Bmi2(());

impl Bmi2 {
    /// Gathers the bits of `value` under `mask` into the low bits.
    #[inline(always)]
    pub fn pext(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` comes from a level that includes BMI2.
        unsafe { _pext_u64(value, mask) }
    }

    /// Scatters the low bits of `value` to the bits of `mask`.
    #[inline(always)]
    pub fn pdep(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` comes from a level that includes BMI2.
        unsafe { _pdep_u64(value, mask) }
    }
}

/// Lets a token be converted to another whose instructions it includes.
macro_rules! includes {
    ($($token:ident => $part:ident),*) => {$(
        impl From<$token> for $part {
            #[inline(always)]
            fn from(_: $token) -> Self {
                Self(())
            }
        }
    )*};
}
includes!(Avx2 => Bmi2, Avx512bw => Bmi2, Avx512 => Bmi2, Avx512bw => Avx2);

/// Whether PEXT runs in microcode, as it does on AMD and Hygon processors before Zen 3.
pub(super) fn has_slow_pext() -> bool {
    let name = __cpuid(0);
    let vendor: [u8; 12] = bytemuck::must_cast([name.ebx, name.edx, name.ecx]);
    is_microcoded(&vendor, __cpuid(1).eax)
}

fn is_microcoded(vendor: &[u8; 12], signature: u32) -> bool {
    const ZEN_3: u32 = 0x19;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3
}

#[cfg(test)]
mod tests {
    use super::is_microcoded;

    #[test]
    fn pext_is_slow_on_amd_before_zen_3() {
        let (zen_2, zen_3, haswell) = (0x0087_0f10, 0x00a2_0f10, 0x0003_06c3);
        assert!(is_microcoded(b"AuthenticAMD", zen_2));
        assert!(!is_microcoded(b"AuthenticAMD", zen_3));
        assert!(!is_microcoded(b"GenuineIntel", haswell));
    }
}
