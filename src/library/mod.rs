//! The parts of the stable library that wrap the inner layers, and leave those free to change.

mod analysis;
mod engine;
mod limits;
mod perft;
mod pgn;

pub use analysis::{Analysis, Line};
pub use engine::{Engine, EngineError};
pub use limits::{Limits, Stopper};
pub use perft::PerftError;
pub use pgn::{Pgn, PgnError};
