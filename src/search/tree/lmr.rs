//! Late move reductions (LMR), and reductions of whole nodes. Moves that are unlikely to be best
//! are searched less deeply. The terms of a reduction are summed in 1,024ths of a ply.

use super::node::{Node, NodeType};
use super::stack::Stack;
use crate::search::params;
use crate::types::{Depth, Move, Role};

/// A reduction in fractional plies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reduction(i32);

impl Reduction {
    /// The base reduction. It grows with log(depth) × log(move number), and shrinks for a move with
    /// a good history.
    #[inline(always)]
    pub fn base(node: &Node, move_count: i32, is_noisy: bool, history: i32) -> Self {
        let log = |n: i32| LOG2[n.clamp(0, 63) as usize];
        let lateness = log(node.depth.get()) * log(move_count) / 256
            * params::reduction_per_log_squared()
            / 256;
        // Late moves differ little from one another, so the curve is flattened.
        let lateness = lateness - move_count.min(24) * params::reduction_per_move();
        let (offset, history_weight) = if is_noisy {
            (params::reduction_noisy(), params::reduction_noisy_history())
        } else {
            (params::reduction_quiet(), params::reduction_quiet_history())
        };
        Self(offset + lateness - history * history_weight / 1024)
    }

    /// This reduction, made larger by `fraction` 1,024ths of a ply.
    #[inline(always)]
    pub fn plus(self, fraction: i32) -> Self {
        Self(self.0 + fraction)
    }

    /// The reduction in whole plies, rounded towards zero.
    #[inline(always)]
    pub fn plies(self) -> i32 {
        self.0 / 1024
    }
}

/// Binary logarithms in 256ths. Integer arithmetic makes them the same on every platform.
static LOG2: [i32; 64] = {
    let mut table = [0; 64];
    let mut n: u64 = 1;
    while n < 64 {
        // Squaring a mantissa between 1 and 2 doubles its logarithm, which yields the next binary
        // digit.
        let mut log = n.ilog2();
        let mut mantissa = (n << 24) >> log;
        let mut bits = 0;
        while bits < 8 {
            mantissa = (mantissa * mantissa) >> 24;
            let bit = (mantissa >> 25) as u32;
            (log, mantissa, bits) = (2 * log + bit, mantissa >> bit, bits + 1);
        }
        table[n as usize] = log as i32;
        n += 1;
    }
    table
};

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its number in the move order, from 1.
    pub number: i32,
    /// Whether it gives a direct or discovered check.
    pub is_check: bool,
    /// Its history score.
    pub history: i32,
    /// Its [`Reduction::base`], before the adjustments of [`late_move_reduction`].
    pub reduction: Reduction,
}

impl Candidate {
    /// Whether the move neither changes the material nor checks.
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        !self.mv.is_noisy() && !self.is_check
    }

    /// An estimate of the depth at which the move would be searched. The pruning rules use it.
    #[inline(always)]
    pub fn reduced_depth(&self, node: &Node) -> Depth {
        (node.depth - self.reduction.plies()).clamp(Depth::ZERO, node.depth)
    }
}

/// The reduction for the first, null-window search of a late move.
#[inline(always)]
pub fn late_move_reduction(
    node: &Node,
    stack: &Stack,
    candidate: &Candidate,
    gives_check: bool,
) -> Reduction {
    debug_assert!(node.depth >= 2);
    let when = |holds: bool, fraction: i32| i32::from(holds) * fraction;
    let Reduction(mut reduction) = candidate.reduction;

    // Reduce less on or near the PV, and where the position is sharp or the eval is unreliable.
    if node.is_pv() {
        let width = (node.window.beta - node.window.alpha).min(stack.root_width());
        reduction -=
            params::reduction_pv() + params::reduction_pv_width() * width / stack.root_width();
    }
    reduction -= when(node.tt_pv, params::reduction_tt_pv());
    reduction -=
        when(node.tt_pv && node.tt_entry.depth >= node.depth, params::reduction_tt_pv_deep());
    reduction -= when(gives_check, params::reduction_check());
    reduction -= when(node.in_check(), params::reduction_in_check());
    reduction -= node.correction_size * params::reduction_correction() / 1024;
    reduction -= (node.adjusted_eval - node.static_eval).abs().min(150)
        * params::reduction_eval_error()
        / 16;
    reduction -= node.emptiness() * params::reduction_emptiness();
    // Reduce less after a singular TT move has failed to cut off, since the node's result now
    // depends on finding an unexpected move.
    reduction -= node.tt_extension.clamp(-1, 2) * params::reduction_singular();

    // Reduce more where this move is unlikely to matter: either another move should cut off, or no
    // move should.
    reduction += when(node.kind == NodeType::Cut, params::reduction_cut_node());
    reduction += when(
        node.kind == NodeType::Cut && node.tt_move.is_none(),
        params::reduction_cut_node_unguided(),
    );
    if node.tt_pv && node.tt_entry.bound.is_some() {
        let has_failed = node.tt_entry.score <= node.window.alpha;
        reduction += if has_failed {
            params::reduction_tt_pv_failed()
        } else {
            -params::reduction_tt_pv_passed()
        };
    }
    reduction += when(
        node.kind == NodeType::All,
        params::reduction_all_node() + params::reduction_all_node_shallow() / node.depth.get(),
    );
    reduction += when(!node.is_improving(), params::reduction_not_improving());
    reduction -= node.improvement.clamp(-150, 150) * params::reduction_improvement() / 16;
    reduction +=
        when(node.tt_move.is_some_and(|mv| mv.is_noisy()), params::reduction_noisy_tt_move());
    reduction += when(stack[node.ply.next()].cutoffs > 2, params::reduction_child_cutoffs());

    if candidate.mv.is_noisy() {
        reduction -= node.position.immediate_gain(candidate.mv) * params::reduction_victim() / 16;
    } else {
        reduction += quiet_reduction(node, candidate.mv, gives_check);
        reduction -= when(stack[node.ply].killer == Some(candidate.mv), params::reduction_killer());
    }
    Reduction(reduction)
}

/// The reduction of a non-PV node's first move. Without a TT move, that move is only a guess. It is
/// then reduced by one ply if the LMR formula gives it a large reduction.
#[inline(always)]
pub fn first_move_reduction(
    node: &Node,
    stack: &Stack,
    candidate: &Candidate,
    gives_check: bool,
) -> i32 {
    i32::from(
        node.tt_move.is_none()
            && late_move_reduction(node, stack, candidate, gives_check).0
                >= params::first_move_reduced_from(),
    )
}

/// Hindsight: corrects the reduction that the parent chose before this node's static eval was
/// known. Adds a ply if the reduction was large and the eval moved in the parent's favour. Removes
/// another ply if the eval moved clearly against the parent.
#[inline(always)]
pub fn hindsight(node: &mut Node, stack: &Stack) {
    let parent = stack.parent(node);
    let Some(gain) = stack.gain(node) else { return };
    if parent.reduction >= params::hindsight_extend_reduction() && gain < 0 {
        node.depth += 1;
    } else if parent.reduction >= 1
        && node.depth >= 2
        && !node.tt_pv
        && gain > params::hindsight_reduce_margin()
    {
        node.depth -= 1;
    }
}

/// Internal iterative reduction (IIR): a PV or cut node without a TT move has poor move ordering.
/// It is searched one ply shallower, which is cheap and leaves a TT move for the next visit.
#[inline(always)]
pub fn internal_iterative_reduction(node: &mut Node) {
    if node.kind != NodeType::All && node.tt_move.is_none() && node.depth >= params::iir_min_depth()
    {
        node.depth -= 1;
    }
}

/// The LMR terms for a quiet move. It is reduced more if the eval is far below alpha, or if it
/// leaves a piece attacked by a cheaper one. It is reduced less if it moves that piece away, or is
/// a king move.
#[inline(always)]
fn quiet_reduction(node: &Node, mv: Move, gives_check: bool) -> i32 {
    let shortfall = if node.in_check() { 0 } else { node.window.alpha - node.adjusted_eval };
    let outranked = node.threats.outranked(node.position);
    let by_threats = if outranked.contains(mv.from()) {
        -params::reduction_escape()
    } else {
        i32::from(outranked.any() && !gives_check) * params::reduction_ignored_threat()
    };
    let by_king = i32::from(node.position.mover(mv).role == Role::King) * params::reduction_king();
    shortfall.clamp(-60, 100) * params::reduction_per_unit_short() + by_threats - by_king
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithms_are_right() {
        for n in 1..64 {
            assert!((f64::from(super::LOG2[n]) - 256.0 * (n as f64).log2()).abs() < 1.01, "{n}");
        }
    }
}
