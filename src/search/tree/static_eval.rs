//! A node's static eval. The raw value from [`crate::eval`] is cached in the TT, and then adjusted
//! for the halfmove clock and by correction history.

use super::mode::Mode;
use super::node::Node;
use super::stack::Stack;
use crate::attacks::Backend;
use crate::board::Position;
use crate::endgame::Verdict;
use crate::eval::{self, Evaluator};
use crate::search::history::Histories;
use crate::search::tt::{TranspositionTable, TtEntry};
use crate::types::Score;

/// Evaluates the positions of the line that is being searched, with incremental NNUE updates.
pub struct StaticEval<'a> {
    pub evaluator: &'a mut Evaluator,
}

impl StaticEval<'_> {
    /// See [`eval::raw_eval`].
    #[inline(always)]
    pub fn raw(
        &mut self,
        backend: impl Backend,
        mode: &mut impl Mode,
        position: &Position,
    ) -> Score {
        debug_assert!(!position.in_check());
        let output = self.evaluator.evaluate(backend.simd(), position);
        mode.visit_leaf(position, output);
        eval::raw_eval(output, position)
    }

    /// Fills in the node's static eval and TT-adjusted eval. A position in check has neither.
    #[inline(always)]
    pub fn evaluate<M: Mode>(
        &mut self,
        backend: impl Backend,
        mode: &mut M,
        node: &mut Node,
        tt: &TranspositionTable,
        histories: &Histories,
        stack: &Stack,
    ) {
        let position = node.position;
        if node.in_check() {
            node.tt_entry.raw_eval = None;
            return;
        }
        let raw = match node.tt_entry.raw_eval {
            Some(stored) => stored,
            None => self.compute_and_store(backend, mode, node, tt),
        };
        let faded = if M::PRUNES { eval::fade_by_clock(raw, position) } else { raw };
        // The eval of a known win guides the search to mate in small steps, which a correction
        // would drown out.
        if !M::PRUNES || Verdict::is_known_win(raw) {
            (node.static_eval, node.adjusted_eval) = (faded, faded);
            return;
        }
        // The correction is read last, so that the prefetch in `make_move` has had time to finish.
        let correction = histories.corrections().of(position, stack.sequence(node.ply));
        node.static_eval = Score::eval(faded.get() + correction);
        node.correction_size = correction.abs();
        let entry = &node.tt_entry;
        let knows_better = node.excluded.is_none()
            && entry.is_beyond(node.static_eval)
            && !entry.score.is_decisive();
        node.adjusted_eval = if knows_better { entry.score } else { node.static_eval };
    }

    #[inline(always)]
    fn compute_and_store(
        &mut self,
        backend: impl Backend,
        mode: &mut impl Mode,
        node: &mut Node,
        tt: &TranspositionTable,
    ) -> Score {
        let raw = self.raw(backend, mode, node.position);
        node.tt_entry.raw_eval = Some(raw);
        if node.tt_entry.bound.is_none() {
            tt.store(
                tt.key(node.position),
                node.ply,
                TtEntry { tt_pv: node.tt_pv, ..node.tt_entry },
            );
        }
        raw
    }
}
