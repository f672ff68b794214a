//! The search. It takes a [`Request`], and sends [`Report`]s while it looks for the best move.
//!
//! `smp` hands the request to each search thread. A thread runs iterative deepening (`deepening`),
//! and each iteration is an alpha-beta search (`tree`). Start reading at `steps` in `tree/pvs.rs`,
//! which searches one node.

// Each group imports only from those above it.
mod limits;
pub mod params;
mod request;
pub mod tt;

mod history;
mod report;

mod order;
mod root;
mod tablebase_line;
mod time;

mod job;

mod mate;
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
    history::SharedHistories,
    job::Job,
    tree::{Mode, Search, ThreadData},
};
