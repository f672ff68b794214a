//! Fills, recognizers, fortresses and tablebases.

#[path = "../common/dice.rs"]
mod dice;
mod fills;
mod fortresses;
mod play;
mod recognizers;
mod repetition;
mod support;
#[cfg(feature = "syzygy")]
mod tablebases;
#[cfg(feature = "syzygy")]
mod truth;
mod walls;
