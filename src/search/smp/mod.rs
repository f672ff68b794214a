//! Lazy SMP: every thread searches the same root, and they help each other through the TT.

mod call_stack;
mod searcher;
mod threads;
mod voting;

pub use call_stack::{STACK_SIZE, on_search_stack};
pub use searcher::Searcher;
