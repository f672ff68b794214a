//! The board: legal positions, making moves, Zobrist keys, repetitions, threats and static exchange
//! evaluation (SEE).

mod after;
mod attackers;
mod game;
mod history;
mod pieces;
mod play;
mod position;
mod see;
mod setup;
mod threats;
mod undo;
pub mod zobrist;

pub use game::Game;
pub use history::History;
pub use play::Observer;
pub use position::Position;
pub use see::see_value;
pub use setup::{Setup, SetupError, Variant};
pub use threats::{CheckSquares, Threats};
pub use zobrist::{Key, Keys};
