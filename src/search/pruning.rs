//! The rules that give up a node or a move without a full search, each with its reason.

use super::mate_threat::{can_mate, is_king_in_danger};
use super::moves::Candidate;
use super::node::{Kind, Node, Step, Window, settle};
use super::params;
use super::picker::Picker;
use super::worker::Search;
use crate::attacks::Backend;
use crate::movegen::{MoveCount, Selection, generate};
use crate::types::{Bound, Ply, Score};

/// From this depth a null move's result is verified, since a wrong one would cost much.
const NULL_MOVE_VERIFIED_FROM: i32 = 14;
/// With fewer quiet moves than this, passing the turn is no test of a position.
const ZUGZWANG_MOVES: u32 = 10;

/// The rules for whole nodes.
impl Search<'_> {
    /// Far below alpha, only a capture or a mate can help. Without a mate, quiescence decides.
    #[inline(always)]
    pub fn razor(&mut self, backend: impl Backend, node: &Node) -> Step {
        let margin =
            params::razor_margin() + node.depth * (node.depth * params::razor_per_depth_squared());
        if node.estimate + widened(node, margin) < node.window.alpha
            && !node.window.alpha.is_decisive()
            && !can_mate(backend, node.position)
        {
            return settle(self.quiesce(
                backend,
                node.position,
                node.ply,
                node.window,
                node.kind,
            )?);
        }
        Ok(())
    }

    /// Far above beta, the opponent cannot catch up in the few plies that are left.
    #[inline(always)]
    pub fn reverse_futility(&self, backend: impl Backend, node: &Node) -> Step {
        let beta = node.window.beta;
        let is_unthreatened = node.threats.outranked(node.position).is_empty();
        let has_gained = self.stack.gain(node).is_some_and(|gain| gain > 0);
        let margin = params::reverse_futility_base()
            + node.depth * params::reverse_futility_per_depth()
            + node.uncertainty * params::reverse_futility_correction() / 1024
            - i32::from(node.improving) * params::reverse_futility_improving()
            - i32::from(has_gained) * params::reverse_futility_gaining()
            - i32::from(is_unthreatened) * params::reverse_futility_unthreatened();
        if !node.was_pv
            && node.depth < 12
            && node.estimate - widened(node, margin.max(0)) >= beta
            && !beta.is_decisive()
            && !is_king_in_danger(backend, node)
        {
            return settle(beta.towards(node.estimate, 1, 2));
        }
        Ok(())
    }

    /// If passing the turn still reaches beta, so will some move, unless this is zugzwang.
    #[inline(always)]
    pub fn null_move(&mut self, backend: impl Backend, node: &Node) -> Step {
        let (beta, ply) = (node.window.beta, node.ply);
        let margin = params::null_move_margin() - node.depth * params::null_move_margin_per_depth();
        if node.kind != Kind::Cut
            || node.depth < 3
            || node.estimate < beta
            || node.eval < beta + margin
            || beta.is_decisive()
            || ply < self.null_move_from
            || self.stack[ply.back(1)].played.is_none()
            || may_be_zugzwang(backend, node)
            || is_king_in_danger(backend, node)
        {
            return Ok(());
        }
        let surplus = ((node.estimate - beta) / params::null_move_surplus_per_ply()).min(3);
        let reduction = (params::null_move_reduction()
            + node.depth * params::null_move_reduction_per_depth()
            - node.lopsidedness() * params::null_move_lopsided() / 1024)
            / 1024;
        let depth = node.depth - reduction - surplus;

        let mut child = *node.position;
        self.descend_by_pass(node, &mut child);
        let score = -self.search(backend, &child, ply.next(), depth, -node.window, Kind::All)?;
        if score < beta {
            return Ok(());
        }
        if node.depth >= NULL_MOVE_VERIFIED_FROM && self.null_move_from == Ply::ROOT {
            self.null_move_from =
                Ply::new((ply.index() as i32 + depth.get().max(0) * 3 / 4 + 1).min(255) as u8);
            let verified = self.search(backend, node.position, ply, depth, node.window, Kind::All);
            self.null_move_from = Ply::ROOT;
            if verified? < beta {
                return Ok(());
            }
        }
        // A mate that needs a pass is no proof.
        settle(if score.is_win() { beta } else { score })
    }

    /// A capture that passes beta by far in a shallow search will pass it in a deep one.
    #[inline(always)]
    pub fn probcut(&mut self, backend: impl Backend, node: &Node) -> Step {
        let margin =
            params::probcut_margin() - i32::from(node.improving) * params::probcut_improving();
        let raised = node.window.beta + margin;
        let is_ruled_out = node.entry.bound.is_some() && node.entry.score < raised;
        if node.depth < 4 || node.window.beta.is_decisive() || raised.is_decisive() || is_ruled_out
        {
            return Ok(());
        }
        let (window, depth) = (-Window::reaching(raised), node.depth - 4);
        // A hundredth of a pawn in an exchange is worth about a unit and a half of score.
        let mut picker = Picker::new(node, Some((raised - node.eval) * 2 / 3));
        while let Some(mv) = picker.next(backend, self, node) {
            let mut child = *node.position;
            self.descend(node, mv, &mut child);
            let mut score = -self.quiesce(backend, &child, node.ply.next(), window, Kind::All)?;
            if score >= raised && depth > 0 {
                score = -self.search(
                    backend,
                    &child,
                    node.ply.next(),
                    depth,
                    window,
                    node.kind.opposite(),
                )?;
            }
            self.ascend();
            if score >= raised {
                self.store(node, depth + 1, score, Bound::Lower, Some(mv));
                return settle(if score.is_decisive() { score } else { score - margin });
            }
        }
        Ok(())
    }

    /// The table already holds a slightly shallower result that passes beta by far.
    #[inline(always)]
    pub fn table_probcut(&self, node: &Node) -> Step {
        let (entry, raised) = (&node.entry, node.window.beta + params::table_probcut_margin());
        if !node.is_pv()
            && entry.is_lower_bound()
            && entry.depth >= node.depth - 3
            && entry.score >= raised
            && !entry.score.is_decisive()
            && !node.window.beta.is_decisive()
        {
            return settle(raised);
        }
        Ok(())
    }
}

/// `margin`, with more room in a [lopsided](Node::lopsidedness) node.
#[inline(always)]
fn widened(node: &Node, margin: i32) -> i32 {
    let share = node.lopsidedness() * params::lopsided_widening() / 1024;
    margin + (i64::from(margin) * i64::from(share) / 1024) as i32
}

/// With only pawns, or with few moves, every one of them may do harm.
#[inline(always)]
fn may_be_zugzwang(backend: impl Backend, node: &Node) -> bool {
    let mut moves = MoveCount::default();
    if node.has_officers() {
        generate(node.position, Selection::Quiet, backend, &mut moves);
    }
    moves.0 < ZUGZWANG_MOVES
}

/// Whether the quiet moves from this one on come too late in the order to be worth a look.
#[inline(always)]
pub(super) fn is_late(node: &Node, move_count: i32) -> bool {
    let allowance = params::move_count_base()
        + node.depth * (node.depth * params::move_count_per_depth_squared());
    let is_promising = node.improving || node.eval >= node.window.beta;
    !node.in_check() && move_count >= allowance / if is_promising { 1024 } else { 2048 }
}

/// The best that a quiet move can hope for, if that falls short of alpha. At depth one this is the
/// frontier rule, and above it the extended one.
#[inline(always)]
pub(super) fn futile_quiet(node: &Node, candidate: &Candidate) -> Option<Score> {
    let (depth, alpha) = (candidate.reduced_depth(node), node.window.alpha);
    let hope = node.eval
        + widened(node, params::futility_margin() + depth * params::futility_per_depth())
        + candidate.history * params::futility_history() / 1024;
    (!node.in_check() && depth < 10 && hope <= alpha && !alpha.is_decisive()).then_some(hope)
}

/// A quiet move that has failed again and again will fail here too.
#[inline(always)]
pub(super) fn has_bad_record(node: &Node, candidate: &Candidate) -> bool {
    node.depth < 8 && candidate.history < -(node.depth * params::history_pruning_per_depth())
}

/// A capture that loses material cannot lift a position that is already well short of alpha.
#[inline(always)]
pub(super) fn is_futile_capture(node: &Node, candidate: &Candidate) -> bool {
    let alpha = node.window.alpha;
    let margin = params::noisy_futility_margin() + node.depth * params::noisy_futility_per_depth();
    let hope = node.eval + widened(node, margin) + node.position.immediate_gain(candidate.mv) / 4;
    !node.in_check()
        && !candidate.is_check
        && node.depth < 7
        && hope <= alpha
        && !alpha.is_decisive()
}

/// The move gives away more material than the plies that are left could justify.
#[inline(always)]
pub(super) fn loses_too_much(backend: impl Backend, node: &Node, candidate: &Candidate) -> bool {
    let (mv, attacked) = (candidate.mv, node.threats.all);
    let allowance = if candidate.is_quiet() {
        let depth = candidate.reduced_depth(node);
        depth * (depth * params::quiet_exchange_per_depth_squared())
    } else {
        node.depth * params::noisy_exchange_per_depth()
            + candidate.history * params::noisy_exchange_history() / 1024
    };
    // Nothing can capture on the target unless it attacks that square, or through the one left.
    (attacked.contains(mv.to()) || attacked.contains(mv.from()))
        && !node.position.see_ge(mv, -widened(node, allowance.max(0)), backend)
}
