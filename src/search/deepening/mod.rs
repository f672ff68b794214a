//! Iterative deepening, and the root drivers: ways to find one iteration's score with the same
//! search and the same TT.

mod aspiration;
mod fortress;
mod iterate;
mod mtd;

pub use iterate::{Findings, deepen};
