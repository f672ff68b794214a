//! Fitting the engine's other numbers to the results of games.

pub mod spsa;
pub mod wdl;
