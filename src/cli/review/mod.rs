//! The commands `analyse` and `review`. Both read and judge games in `pipeline`. Each output format
//! then has a module of its own: `pgn`, `json`, `page`, `puzzles` and `terminal`.

// Each group of modules imports only from the groups above it.
mod pipeline;
mod player;
pub(super) mod wording;

mod json;
mod page;
mod pgn;
mod puzzles;
mod terminal;

pub(super) mod commands;
