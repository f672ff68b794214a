//! Iterative deepening, and the root drivers. A driver is a way to choose the windows with which
//! one iteration searches the root. All drivers use the same tree search and TT.

mod aspiration;
mod fortress;
mod iterate;
mod mate_search;
mod mtd;
mod pace;

pub use iterate::{Findings, deepen};
