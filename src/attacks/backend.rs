//! A level and its best sliders, as one type that hot code is generic over.

use super::Sliders;
use crate::cpu::Simd;
use crate::types::{Bitboard, Square};

/// A level's instructions together with a way to find slider attacks.
pub trait Backend: Sliders {
    /// The level.
    type Simd: Simd;

    /// The level's token.
    fn simd(self) -> Self::Simd;

    /// Runs `work`, which should be `#[inline(always)]`, with the level's instructions enabled.
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd().vectorize(work)
    }
}

impl<V: Simd, S: Sliders> Sliders for (V, S) {
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.1.bishop(square, occupied)
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.1.rook(square, occupied)
    }
}

impl<V: Simd, S: Sliders> Backend for (V, S) {
    type Simd = V;

    #[inline(always)]
    fn simd(self) -> V {
        self.0
    }
}

/// Compiles `$body` for the portable level and for AVX2 only. Each copy of the search is slow to
/// compile with debug assertions, and `.ci/run` checks every backend in a release build.
#[cfg(all(debug_assertions, target_arch = "x86_64"))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    (|$backend:ident| $body:expr) => {{
        use $crate::cpu::{Avx2, Cpu, Level, Portable};
        match Avx2::detect() {
            Ok(simd) if Cpu::chosen().token.level() >= Level::Avx2 => {
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
            _ => {
                let simd = Portable::detect().expect("every x86-64 processor has SSE2");
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
        }
    }};
}

/// Compiles `$body` once for each backend, and runs the copy for the chosen one.
#[cfg(not(all(debug_assertions, target_arch = "x86_64")))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    (|$backend:ident| $body:expr) => {{
        let cpu = $crate::cpu::Cpu::chosen();
        match cpu.token {
            $crate::cpu::Token::Portable(simd) => {
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Popcnt(simd) => {
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Avx2(simd) if !cpu.fast_pext => {
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Avx2(simd) => {
                let $backend = (simd, $crate::attacks::Pdep(simd.into()));
                $body
            }
            // Every processor with these levels runs PEXT in hardware.
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Avx512bw(simd) => {
                let $backend = (simd, $crate::attacks::Pdep(simd.into()));
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Avx512(simd) => {
                let $backend = (simd, $crate::attacks::Pdep(simd.into()));
                $body
            }
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::Token::Neon(simd) => {
                let $backend = (simd, $crate::attacks::Magic);
                $body
            }
        }
    }};
}
