//! The benchmark: a fixed set of searches, whose node count changes whenever the behaviour of the
//! search does.

use super::limits::Limits;
use super::report::nodes_per_second;
use super::request::{Request, Signals};
use super::smp::Searcher;
use crate::board::{Game, Position, Variant};
use crate::types::Depth;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_DEPTH: Depth = Depth::new(19);

/// Openings, middlegames and endings, standard and Chess960.
const POSITIONS: &str = include_str!("bench.epd");

/// What the searches added up to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The nodes searched. The count is the same on every processor and in every run.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// The line that OpenBench reads.
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, nodes_per_second(self.nodes, self.elapsed))
    }
}

/// Searches each position to `depth` from an empty TT. Returns `None` if it is stopped. It runs on
/// the calling thread, which needs a stack of [`super::STACK_SIZE`].
pub fn run(depth: Option<Depth>, signals: &Arc<Signals>) -> Option<Totals> {
    let limits = Limits { depth: depth.or(Some(DEFAULT_DEPTH)), ..Limits::default() };
    let (mut searcher, mut totals) = (Searcher::new(), Totals::default());
    for fen in POSITIONS.lines() {
        let position = Position::from_fen(fen, Variant::Chess960).expect("the positions are legal");
        searcher.clear();
        let request = Request::new(Game::new(position), limits);
        let progress = searcher.search(request, signals, &mut |_| ());
        if signals.is_stopped() {
            return None;
        }
        totals.nodes += progress.nodes;
        totals.elapsed += progress.elapsed;
    }
    Some(totals)
}
