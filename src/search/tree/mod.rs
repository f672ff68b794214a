//! The search of one node. Start at `steps` in `pvs.rs`.
//!
//! Only the code that recurses is a method of [`Search`]. Every other rule is a free function whose
//! arguments are the data that it reads.

// The state of a node.
mod mode;
mod node;
mod stack;

// Rules that do not recurse.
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
