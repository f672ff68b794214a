//! A backend: a CPU level (such as AVX2) paired with a method of finding slider attacks. Hot code
//! is generic over it.

use super::Sliders;
use crate::cpu::Simd;
use crate::types::{Bitboard, Square};

/// A CPU level's instructions, together with a method of finding slider attacks.
pub trait Backend: Sliders {
    /// The type of the CPU level's token.
    type Simd: Simd;

    /// The token that proves that the processor has this level's instructions.
    fn simd(self) -> Self::Simd;

    /// Runs `work` with the CPU level's instructions enabled. `work` should be `#[inline(always)]`,
    /// or it is compiled without them.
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

/// The debug build's version: compiles `$body` only for the portable level and for AVX2, and runs
/// the copy that suits the processor. Each copy of the search is slow to compile with debug
/// assertions, and `.ci/run` checks every backend in a release build.
#[cfg(all(debug_assertions, target_arch = "x86_64"))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    (|$backend:ident| $body:expr) => {{
        use $crate::internals::{Avx2, Cpu, Level, Portable};
        match Avx2::detect() {
            Ok(simd) if Cpu::chosen().token.level() >= Level::Avx2 => {
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
            _ => {
                let simd = Portable::detect().expect("every x86-64 processor has SSE2");
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
        }
    }};
}

/// Compiles `$body` once for each backend, and runs the copy for the CPU level that was chosen at
/// start-up.
#[cfg(not(all(debug_assertions, target_arch = "x86_64")))]
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    (|$backend:ident| $body:expr) => {{
        let cpu = $crate::internals::Cpu::chosen();
        match cpu.token {
            $crate::internals::Token::Portable(simd) => {
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Popcnt(simd) => {
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx2(simd) if !cpu.fast_pext => {
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx2(simd) => {
                let $backend = (simd, $crate::internals::Pdep(simd.into()));
                $body
            }
            // Every processor with AVX-512 has a fast PEXT, so these levels need no magic tables.
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx512bw(simd) => {
                let $backend = (simd, $crate::internals::Pdep(simd.into()));
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx512(simd) => {
                let $backend = (simd, $crate::internals::Pdep(simd.into()));
                $body
            }
            #[cfg(target_arch = "aarch64")]
            $crate::internals::Token::Neon(simd) => {
                let $backend = (simd, $crate::internals::Magic);
                $body
            }
        }
    }};
}
