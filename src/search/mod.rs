//! Finding the best move.
//!
//! A [`Searcher`] gives a [`Request`] to its threads. Each deepens iteratively (`deepen`), asks a
//! root driver (`drivers`) for each iteration, and walks the tree (`tree`, `moves`, `quiescence`).

pub mod bench;
mod correction;
mod deepen;
mod drivers;
mod history;
mod hunt;
mod job;
mod knowledge;
mod learn;
mod mate_threat;
mod moves;
mod node;
pub mod params;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod recall;
mod reduction;
mod report;
mod request;
mod root;
mod rules;
#[cfg(feature = "train")]
mod self_play;
mod singular;
mod standing;
mod table;
pub mod table_file;
#[cfg(test)]
mod tests;
mod threads;
mod time;
mod tree;
mod worker;

pub use drivers::Driver;
pub use report::{Event, Line, Progress, nodes_per_second};
pub use request::{Clock, Limits, Noise, Request, Signals};
#[cfg(feature = "train")]
pub use self_play::SelfPlay;
pub use table::Table;
pub use threads::{STACK_SIZE, Searcher};
