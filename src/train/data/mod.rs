//! Labelled positions, and how they are stored and read.

mod label;
pub mod pool;
pub mod sample;
pub mod stream;

pub use label::{squash, squash_slope, unsquash};
