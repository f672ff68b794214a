//! A fixed search whose node count is the engine's fingerprint.

use super::{Limits, Request, STACK_SIZE, Searcher, nodes_per_second};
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
    /// The same on every processor and in every run.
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

/// Searches each position to `depth` on one thread, from an empty table.
pub fn run(depth: Option<Depth>) -> Totals {
    let limits = Limits { depth: depth.or(Some(DEFAULT_DEPTH)), ..Limits::default() };
    let search_all = move || {
        let (mut searcher, mut totals) = (Searcher::new(), Totals::default());
        for fen in POSITIONS.lines() {
            let position =
                Position::from_fen(fen, Variant::Chess960).expect("the positions are legal");
            searcher.clear();
            let progress = searcher.search(
                Request::new(Game::new(position), limits),
                &Arc::default(),
                &mut |_| (),
            );
            totals.nodes += progress.nodes;
            totals.elapsed += progress.elapsed;
        }
        totals
    };
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(search_all);
    thread.expect("cannot start a thread").join().expect("the search does not panic")
}
