//! The part of the public library that the inner layers do not provide as they are. It keeps its
//! promises to users while those layers change.

mod analysis;
mod engine;
mod perft;
mod pgn;
#[cfg(feature = "serde")]
mod serialization;
mod stopper;

pub use analysis::{Analysis, Line};
pub use engine::EngineError;
pub use perft::PerftError;
pub use pgn::{Pgn, PgnError, PgnHeader, PgnLine, PgnMove, PgnMoveMut, PgnStream};
pub use stopper::Stopper;
