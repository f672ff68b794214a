//! The principal variation search (PVS): the steps of one node.

use super::mode::Mode;
use super::node::{MoveResults, Node, NodeFlow, NodeType, Window, outcome};
use super::search::Search;
use super::{endgames, history_updates, lmr, probcut, pruning, tt_probe};
use crate::attacks::Backend;
use crate::board::Position;
use crate::search::time::Stopped;
use crate::types::{Bound, Depth, Ply, Score};

impl<M: Mode> Search<'_, M> {
    /// Searches the root. This is the one place that selects the copy of the search that was
    /// compiled for the processor's CPU level.
    pub fn search_root(
        &mut self,
        depth: Depth,
        window: Window,
        kind: NodeType,
    ) -> Result<Score, Stopped> {
        debug_assert!(depth >= 1 && self.root.first().is_some());
        let root = self.job.request.game.position();
        self.stack.begin_root(window);
        crate::with_backend!(|backend| self.search(backend, root, Ply::ROOT, depth, window, kind))
    }

    /// The value of `position`: exact inside `window`, and otherwise a bound.
    #[inline(always)]
    pub fn search(
        &mut self,
        backend: impl Backend,
        position: &Position,
        ply: Ply,
        depth: Depth,
        window: Window,
        kind: NodeType,
    ) -> Result<Score, Stopped> {
        if depth <= 0 {
            return self.quiesce(backend, position, ply, window, kind);
        }
        backend.enter(
            #[inline(always)]
            move || {
                outcome(self.steps(
                    backend,
                    &mut Node::new(position, ply, depth.min(Depth::MAX), window, kind),
                ))
            },
        )
    }

    /// The steps of a node, in order. Each step with a `?` may decide the node's score and return
    /// it early.
    #[inline(always)]
    fn steps(&mut self, backend: impl Backend, node: &mut Node) -> NodeFlow<Score> {
        // Results that need no search: draws, mate distance, the TT, recognizers and tablebases.
        self.enter(backend, node)?;
        if !node.is_root() {
            pruning::mate_distance_pruning(node)?;
        }
        tt_probe::probe::<M>(self.tt, node);
        if !node.is_root() && node.excluded.is_none() {
            if tt_probe::is_cutoff::<M>(node) {
                history_updates::after_tt_cutoff(&mut self.histories, self.stack, backend, node);
                return Ok(node.tt_entry.score);
            }
            endgames::recognize::<M>(node, &self.draws)?;
            self.tablebases.probe(node, &self.draws, &mut self.counter)?;
        }

        // The TT move, the static eval and the opponent's threats.
        let stored = if node.is_root() { self.root.first() } else { node.tt_entry.best_move };
        tt_probe::set_tt_move(backend, self.tt, node, stored);
        self.eval.evaluate(backend, self.mode, node, self.tt, &self.histories, self.stack);
        self.stack.note_trend_and_threats(backend, node);
        history_updates::after_eval_swing(&mut self.histories, self.stack, node);

        // Prune or reduce the whole node.
        if M::PRUNES && !node.is_root() && node.excluded.is_none() {
            lmr::hindsight(node, self.stack);
            if !node.is_pv() && !node.in_check() {
                if pruning::razoring(node) {
                    let Node { position, ply, window, kind, .. } = *node;
                    return Ok(self.quiesce(backend, position, ply, window, kind)?);
                }
                pruning::reverse_futility_pruning(node, self.stack)?;
                self.null_move_pruning(backend, node)?;
                self.probcut(backend, node)?;
            }
            probcut::tt_probcut(node)?;
            lmr::internal_iterative_reduction(node);
        }

        // Search the moves, and update the histories with the results.
        let results = &mut MoveResults::new(node);
        self.search_moves(backend, node, results)?;
        history_updates::after_moves(&mut self.histories, self.stack, node, results);
        Ok(self.conclude(node, results))
    }

    /// Computes the node's final score. Stores it in the TT and updates correction history, unless
    /// moves were excluded, as in a singular search or a later MultiPV line.
    #[inline(always)]
    fn conclude(&mut self, node: &mut Node, results: &MoveResults) -> Score {
        let (bound, beta) = (results.bound(node), node.window.beta);
        let mut score = results.best_score;
        if M::PRUNES && bound == Bound::Lower && !node.is_root() {
            // A fail-high score from a shallow search tends to be too high, so move it towards
            // beta.
            score = score.softened(beta, node.depth.get() + 1);
        }
        score = score.max(node.proven.alpha).min(node.proven.beta);
        // A fail-low means that the parent's move was good. If the parent is or was on a PV, mark
        // this node as a PV position too.
        node.tt_pv |= bound == Bound::Upper && node.depth > 3 && self.stack.parent(node).tt_pv;
        if node.excluded.is_none() && !(node.is_root() && self.root.is_partial()) {
            tt_probe::store(self.tt, node, node.depth, score, bound, results.best_move);
            history_updates::update_corrections(&self.histories, self.stack, node, results, score);
        }
        score
    }
}
