//! Playing the games that supply the samples.

mod filling;
mod games;
pub mod generate;
pub mod generator;
mod glance;
mod labelling;
pub mod openings;
pub mod phase;
pub mod player;
mod roots;
pub mod self_play;
pub mod validation;
pub mod walls;
