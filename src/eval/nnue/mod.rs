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
#[cfg(feature = "train")]
pub use file::{MAX_FILE_LEN, MAX_SUBNETS, Steps, TrainingProgress};
pub use file::{NetworkError, NetworkFile};
#[cfg(feature = "train")]
pub use layers::Trace;
pub use layers::{DENSE_LEN, Dense, PackedDense};
pub use network::Network;
pub use parameters::Parameters;
pub use shape::*;
