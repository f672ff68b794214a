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

/// Compiles `$body` once for each backend, and runs the copy for `$cpu` or for the chosen one.
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    (|$backend:ident| $body:expr) => {
        $crate::with_backend!($crate::cpu::Cpu::chosen(), |$backend| $body)
    };
    ($cpu:expr, |$backend:ident| $body:expr) => {{
        let cpu: &$crate::cpu::Cpu = $cpu;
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
                let $backend = (simd, $crate::attacks::Pext(simd.into()));
                $body
            }
            // Every processor with this level runs PEXT in hardware.
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Token::Avx512(simd) => {
                let $backend = (simd, $crate::attacks::Pext(simd.into()));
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
