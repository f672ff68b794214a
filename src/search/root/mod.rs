//! The root moves: which of them may be played, and the nodes and lines that searching them has
//! given.

mod moves;
mod tiers;

pub use moves::RootMoves;
pub use tiers::Tiers;
