//! The rules of chess, checked against slow and obvious models over seeded random positions.

mod attacks;
mod bitboard;
#[path = "../common/dice.rs"]
mod dice;
mod evaluation;
mod keys;
mod library;
mod mailbox;
mod moves;
mod notation;
mod peer;
mod pgn;
mod repetition;
mod samples;
#[cfg(feature = "serde")]
mod serialization;
