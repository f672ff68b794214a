//! What is special about the root: which moves it may play, and what they have cost and found.

use super::job::Job;
use super::node::{Kind, Node, Stopped, Window};
use super::worker::Search;
use super::{Event, Line};
use crate::endgame;
use crate::types::{Bound, Depth, Move, Ply, Score};
use std::time::Duration;

/// A search that has run this long reports on its way through an iteration.
pub(super) const VERBOSE_AFTER: Duration = Duration::from_secs(3);
/// With this many pairs of pawns head to head, a position counts as blocked.
const BLOCKED_PAIRS: u32 = 5;

/// A move that the root may play.
struct Choice {
    mv: Move,
    /// See [`Job::tier`].
    tier: usize,
    /// The nodes spent on it.
    effort: u64,
}

/// The state of the root.
pub(super) struct Root {
    /// Tier by tier.
    choices: Vec<Choice>,
    is_restricted: bool,
    nodes_before_move: u64,
    /// The moves that lead the better lines of this iteration.
    pub taken: Vec<Move>,
    /// The move to try first.
    pub first: Option<Move>,
    /// The line of the last move that raised alpha.
    pub found: Option<Line>,
    /// The best line so far, if the last window of this iteration was too high for every move.
    pub failed_low: Option<Line>,
    /// The current iteration.
    pub depth: Depth,
    pub seldepth: Ply,
    /// Whether so many pawns are locked that a sacrifice may be the only way through.
    pub is_blocked: bool,
}

impl Root {
    pub fn new(job: &Job) -> Self {
        Self {
            is_restricted: job.is_restricted,
            choices: job
                .root_moves
                .iter()
                .map(|&mv| Choice { mv, tier: job.tier(mv), effort: 0 })
                .collect(),
            nodes_before_move: 0,
            taken: Vec::new(),
            first: None,
            found: None,
            failed_low: None,
            depth: Depth::ONE,
            seldepth: Ply::ROOT,
            is_blocked: endgame::blocked_pairs(job.request.game.position()) >= BLOCKED_PAIRS,
        }
    }

    /// Whether `mv` may lead the line being searched: it is in the best tier that has a move left.
    pub fn is_open(&self, mv: Move) -> bool {
        let mut left = self.choices.iter().filter(|choice| !self.taken.contains(&choice.mv));
        let best_tier = left.clone().next().map(|choice| choice.tier);
        left.any(|choice| choice.mv == mv && Some(choice.tier) == best_tier)
    }

    /// Whether moves are being left out, so that the score may not be the position's.
    pub fn is_partial(&self) -> bool {
        self.is_restricted || !self.taken.is_empty()
    }

    /// The nodes spent on `mv`.
    pub fn effort(&self, mv: Move) -> u64 {
        self.choices.iter().find(|choice| choice.mv == mv).map_or(0, |choice| choice.effort)
    }
}

impl Search<'_> {
    /// Searches the root. This is where the code for the processor's level is chosen.
    pub fn search_root(
        &mut self,
        depth: Depth,
        window: Window,
        kind: Kind,
    ) -> Result<Score, Stopped> {
        let position = self.job.request.game.position();
        for ply in [Ply::ROOT, Ply::ROOT.next()] {
            self.stack[ply].cutoffs = 0;
        }
        crate::with_backend!(|backend| self.search(
            backend,
            position,
            Ply::ROOT,
            depth,
            window,
            kind
        ))
    }

    #[cold]
    pub fn begin_root_move(&mut self, mv: Move, number: i32) {
        self.root.nodes_before_move = self.nodes;
        if self.nodes > 10_000 && self.job.request.started.elapsed() >= VERBOSE_AFTER {
            let number = number as usize + self.root.taken.len();
            self.send(Event::CurrentMove { mv, number, depth: self.root.depth });
        }
    }

    #[cold]
    pub fn end_root_move(&mut self, node: &Node, mv: Move, score: Score) {
        let root = &mut self.root;
        if let Some(choice) = root.choices.iter_mut().find(|choice| choice.mv == mv) {
            choice.effort += self.nodes - root.nodes_before_move;
        }
        let Window { alpha, beta } = node.window;
        if score > alpha {
            let mut moves = vec![mv];
            if node.is_pv() {
                moves.extend(&self.stack[Ply::ROOT.next()].line);
            }
            let (bound, seldepth) = (Bound::of(score, alpha, beta), root.seldepth.max(Ply::new(1)));
            root.found = Some(Line { score, bound, depth: root.depth, seldepth, moves });
            root.first = Some(mv);
        } else if node.is_pv() {
            // The move had failed high, and the search with a wider window has refuted it.
            root.found.take_if(|line| line.moves[0] == mv);
        }
    }
}
