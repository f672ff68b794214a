//! Chooses at start-up which set of SIMD instructions to use.

use super::lanes::agree_with_one;
use super::simd::agrees_with_scalar;
use super::*;
use once_cell::sync::Lazy;
use std::fmt;
use std::str::FromStr;

/// A set of instructions for which the hot code is compiled. A later level is faster.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Level {
    /// What every processor of the architecture has.
    Portable,
    /// The vectors of 64-bit ARM.
    Neon,
    /// POPCNT, SSSE3 and SSE4.2.
    Popcnt,
    /// AVX2, FMA, BMI1, BMI2 and LZCNT.
    Avx2,
    /// AVX-512 as Skylake has it, without VNNI or a population count.
    Avx512bw,
    /// AVX-512 as Ice Lake and Zen 4 have it.
    Avx512,
}

impl Level {
    /// The environment variable that caps the level.
    pub const CAP_VARIABLE: &str = "RAVELIN_CPU";

    /// The levels of this architecture, slowest first.
    fn all() -> Vec<Self> {
        Token::candidates().into_iter().map(|(level, _)| level).collect()
    }

    /// The cap that the environment sets, if any.
    pub fn cap() -> Result<Option<Self>, UnknownLevel> {
        let value = std::env::var_os(Self::CAP_VARIABLE).filter(|value| !value.is_empty());
        value.map(|value| value.to_string_lossy().parse()).transpose()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The error for a value of `RAVELIN_CPU` that names no level of this architecture.
#[derive(Debug, thiserror::Error)]
#[error("RAVELIN_CPU is `{0}`; the levels are {names}", names = level_names())]
pub struct UnknownLevel(String);

fn level_names() -> String {
    Level::all().iter().map(Level::to_string).collect::<Vec<_>>().join(", ")
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(name.trim());
        Self::all().into_iter().find(is_named).ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}

/// The token of any level. `with_simd!` turns it back into a type.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Token {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Popcnt(Popcnt),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512bw(Avx512bw),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Token {
    /// The level that the token proves.
    pub fn level(self) -> Level {
        fn level_of<S: Simd>(_: S) -> Level {
            S::LEVEL
        }
        crate::with_simd!(self, |simd| level_of(simd))
    }

    /// The tokens of all levels that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        Self::candidates().into_iter().filter_map(|(_, token)| token.ok()).collect()
    }

    /// The architecture's levels, slowest first, each with its token or the feature it lacks.
    fn candidates() -> Vec<(Level, Result<Self, &'static str>)> {
        vec![
            #[cfg(not(target_arch = "x86_64"))]
            (Level::Portable, Ok(Self::Portable(Portable {}))),
            #[cfg(target_arch = "x86_64")]
            (Level::Portable, Portable::detect().map(Self::Portable)),
            #[cfg(target_arch = "x86_64")]
            (Level::Popcnt, Popcnt::detect().map(Self::Popcnt)),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, Avx2::detect().map(Self::Avx2)),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512bw, Avx512bw::detect().map(Self::Avx512bw)),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, Avx512::detect().map(Self::Avx512)),
            #[cfg(target_arch = "aarch64")]
            (Level::Neon, Neon::detect().map(Self::Neon)),
        ]
    }

    fn passes_self_check(self) -> bool {
        // Only perft uses vectors of eight words, so they are tested apart.
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(simd) = self
            && !agree_with_one(lanes::Eight::from(simd))
        {
            return false;
        }
        crate::with_simd!(self, |simd| agrees_with_scalar(simd) && agree_with_one(simd.words()))
    }
}

/// The level that the program uses, and why.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// Proof of the level.
    pub token: Token,
    /// Why no faster level was chosen.
    pub reason: String,
    /// Whether the level has PEXT and the processor runs it in hardware.
    pub fast_pext: bool,
}

impl Cpu {
    /// The level for this process. An invalid `RAVELIN_CPU` is ignored here, because the command
    /// line has already reported it.
    pub fn chosen() -> &'static Self {
        static CHOSEN: Lazy<Cpu> = Lazy::new(|| Cpu::detect(Level::cap().unwrap_or(None)));
        &CHOSEN
    }

    /// Chooses the fastest level up to `cap` that the processor has and that computes correctly.
    pub fn detect(cap: Option<Level>) -> Self {
        let mut reason = "it is the fastest level there is for this architecture".to_owned();
        for (level, token) in Token::candidates().into_iter().rev() {
            reason = match token {
                Err(feature) => format!("the processor lacks {feature}, which {level} needs"),
                Ok(_) if cap.is_some_and(|cap| level > cap) => {
                    format!("{} rules out {level}", Level::CAP_VARIABLE)
                }
                Ok(token) if level != Level::Portable && !token.passes_self_check() => {
                    format!("{level} failed its check against scalar arithmetic")
                }
                Ok(token) => return Self { token, reason, fast_pext: has_fast_pext(level) },
            };
        }
        unreachable!("every processor has the portable level")
    }
}

fn has_fast_pext(level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    if super::x86::has_slow_pext() {
        return false;
    }
    level >= Level::Avx2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_available_level_agrees_with_scalar_and_can_be_the_cap() {
        for token in Token::available() {
            assert!(token.passes_self_check(), "{}", token.level());
            assert_eq!(Cpu::detect(Some(token.level())).token.level(), token.level());
        }
    }

    #[test]
    fn levels_are_named_in_any_case() {
        assert_eq!("PORTABLE".parse::<Level>().unwrap(), Level::Portable);
        assert!("neon".parse::<Level>().is_ok() != "avx2".parse::<Level>().is_ok());
        assert!("avx3".parse::<Level>().unwrap_err().to_string().contains("`avx3`"));
    }
}
