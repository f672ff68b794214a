//! Finding the best move: a [`Request`] in, [`Report`]s out.
//!
//! `smp` gives the request to its threads. Each deepens iteratively (`deepening`) and walks the
//! `tree`. The search of a node is `steps` in `tree/pvs.rs`.

// Each group imports only from those above it.
mod limits;
pub mod params;
mod request;
pub mod tt;

mod history;
mod report;

mod order;
mod root;
mod time;

mod job;

mod tree;

mod deepening;

mod smp;

pub mod bench;
#[cfg(test)]
mod tests;

pub use limits::{GameClock, Limits};
pub use report::{Progress, PvLine, Report, nodes_per_second};
pub use request::{Driver, Request, Signals};
pub use smp::{STACK_SIZE, Searcher, on_search_stack};
#[cfg(feature = "train")]
pub(crate) use {
    deepening::deepen,
    job::Job,
    tree::{Mode, Search, ThreadData},
};
