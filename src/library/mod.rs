//! The parts of the stable library that wrap the inner layers, and leave those free to change.

mod analysis;
mod engine;
mod perft;
mod pgn;
mod stopper;

pub use analysis::{Analysis, Line};
pub use engine::EngineError;
pub use perft::PerftError;
pub use pgn::{Pgn, PgnError};
pub use stopper::Stopper;
