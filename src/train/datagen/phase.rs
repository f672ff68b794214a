//! The phases of a game, by the number of men, and their shares of a real search.

use std::fmt;

use crate::board::Position;
use crate::eval::nnue::MenRange;

/// A range of the number of men, by which samples are balanced and the loss is reported.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::train) struct Phase(usize);

/// One value for each phase, starting with that of the fewest men.
pub(in crate::train) type ByPhase<T> = [T; Phase::ALL.len()];

const RANGES: ByPhase<MenRange> = [
    MenRange { fewest: 2, most: 7 },
    MenRange { fewest: 8, most: 12 },
    MenRange { fewest: 13, most: 20 },
    MenRange { fewest: 21, most: 32 },
];

/// The percentage of evaluations in each phase, measured in searches from games against Stockfish.
const SHARES: ByPhase<u64> = [14, 19, 30, 37];

impl Phase {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    /// The phase in which games begin.
    pub const OPENING: Self = Self(3);

    pub fn with_men(men: usize) -> Self {
        Self(RANGES.iter().position(|range| range.includes(men)).unwrap_or(0))
    }

    pub fn of(position: &Position) -> Self {
        Self::with_men(position.occupied().count() as usize)
    }

    /// The phase whose count of samples is furthest below its share.
    pub fn most_needed(counts: &ByPhase<u64>) -> Self {
        let filled = |phase: &Self| 100 * counts[phase.0] / SHARES[phase.0];
        // On a tie the opening wins, since later phases also get samples from its games.
        Self::ALL.into_iter().rev().min_by_key(filled).expect("there are phases")
    }

    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MenRange { fewest, most } = RANGES[self.0];
        f.pad(&format!("{fewest} to {most} men"))
    }
}
