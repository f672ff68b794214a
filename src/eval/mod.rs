//! Static evaluation: a neural network, and what its scores mean for the result.

mod accumulator;
pub mod network;
mod plain;
#[cfg(test)]
mod tests;
pub mod wdl;

pub use accumulator::Evaluator;
pub use network::{Network, NetworkError};
