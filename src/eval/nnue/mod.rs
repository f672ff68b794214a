//! The network. The number of men chooses one of its subnets, and each of those is
//! `(pieces + threats + pawn pairs → width) × 2 → 16 → 32 → 1`.

mod accumulator;
#[cfg(test)]
pub mod described;
pub mod features;
mod file;
pub mod l1;
mod layers;
mod network;
mod parameters;
mod plain;
pub mod rows;
mod shape;
mod subnet;
#[cfg(test)]
mod tests;

pub use accumulator::Evaluator;
pub use file::{MAX_FILE_LEN, MAX_SUBNETS, NetworkError, NetworkFile, Steps, TrainingProgress};
pub use layers::{DENSE_LEN, Dense, PackedDense, Trace};
pub use network::Network;
pub use parameters::Parameters;
pub use shape::*;
