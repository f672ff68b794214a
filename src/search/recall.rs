//! A node's use of the hash table.

use super::node::{Kind, Node, Step, settle};
use super::table::Entry;
use super::worker::Search;
use crate::attacks::Backend;
use crate::types::{Bound, Depth, Move, Score};

/// With a halfmove clock this high, a stored score may have missed the fifty-move rule.
const CLOCK_NEAR_DRAW: u16 = 90;

impl Search<'_> {
    /// Reads the table.
    #[inline(always)]
    pub fn look_up(&mut self, node: &mut Node) {
        if let Some(entry) = self.table.probe(node.position.key(), node.ply) {
            node.entry = entry;
            node.was_pv |= entry.was_pv;
            // A mate that the fifty-move rule may forestall is not to be relied on.
            let moves_left = 100 - i32::from(node.position.halfmove_clock());
            let plies_to_mate =
                entry.score.plies_to_mate().map(|plies| plies - node.ply.index() as i32);
            if self.prunes && plies_to_mate.is_some_and(|plies| plies > moves_left) {
                node.entry.bound = None;
            }
        }
    }

    /// A move from the table may belong to another position, and is checked before it is used.
    #[inline(always)]
    pub fn choose_hash_move(&self, backend: impl Backend, node: &mut Node) {
        let candidate = if node.is_root() { self.root.first } else { node.entry.best_move };
        if let Some(mv) = candidate
            && node.position.is_legal(mv, backend)
        {
            node.hash_move = candidate;
            self.foresee(node, mv);
        }
    }

    /// Starts loading the entry that `mv` leads to. Memory takes longer than a node, so the earlier
    /// the better, even if the move may never be searched.
    #[inline(always)]
    pub fn foresee(&self, node: &Node, mv: Move) {
        self.table.prefetch(node.position.likely_key_after(mv));
    }

    /// A search at least as deep has answered this window before. PV nodes search on for a line.
    #[inline(always)]
    pub fn cut_off_by_table(&mut self, backend: impl Backend, node: &mut Node) -> Step {
        let (entry, beta) = (node.entry, node.window.beta);
        if node.is_pv() || !entry.is_beyond(beta) {
            return Ok(());
        } else if !self.prunes {
            return if entry.depth == node.depth { settle(entry.score) } else { Ok(()) };
        }
        let fails_high = entry.score >= beta;
        // A shallow result that contradicts the expected kind is cheap to check.
        let is_plausible = node.depth > 5 || fails_high == (node.kind == Kind::Cut);
        if entry.depth >= node.depth + i32::from(fails_high)
            && is_plausible
            && node.position.halfmove_clock() < CLOCK_NEAR_DRAW
        {
            if fails_high {
                self.learn_from_table_cutoff(backend, node);
            }
            return settle(entry.score);
        }
        Ok(())
    }

    /// Stores what the node has found.
    #[inline(always)]
    pub fn store(
        &self,
        node: &Node,
        depth: Depth,
        score: Score,
        bound: Bound,
        best_move: Option<Move>,
    ) {
        let entry = Entry {
            best_move,
            score,
            bound: Some(bound),
            depth,
            raw_eval: node.entry.raw_eval,
            was_pv: node.was_pv,
        };
        self.table.store(node.position.key(), node.ply, entry);
    }
}
