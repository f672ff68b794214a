//! Lazy SMP: every thread searches the same root, and they help each other through the TT.

mod searcher;
mod threads;
mod voting;

pub use searcher::Searcher;
pub use threads::{STACK_SIZE, on_search_stack};
