//! The search's own move generator, with a method for slider attacks that is chosen at run time.

use super::Error;
use crate::attacks::{Backend, Hyperbola, KoggeStone, Magic};
#[cfg(target_arch = "x86_64")]
use crate::attacks::{HyperbolaSimd, Pdep, Pext};
use crate::board::Position;
#[cfg(target_arch = "x86_64")]
use crate::cpu::{Avx2, Popcnt};
use crate::cpu::{Cpu, Level, Scalar};
use crate::movegen::{self, EachMove, MoveList, Selection};

/// A way to find slider attacks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs)]
pub enum SliderChoice {
    Magic,
    Pext,
    Pdep,
    Hyperbola,
    HyperbolaSimd,
    KoggeStone,
}

impl SliderChoice {
    /// The default on `level`: PEXT if it is fast there, and otherwise magics.
    pub(super) fn fastest(level: Level) -> Self {
        if level >= Level::Avx2 && Cpu::chosen().fast_pext { Self::Pext } else { Self::Magic }
    }

    /// The generator with these sliders, on AVX2 if `level` includes it.
    pub(super) fn generator(self, level: Level) -> Result<Box<dyn AnyBackend>, Error> {
        #[cfg(target_arch = "x86_64")]
        if let (Ok(avx2), Ok(ssse3)) = (Avx2::detect(), Popcnt::detect())
            && level >= Level::Avx2
        {
            return Ok(match self {
                Self::Magic => Box::new((avx2, Magic)),
                Self::Pext => Box::new((avx2, Pext(avx2.into()))),
                Self::Pdep => Box::new((avx2, Pdep(avx2.into()))),
                Self::Hyperbola => Box::new((avx2, Hyperbola)),
                Self::HyperbolaSimd => Box::new((avx2, HyperbolaSimd(ssse3))),
                Self::KoggeStone => Box::new((avx2, KoggeStone)),
            });
        } else if let Ok(ssse3) = Popcnt::detect()
            && level >= Level::Popcnt
            && self == Self::HyperbolaSimd
        {
            return Ok(Box::new((ssse3, HyperbolaSimd(ssse3))));
        }
        let _ = level;
        match self {
            Self::Magic => Ok(Box::new((Scalar, Magic))),
            Self::Hyperbola => Ok(Box::new((Scalar, Hyperbola))),
            Self::KoggeStone => Ok(Box::new((Scalar, KoggeStone))),
            Self::HyperbolaSimd => Err(Error::SlidersUnavailable("hyperbola-simd", Level::Popcnt)),
            Self::Pext => Err(Error::SlidersUnavailable("pext", Level::Avx2)),
            Self::Pdep => Err(Error::SlidersUnavailable("pdep", Level::Avx2)),
        }
    }
}

/// A type-erased [`Backend`], so that the tree walk that calls it is compiled only once.
pub(super) trait AnyBackend: Send + Sync {
    /// Appends the legal moves to `moves`.
    fn list(&self, position: &Position, moves: &mut MoveList);

    /// The number of legal moves.
    fn count(&self, position: &Position) -> u32;
}

impl<B: Backend> AnyBackend for B {
    fn list(&self, position: &Position, moves: &mut MoveList) {
        self.enter(
            #[inline(always)]
            || {
                let mut sink = EachMove(|mv| moves.push(mv));
                movegen::generate(position, Selection::All, *self, &mut sink);
            },
        );
    }

    fn count(&self, position: &Position) -> u32 {
        self.enter(
            #[inline(always)]
            || {
                let mut sink = movegen::MoveCount::default();
                movegen::generate(position, Selection::All, *self, &mut sink);
                sink.0
            },
        )
    }
}
