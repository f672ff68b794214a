//! What the property tests of several modules share.

use crate::board::Position;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Settings that make `proptest` try the same cases each time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Positions from random games.
pub fn positions() -> impl Strategy<Value = Position> {
    prop::collection::vec(any::<usize>(), 0..160).prop_map(|choices| {
        choices.into_iter().fold(Position::start(), |position, choice| {
            let moves = position.legal_moves();
            moves.get(choice % moves.len().max(1)).map_or(position, |&mv| position.play(mv))
        })
    })
}
