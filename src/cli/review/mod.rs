//! The commands `analyse` and `review`: one pipeline that judges games, and a file for each output.

// Each group imports only from those above it.
mod pipeline;
mod player;
pub(super) mod wording;

mod json;
mod page;
mod pgn;
mod puzzles;
mod terminal;

pub(super) mod commands;
