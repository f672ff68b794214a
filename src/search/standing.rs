//! How a node stands before any move is tried: its evaluation, its trend and the threats.

use super::history::Context;
use super::node::Node;
use super::params;
use super::table::Entry;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::{Position, Threats};
use crate::endgame::{self, Verdict};
use crate::types::Score;

/// The halfmove clock at which an evaluation would have shrunk to nothing.
const CLOCK_HORIZON: i32 = 200;

impl Search<'_> {
    /// The part of the evaluation that depends on the position alone, and so can be stored.
    #[inline(always)]
    pub fn raw_eval(&mut self, backend: impl Backend, position: &Position) -> Score {
        let mut score =
            scale_by_material(self.evaluator.evaluate(backend.simd(), position), position);
        if let Some(noise) = self.job.request.noise {
            score = Score::eval(score.get().saturating_add(noise.at(position.key())));
        }
        endgame::adjust(position, score)
    }

    /// Fills in the node's evaluation and estimate. A position in check has neither.
    #[inline(always)]
    pub fn evaluate(&mut self, backend: impl Backend, node: &mut Node) {
        let position = node.position;
        if node.in_check() {
            node.entry.raw_eval = None;
            return;
        }
        let correction = self.histories.corrections().of(position, self.stack.sequence(node.ply));
        let raw = match node.entry.raw_eval {
            Some(stored) => stored,
            None => self.evaluate_afresh(backend, node),
        };
        // A known win carries guidance that is too fine to survive scaling or correction.
        if !self.prunes || Verdict::is_known_win(raw) {
            (node.eval, node.estimate) = (raw, raw);
            return;
        }
        node.eval = Score::eval(fade_by_clock(raw, position).get() + correction);
        node.uncertainty = correction.abs();
        let knows_better = node.excluded.is_none()
            && node.entry.is_beyond(node.eval)
            && !node.entry.score.is_decisive();
        node.estimate = if knows_better { node.entry.score } else { node.eval };
    }

    #[inline(always)]
    fn evaluate_afresh(&mut self, backend: impl Backend, node: &mut Node) -> Score {
        let raw = self.raw_eval(backend, node.position);
        node.entry.raw_eval = Some(raw);
        if node.entry.bound.is_none() {
            let entry = Entry { was_pv: node.was_pv, ..node.entry };
            self.table.store(node.position.key(), node.ply, entry);
        }
        raw
    }

    /// Notes the trend and the threats, for this node and for those below it.
    #[inline(always)]
    pub fn survey(&mut self, backend: impl Backend, node: &mut Node) {
        let earlier = self.stack[node.ply.back(2)].eval.or(self.stack[node.ply.back(4)].eval);
        node.improving = !node.in_check() && earlier.is_none_or(|earlier| node.eval > earlier);
        self.note_threats(backend, node);
        let frame = &mut self.stack[node.ply];
        frame.eval = (!node.in_check()).then_some(node.eval);
        frame.was_pv = node.was_pv;
        (frame.move_count, frame.reduction, frame.is_hunting) = (0, 0, false);
        self.stack[node.ply.next()].killer = None;
        self.stack[node.ply.next().next()].cutoffs = 0;
    }

    /// Finds the threats, which the statistics of quiet moves depend on.
    #[inline(always)]
    pub fn note_threats(&mut self, backend: impl Backend, node: &mut Node) {
        node.threats = Threats::new(node.position, backend);
        self.stack[node.ply].context =
            Context::new(node.position, node.threats.all, self.stack.precedents(node.ply));
    }
}

/// The side that is ahead does well to keep pieces on, and with them its chances to outplay.
#[inline(always)]
pub(super) fn scale_by_material(score: Score, position: &Position) -> Score {
    let officers = position.non_pawn_count() as i32;
    let scale = params::eval_scale_bare() + officers * params::eval_scale_per_officer();
    Score::eval(score.get() * scale / 1024)
}

/// An advantage that does not lead to a capture or a pawn move fades towards the draw.
#[inline(always)]
pub(super) fn fade_by_clock(score: Score, position: &Position) -> Score {
    let clock = i32::from(position.halfmove_clock().min(100));
    Score::new(score.get() * (CLOCK_HORIZON - clock) / CLOCK_HORIZON)
}
