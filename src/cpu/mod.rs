//! What the processor can do: found out once, and proved to the compiler by zero-sized tokens.
//!
//! Hot code is generic over a [`Simd`] token. It is entered through [`Simd::vectorize`], which
//! switches the token's instructions on, and all that it calls is `#[inline(always)]`.

/// Defines methods of a token that are each one intrinsic.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has the instruction.
            unsafe { $intrinsic($($argument),*) }
        }
    )*};
}

mod detect;
mod floats;
pub mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod simd;

#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use detect::{Cpu, Level, Token};
pub use floats::weighted_sum;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
#[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
pub use simd::Scalar as Portable;
pub use simd::{Scalar, Simd};
#[cfg(target_feature = "simd128")]
pub use wasm::Simd128 as Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512, Avx512bw, Bmi2, Popcnt, Portable};

/// Compiles `$body` once for each level, and runs the copy for `$token` or for the chosen level.
#[doc(hidden)]
#[macro_export]
macro_rules! with_simd {
    (|$simd:ident| $body:expr) => {
        $crate::with_simd!($crate::internals::Cpu::chosen().token, |$simd| $body)
    };
    ($token:expr, |$simd:ident| $body:expr) => {
        match $token {
            $crate::internals::Token::Portable($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Popcnt($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx512bw($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx512($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::internals::Token::Neon($simd) => $body,
        }
    };
}
