//! The root: which moves it may play, and what they have cost and found.

mod moves;
mod tiers;

pub use moves::RootMoves;
pub use tiers::Tiers;
