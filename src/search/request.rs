//! What a search is asked to do, and how it is told to stop.

use super::limits::Limits;
use crate::board::Game;
use crate::endgame::Tablebases;
use crate::instant::Instant;
use crate::types::{Depth, Move, Score};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The algorithm by which an iteration finds the score of the root.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Driver {
    /// Principal variation search in an aspiration window.
    #[default]
    Pvs,
    /// MTD(f): null-window searches that start at the last iteration's score.
    Mtdf,
    /// SSS*: null-window searches that lower an upper bound.
    Sss,
    /// Dual*: null-window searches that raise a lower bound.
    Dual,
}

impl Driver {
    /// All drivers, the default first.
    pub const ALL: [Self; 4] = [Self::Pvs, Self::Mtdf, Self::Sss, Self::Dual];

    /// The name in the `Driver` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pvs => "PVS",
            Self::Mtdf => "MTDf",
            Self::Sss => "SSS",
            Self::Dual => "Dual",
        }
    }
}

/// Everything that one search is asked to do.
#[derive(Clone)]
pub struct Request {
    /// The game whose current position is searched. Its earlier positions count for repetitions.
    pub game: Game,
    /// When to end.
    pub limits: Limits,
    /// When the clock started.
    pub started: Instant,
    /// The time that is lost on each move outside the search.
    pub move_overhead: Duration,
    /// The root moves to choose from. If none of them is legal, all moves are searched.
    pub root_moves: Vec<Move>,
    /// How many lines to find.
    pub multi_pv: usize,
    /// How much less than equality a draw is worth to the side to move.
    pub contempt: Score,
    /// How each iteration finds its score.
    pub driver: Driver,
    /// Whether the search is for limited strength. It then has no helper threads, which would only
    /// use up the nodes that the level allows, and solves no ending.
    pub is_limited: bool,
    /// Searches share TT entries and histories only if they have the same salt. It is 0 for an
    /// unbiased search, and each `contempt` needs a salt of its own.
    pub tt_salt: u64,
    /// The tablebases to probe.
    pub tablebases: Option<Arc<Tablebases>>,
    /// The least depth at which the search probes the largest tablebases. Smaller ones are probed
    /// at any depth.
    pub probe_depth: Depth,
}

impl Request {
    /// A search at full strength for one line, starting now.
    pub fn new(game: Game, limits: Limits) -> Self {
        Self {
            game,
            limits,
            started: Instant::now(),
            move_overhead: Duration::ZERO,
            root_moves: Vec::new(),
            multi_pv: 1,
            contempt: Score::DRAW,
            driver: Driver::default(),
            is_limited: false,
            tt_salt: 0,
            tablebases: None,
            probe_depth: Depth::ONE,
        }
    }
}

/// What another thread can tell a running search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// WebAssembly has no other thread to set the flags, so this function asks the host for them.
    #[cfg(target_family = "wasm")]
    fetch: Option<fn(&Self)>,
}

impl Signals {
    /// Signals for a new search, which starts on the opponent's time if it is `pondering`.
    pub fn new(pondering: bool) -> Self {
        Self { pondering: AtomicBool::new(pondering), ..Self::default() }
    }

    /// Makes [`Self::is_stopped`] call `fetch` first, so that `fetch` can update the signals.
    #[cfg(target_family = "wasm")]
    pub fn fetched_by(self, fetch: fn(&Self)) -> Self {
        Self { fetch: Some(fetch), ..self }
    }

    /// Ends the search.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The opponent has played the expected move: the time limits now apply.
    pub fn ponder_hit(&self) {
        self.pondering.store(false, Relaxed);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        self.fetch.inspect(|fetch| fetch(self));
        self.stopped.load(Relaxed)
    }

    /// Whether the search is on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
