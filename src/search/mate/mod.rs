//! The prover that answers `go mate`.
//!
//! Mate problems depend on sacrifices and zugzwang, which an evaluation and its pruning rules hide.
//! A proof-number search needs neither. It follows the moves that leave the opponent the fewest
//! replies, and ends with a proof that there is a mate of the given length, or that there is none.

mod line;
mod numbers;
mod prover;
mod table;

pub use prover::{Answer, Prover};
