//! Legal positions, and what follows from the rules alone: moves made, keys, draws, exchanges.

mod exchange;
mod game;
mod play;
mod position;
mod setup;
mod threats;
pub mod zobrist;

pub use exchange::exchange_value;
pub use game::{Footprint, Game, History};
pub use position::Position;
pub use setup::{Setup, SetupError, Variant};
pub use threats::{CheckSquares, Threats};
pub use zobrist::{Key, Keys};
