//! Ravelin, a UCI chess engine with a bitboard core.
//!
//! The items documented here are the stable library: positions, legal moves and their notation.
//! The hidden modules serve the binaries, tests and benchmarks, and may change in any release.
//!
//! ```
//! use ravelin::{Position, Variant};
//!
//! let start = Position::start();
//! assert_eq!(start.legal_moves().len(), 20);
//!
//! let next = start.play(start.parse_uci("e2e4", Variant::Standard)?);
//! assert_eq!(next.to_fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In the order of the layers: each module imports only from those above it.
#[doc(hidden)]
pub mod files;

#[doc(hidden)]
pub mod memory;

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

#[doc(hidden)]
pub mod review;

#[doc(hidden)]
pub mod uci;

#[doc(hidden)]
pub mod cli;

#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

#[cfg(test)]
mod testing;

#[doc(inline)]
pub use crate::{
    board::{Position, SetupError, Variant},
    notation::{fen::FenError, uci::MoveError},
    types::{Color, Move, Piece, Role, Square},
};
