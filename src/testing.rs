//! What the tests of several modules share.

use std::sync::Arc;

use crate::board::Position;
use crate::eval::Network;
use crate::eval::nnue::Parameters;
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

/// The network of [`Parameters::plain`], for tests that must not change with the built-in one.
pub fn plain_network() -> Arc<Network> {
    Arc::new(Network::new(Parameters::plain().into()).unwrap())
}
