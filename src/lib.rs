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
//! | list, play, read, write and count moves | [`Position`], [`Move`], [`Moves`] |
//! | ask about pieces, attacks, checks, pins and keys | [`Position`], [`Bitboard`], [`Square`], [`Piece`] |
//! | build or edit a position | [`Setup`] |
//! | follow a game to its end, and take moves back | [`Game`], [`Outcome`] |
//! | read and write files | [`Pgn`], [`PgnStream`], [`Epd`] |
//! | evaluate and search | [`Engine`], [`Limits`], [`Stopper`], [`Analysis`], [`Value`], [`Chances`] |
//!
//! Two things surprise new users. [`Position::play`] ignores an illegal move, so use
//! [`Position::try_play`] unless you know the move to be legal. And positions are equal only if
//! their move counters are, so find transpositions with [`Position::without_counters`].
//!
//! The library prints nothing, and bad input gives an error and no panic. Depend on it with
//! `default-features = false`, which leaves out the command line's crates and the feature `syzygy`,
//! whose probing library is GPL-3.0. The feature `serde` adds `Serialize` and `Deserialize`.
//!
//! The items documented here keep working in later releases. To browse the search, the network and
//! the other private modules, run `cargo doc --no-deps --document-private-items --open`.

// In the order of the layers: each module imports only from those above it.
mod files;

mod instant;

mod memory;

mod random;

mod tunable;

mod types;

mod cpu;

mod attacks;

mod board;

mod movegen;

mod notation;

mod perft;

mod book;

mod endgame;

mod eval;

mod search;

mod engine;

#[cfg(feature = "cli")]
mod review;

mod uci;

mod library;

#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "train")]
mod train;

#[doc(hidden)]
pub mod internals;

#[cfg(test)]
mod testing;

/// Makes `cargo test` run the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/pgn.md")]
struct Manual;

#[doc(inline)]
pub use crate::{
    board::{Game, Position, Setup, SetupError, Variant},
    engine::Engine,
    eval::{Chances, Value},
    library::{Analysis, EngineError, Line, PerftError, Pgn, PgnError, Stopper},
    library::{PgnHeader, PgnLine, PgnMove, PgnMoveMut, PgnStream},
    movegen::{Moves, MovesIter, Outcome},
    notation::epd::{Epd, EpdError, Goal},
    notation::pgn::Glyph,
    notation::{fen::FenError, pgn::GameResult, san::SanError, uci::MoveError},
    search::Limits,
    types::{Bitboard, Color, Move, Piece, Role, Square, SquareError, Squares},
};
