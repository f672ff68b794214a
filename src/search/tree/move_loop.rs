//! The loop over a node's moves, with the reduced, null-window and full searches of each.

use super::history_updates;
use super::lmr::{self, Candidate, Reduction};
use super::mode::Mode;
use super::node::{MoveResults, Node, NodeFlow, NodeType, Window, settle};
use super::pruning::{self, MovePruning};
use super::search::Search;
use crate::attacks::Backend;
use crate::board::{CheckSquares, Position};
use crate::search::history::PieceTo;
use crate::search::order::MovePicker;
use crate::search::params;
use crate::search::report::Report;
use crate::search::time::Stopped;
use crate::types::{Bound, Depth, Move, Score};

impl<M: Mode> Search<'_, M> {
    /// Searches the node's moves until one reaches beta. If there is no move to search, it ends the
    /// node as mate or stalemate, or as a fail-low in a singular search.
    #[inline(always)]
    pub(super) fn search_moves(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        results: &mut MoveResults,
    ) -> NodeFlow {
        debug_assert!(node.depth >= 1 && results.count == 0);
        node.checks = CheckSquares::new(node.position, backend);
        let mut picker = MovePicker::new(node.tt_move, None);
        while let Some(mv) = self.next_move(backend, &mut picker, node) {
            if Some(mv) == node.excluded || (node.is_root() && !self.root.is_open(mv)) {
                continue;
            }
            results.count += 1;

            let candidate = self.candidate(node, mv, results.count);
            if self.is_pruned(backend, node, &candidate, &mut picker, results) {
                continue;
            }
            let extension = if Some(mv) == node.tt_move {
                node.tt_extension = self.singular_extension(backend, node, mv)?;
                node.tt_extension
            } else {
                0
            };

            let nodes_before = self.counter.nodes();
            if node.is_root() {
                self.report_current_move(mv, results.count);
            }
            let mut child = *node.position;
            self.make_move(node, mv, &mut child);
            let depth = node.depth - 1 + extension;
            let score =
                self.search_child(backend, node, &child, &candidate, depth, results.best_score)?;
            self.unmake_move();
            if node.is_root() {
                let bound = Bound::of(score, node.window.alpha, node.window.beta);
                let rest = node.is_pv().then_some(&self.stack[node.ply.next()].line[..]);
                self.root.record(mv, self.counter.nodes() - nodes_before, score, bound, rest);
            }

            if self.record(node, results, mv, score) {
                break;
            }
        }
        match results.count {
            0 if node.excluded.is_some() => settle(node.window.alpha),
            0 if node.in_check() => settle(Score::mated_at(node.ply)),
            0 => settle(self.draws.score(node.ply)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn report_current_move(&mut self, mv: Move, number: i32) {
        if self.counter.nodes() > 10_000 && self.reporter.is_verbose() {
            let number = number as usize + self.root.lines_done();
            self.reporter.send(Report::CurrentMove { mv, number, depth: self.root.depth() });
        }
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let history = if mv.is_noisy() {
            self.histories.noisy(node.position, mv)
        } else {
            self.histories.quiet(&self.stack[node.ply].context, mv, PieceTo::of(node.position, mv))
        };
        Candidate {
            mv,
            number,
            is_check: node.checks.is_check(node.position, mv),
            history,
            reduction: Reduction::base(node, number, mv.is_noisy(), history),
        }
    }

    /// Whether the move pruning rules skip `candidate`. No move is pruned until some move has been
    /// found that avoids a proven loss.
    #[inline(always)]
    fn is_pruned(
        &self,
        backend: impl Backend,
        node: &Node,
        candidate: &Candidate,
        picker: &mut MovePicker,
        results: &mut MoveResults,
    ) -> bool {
        if !M::PRUNES
            || node.is_root()
            || candidate.number == 1
            || results.best_score.is_loss()
            || !node.has_non_pawn_material()
        {
            return false;
        }
        if pruning::late_move_pruning(node, candidate.number) {
            picker.skip_quiets_but_checks();
        }
        match pruning::prune_move(backend, node, candidate, picker.is_past_good_noisy()) {
            MovePruning::Search => false,
            MovePruning::Skip => true,
            MovePruning::Futile(futility_value) => {
                results.best_score = results.best_score.max(Score::eval(futility_value.get()));
                if candidate.is_quiet() {
                    picker.skip_quiets_but_checks();
                }
                true
            }
        }
    }

    /// The PVS scheme for one move. The first move of a PV node gets the full window. Any other
    /// move is first searched with a null window, usually at reduced depth. If it beats alpha, it
    /// is searched again at full depth, and in a PV node then with the full window.
    #[inline(always)]
    fn search_child(
        &mut self,
        backend: impl Backend,
        node: &Node,
        child: &Position,
        candidate: &Candidate,
        mut depth: Depth,
        best_score: Score,
    ) -> Result<Score, Stopped> {
        let (ply, alpha) = (node.ply.next(), node.window.alpha);
        let scout = -Window::reaching(alpha + 1);
        self.stack.set_move_count(node.ply, candidate.number);

        let mut score = Score::INFINITE;
        let may_reduce = M::PRUNES && node.depth >= 2;
        if may_reduce && candidate.number > 1 {
            let reduction = lmr::late_move_reduction(node, self.stack, candidate, child.in_check());
            // A negative reduction extends the move by one ply. That is not allowed at all-nodes,
            // or at the root, where a late move would be searched deeper than the PV.
            let most = depth + i32::from(node.kind != NodeType::All && !node.is_root());
            let plies = reduction.plus(self.jitter()).plies();
            let reduced = (depth - plies).min(most).max(Depth::ONE);
            self.stack.set_reduction(node.ply, depth.get() - reduced.get());
            score = -self.search(backend, child, ply, reduced, scout, NodeType::Cut)?;
            self.stack.set_reduction(node.ply, 0);
            if score > alpha {
                // Search again one ply deeper if the move beat the best score by a wide margin, and
                // one ply shallower if it barely did.
                if !node.is_root() {
                    depth += i32::from(
                        reduced < depth && score > best_score + params::deeper_margin() + depth * 2,
                    );
                    depth -=
                        i32::from(depth > 1 && score < best_score + params::shallower_margin());
                }
                if reduced < depth {
                    score =
                        -self.search(backend, child, ply, depth, scout, node.kind.opposite())?;
                    history_updates::after_re_search(
                        &mut self.histories,
                        self.stack,
                        node,
                        candidate.mv,
                        score,
                    );
                }
            }
        } else if !node.is_pv() || candidate.number > 1 {
            if may_reduce {
                depth -= lmr::first_move_reduction(node, self.stack, candidate, child.in_check());
            }
            score = -self.search(backend, child, ply, depth, scout, node.kind.opposite())?;
        }
        if node.is_pv() && score > alpha {
            // With a mate score, search at least one ply instead of dropping into quiescence.
            // Otherwise the PV would end before the mate. The same goes for a TT move that has
            // been searched deeper before.
            let was_searched = Some(candidate.mv) == node.tt_move && node.tt_entry.depth >= 2;
            if self.may_extend(ply)
                && (score.is_decisive() && candidate.number > 1
                    || node.tt_entry.score.is_decisive()
                    || was_searched)
            {
                depth = depth.max(Depth::ONE);
            }
            score = -self.search(backend, child, ply, depth, -node.window, NodeType::Pv)?;
        }
        Ok(score)
    }

    /// Records a move's score, updates alpha and the PV, and returns whether it is a beta cutoff.
    #[inline(always)]
    fn record(
        &mut self,
        node: &mut Node,
        results: &mut MoveResults,
        mv: Move,
        score: Score,
    ) -> bool {
        results.best_score = results.best_score.max(score);
        if score <= node.window.alpha {
            // Once the list is full, further failed moves get no history penalty.
            let _ = results.failures.try_push(mv);
            return false;
        }
        results.best_move = Some(mv);
        if node.is_pv() {
            self.stack.extend_line(node.ply, mv);
        }
        if score >= node.window.beta {
            self.stack.count_cutoff(node.ply);
            return true;
        }
        node.window.alpha = score;
        // After a move has raised alpha, another is less likely to, so search the rest one ply
        // shallower.
        if M::PRUNES && !node.is_root() && node.depth > 2 && node.depth < 14 && !score.is_decisive()
        {
            node.depth -= 1;
        }
        false
    }
}
