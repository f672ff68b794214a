//! The private items that the binaries, benchmarks, integration tests and fuzz targets need. They
//! are not part of the public API, and may change in any release.
//!
//! Export as little as possible: the compiler never reports an item as dead code if it can be
//! reached from here, and that includes every `pub` method of a type.

pub use crate::attacks::indexing::{DIAGONAL, SLOTS, STRAIGHT, walk_rays};
pub use crate::attacks::setwise::{Direction, bishops, rooks};
pub use crate::attacks::{Backend, Hyperbola, KoggeStone, Magic, Sliders, fills};
#[cfg(target_arch = "x86_64")]
pub use crate::attacks::{HyperbolaSimd, Pdep, Pext};
pub use crate::board::{CheckSquares, Key, Keys, Setup, Threats};
pub use crate::book::{Book, keys};
#[cfg(feature = "cli")]
pub use crate::cli::main as run_cli;
pub use crate::cpu::lanes::{Lanes, One};
#[cfg(target_arch = "x86_64")]
pub use crate::cpu::{Avx2, Avx512, Popcnt, lanes::Eight, lanes::Four, lanes::Two};
pub use crate::cpu::{Cpu, Level, Portable, Scalar, Simd, Token};
pub use crate::endgame::{Interrupts, RootRanking, Tablebases, Verdict, Wdl};
pub use crate::engine::Command;
pub use crate::eval::nnue::{NetworkFile, Parameters};
pub use crate::eval::{Evaluator, Network, NetworkError, known_eval, static_eval, wdl::centipawns};
pub use crate::movegen::{EachMove, MAX_MOVES, MoveCount, MoveList, Selection, generate};
pub use crate::notation::pgn::{ParsedGame, PgnReader};
pub use crate::notation::text::{Encoding, Text};
pub use crate::perft::{
    Bookmark, Count, Counter, Error, Method, Settings, SliderChoice, Watcher, suite::Case,
};
#[cfg(feature = "tune")]
pub use crate::search::params::ALL as SEARCH_PARAMETERS;
pub use crate::search::tt::TranspositionTable;
pub use crate::search::tt::file::{TableReader, write as write_table};
pub use crate::search::{Driver, Progress, PvLine, Request, Searcher, Signals, on_search_stack};
#[cfg(feature = "train")]
pub use crate::train::Trainer;
pub use crate::types::{Bitboard, Bound, MoveKind, Score};
pub use crate::uci::{Action, Parser, run as run_uci};
pub use crate::{attacks::knight as knight_attacks, board::zobrist::ALL as ZOBRIST_KEYS};

pub mod endgame {
    pub use crate::endgame::{adjust, describe, recognize};
}
