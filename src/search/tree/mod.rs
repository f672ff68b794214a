//! The search of one node. Start at `steps` in `pvs.rs`.
//!
//! Only code that searches on is a method of [`Search`]. Every other rule is a function that takes
//! what it reads.

// What a node is.
mod mode;
mod node;
mod stack;

// Rules.
mod draws;
mod endgames;
mod history_updates;
mod lmr;
mod pruning;
mod static_eval;
mod tt_probe;

// The recursion.
mod extensions;
mod move_loop;
mod null_move;
mod probcut;
mod pvs;
mod quiescence;
mod search;

pub use mode::{Mode, Play};
pub use node::{NodeType, Window};
pub use search::{Search, ThreadData};
