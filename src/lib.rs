//! Ravelin, a UCI chess engine with a bitboard core.
//!
//! ```
//! use ravelin::{Engine, Game, Limits, Value};
//!
//! let mut game = Game::default();
//! for san in ["f3", "e5", "g4"] {
//!     game.play_san(san)?;
//! }
//! let analysis = Engine::new().search(&game, Limits::new().depth(6))?;
//! let best = analysis.best_move.ok_or("the game is over")?;
//! assert_eq!(game.position().to_san(best), "Qh4#");
//! assert_eq!(analysis.lines[0].value, Value::Mates(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | list, read, write and count moves | [`Position`], [`Move`] |
//! | follow a game to its end | [`Game`], [`Outcome`] |
//! | read and write files | [`Pgn`], [`Epd`] |
//! | evaluate and search | [`Engine`], [`Limits`], [`Stopper`], [`Analysis`] |
//!
//! The library prints nothing, and bad input gives an error and no panic. Depend on it with
//! `default-features = false`, which leaves out the command line's crates and the feature `syzygy`,
//! whose probing library is GPL-3.0.
//!
//! The items documented here keep working in later releases. The hidden modules serve the binaries,
//! tests and benchmarks, and may change in any.

// In the order of the layers: each module imports only from those above it.
#[doc(hidden)]
pub mod files;

mod instant;

#[doc(hidden)]
pub mod memory;

#[doc(hidden)]
pub mod random;

#[doc(hidden)]
pub mod tunable;

#[doc(hidden)]
pub mod types;

#[doc(hidden)]
pub mod cpu;

#[doc(hidden)]
pub mod attacks;

#[doc(hidden)]
pub mod board;

#[doc(hidden)]
pub mod movegen;

#[doc(hidden)]
pub mod notation;

#[doc(hidden)]
pub mod perft;

#[doc(hidden)]
pub mod book;

#[doc(hidden)]
pub mod endgame;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod search;

#[doc(hidden)]
pub mod engine;

#[cfg(feature = "cli")]
mod review;

#[doc(hidden)]
pub mod uci;

mod library;

#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

#[cfg(test)]
mod testing;

#[doc(inline)]
pub use crate::{
    board::{Game, Position, SetupError, Variant},
    engine::Engine,
    eval::Value,
    library::{Analysis, EngineError, Line, PerftError, Pgn, PgnError, Stopper},
    movegen::Outcome,
    notation::epd::{Epd, EpdError, Goal},
    notation::{fen::FenError, pgn::GameResult, san::SanError, uci::MoveError},
    search::Limits,
    types::{Color, Move, Piece, Role, Square, SquareError},
};
