//! Labelled positions, and how they are stored and read.

pub mod pool;
pub mod sample;
pub mod stream;
