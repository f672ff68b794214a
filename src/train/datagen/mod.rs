//! Playing the games that fill a pool.

mod filling;
mod games;
pub mod generate;
pub mod openings;
pub mod player;
pub mod self_play;
pub mod walls;
