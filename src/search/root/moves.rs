//! One thread's root moves, and the best line among them so far.

use super::tiers::Tiers;
use crate::search::report::PvLine;
use crate::types::{Bound, Depth, Move, Ply, Score};

struct RootMove {
    mv: Move,
    tier: usize,
    /// The nodes spent on it.
    nodes: u64,
}

/// One thread's state at the root. With MultiPV an iteration finds one line after another, each
/// among the moves that the better lines have not taken.
pub struct RootMoves {
    /// The moves, with the best tier first.
    moves: Vec<RootMove>,
    is_restricted: bool,
    /// The first moves of the lines that this iteration has finished.
    taken: Vec<Move>,
    first: Option<Move>,
    found: Option<PvLine>,
    failed_low: Option<PvLine>,
    depth: Depth,
    seldepth: Ply,
    /// How often another move has become the best.
    changes: u32,
}

impl RootMoves {
    pub fn new(tiers: &Tiers) -> Self {
        let root_move = |&mv: &Move| RootMove { mv, tier: tiers.tier_of(mv), nodes: 0 };
        Self {
            moves: tiers.moves().iter().map(root_move).collect(),
            is_restricted: tiers.is_restricted(),
            taken: Vec::new(),
            first: None,
            found: None,
            failed_low: None,
            depth: Depth::ONE,
            seldepth: Ply::ROOT,
            changes: 0,
        }
    }

    pub fn begin_iteration(&mut self, depth: Depth) {
        (self.depth, self.seldepth) = (depth, Ply::ROOT);
        self.taken.clear();
    }

    /// Begins the search for the next line, with `first` as the move to try first.
    pub fn begin_line(&mut self, first: Move) {
        debug_assert!(self.is_open(first));
        (self.first, self.found) = (Some(first), None);
    }

    /// Excludes the first move of `line` from the remaining lines of this iteration.
    pub fn end_line(&mut self, line: &PvLine) {
        self.taken.push(line.moves[0]);
    }

    /// The current iteration.
    #[inline(always)]
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// Raises the selective depth to `ply`.
    #[inline(always)]
    pub fn reach(&mut self, ply: Ply) {
        self.seldepth = self.seldepth.max(ply);
    }

    /// The move to try first.
    #[inline(always)]
    pub fn first(&self) -> Option<Move> {
        self.first
    }

    /// How many lines this iteration has finished.
    pub fn lines_done(&self) -> usize {
        self.taken.len()
    }

    /// Whether `mv` may begin the line that is being searched: no better line has taken it, and it
    /// is in the best tier that still has a move left.
    pub fn is_open(&self, mv: Move) -> bool {
        let mut left = self.moves.iter().filter(|it| !self.taken.contains(&it.mv));
        let best_tier = left.clone().next().map(|it| it.tier);
        left.any(|it| it.mv == mv && Some(it.tier) == best_tier)
    }

    /// Whether some legal moves are excluded, so that the root's score may not be the position's
    /// true score.
    pub fn is_partial(&self) -> bool {
        self.is_restricted || !self.taken.is_empty()
    }

    /// How often the best move has changed since the last call.
    pub fn take_changes(&mut self) -> u32 {
        std::mem::take(&mut self.changes)
    }

    /// The nodes spent on `mv`.
    pub fn nodes_of(&self, mv: Move) -> u64 {
        self.moves.iter().find(|it| it.mv == mv).map_or(0, |it| it.nodes)
    }

    /// Records the result of searching `mv`. `rest` is the PV after it, if the root is a PV node.
    #[cold]
    pub fn record(
        &mut self,
        mv: Move,
        nodes: u64,
        score: Score,
        bound: Bound,
        rest: Option<&[Move]>,
    ) {
        if let Some(root_move) = self.moves.iter_mut().find(|it| it.mv == mv) {
            root_move.nodes += nodes;
        }
        if bound != Bound::Upper {
            let moves = [&[mv], rest.unwrap_or_default()].concat();
            let seldepth = self.seldepth.max(Ply::new(1));
            self.found = Some(PvLine { score, bound, depth: self.depth, seldepth, moves });
            self.changes += u32::from(self.first != Some(mv) && self.taken.is_empty());
            self.first = Some(mv);
        } else if rest.is_some() {
            // The move had failed high, and the search with a wider window has refuted it.
            self.found.take_if(|line| line.moves[0] == mv);
        }
    }

    /// The line of the last move that raised alpha.
    pub fn found(&self) -> Option<&PvLine> {
        self.found.as_ref()
    }

    /// The best line so far with its upper bound, if the last aspiration search of this iteration
    /// failed low.
    pub fn failed_low(&self) -> Option<&PvLine> {
        self.failed_low.as_ref()
    }

    pub fn set_failed_low(&mut self, line: Option<PvLine>) {
        self.failed_low = line;
    }
}
