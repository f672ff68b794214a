//! Searching less deeply where less is expected. Reductions add up in 1,024ths of a ply.

use super::moves::Candidate;
use super::node::{Kind, Node};
use super::params;
use super::worker::Search;
use crate::types::{Move, Role, Score};
use std::ops::{AddAssign, SubAssign};

/// With more pieces than this on the board, there is play on both sides of a wall.
const WALL_OFFICERS: u32 = 6;

/// A reduction in fractional plies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reduction(i32);

impl Reduction {
    /// The reduction that every move gets, for its depth and its place in the order.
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

    /// The whole plies.
    #[inline(always)]
    pub fn plies(self) -> i32 {
        self.0 / 1024
    }
}

impl AddAssign<i32> for Reduction {
    #[inline(always)]
    fn add_assign(&mut self, fraction: i32) {
        self.0 += fraction;
    }
}

impl SubAssign<i32> for Reduction {
    #[inline(always)]
    fn sub_assign(&mut self, fraction: i32) {
        self.0 -= fraction;
    }
}

/// Binary logarithms in 256ths. Integer arithmetic makes them the same on every platform.
static LOG2: [i32; 64] = {
    let mut table = [0; 64];
    let mut n: u64 = 1;
    while n < 64 {
        // Squaring a number from 1 to 2 doubles its logarithm, which brings out the next bit.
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

impl Search<'_> {
    /// How much less deeply a late move is searched at first.
    #[inline(always)]
    pub fn late_move_reduction(
        &self,
        node: &Node,
        candidate: &Candidate,
        gives_check: bool,
    ) -> Reduction {
        let when = |holds: bool, fraction: i32| i32::from(holds) * fraction;
        let mut reduction = candidate.reduction;

        // Less where an error would matter most, or where the position is sharp.
        reduction -= when(node.is_pv(), params::reduction_pv());
        reduction -= when(node.was_pv, params::reduction_former_pv());
        reduction -=
            when(node.was_pv && node.entry.depth >= node.depth, params::reduction_former_pv_deep());
        reduction -= when(gives_check, params::reduction_check());
        reduction -= when(node.in_check(), params::reduction_in_check());
        if node.is_root() {
            reduction -= node.lopsidedness() * params::reduction_lopsided_root() / 1024;
        }
        reduction -= node.uncertainty * params::reduction_correction() / 1024;

        // More where another move is expected to settle the node, or none is.
        reduction += when(node.kind == Kind::Cut, params::reduction_cut_node());
        reduction += when(
            node.kind == Kind::Cut && node.hash_move.is_none(),
            params::reduction_cut_node_unguided(),
        );
        reduction += when(node.kind == Kind::All, params::reduction_all_node());
        reduction += when(!node.improving, params::reduction_not_improving());
        reduction += when(
            node.hash_move.is_some_and(|mv| mv.is_noisy()),
            params::reduction_noisy_hash_move(),
        );
        reduction +=
            when(self.stack[node.ply.next()].cutoffs > 2, params::reduction_child_cutoffs());

        if !candidate.mv.is_noisy() {
            reduction += quiet_reduction(node, candidate.mv, gives_check);
        }
        if self.root.is_blocked {
            reduction += blocked_reduction(node, candidate.mv);
        }
        reduction
    }

    /// The parent reduced this node without seeing its evaluation. A ply comes back if the move
    /// has turned out well for the parent, and another goes if it has turned out badly.
    #[inline(always)]
    pub fn revise_reduction(&self, node: &mut Node) {
        let parent = &self.stack[node.ply.back(1)];
        let Some(gain) = self.stack.gain(node) else { return };
        if parent.reduction >= params::hindsight_extend_reduction() && gain < 0 {
            node.depth += 1;
        } else if parent.reduction >= 1
            && node.depth >= 2
            && !node.was_pv
            && gain > params::hindsight_reduce_margin()
        {
            node.depth -= 1;
        }
    }

    /// Without a hash move the order is poor, and a shallower search finds one for next time.
    #[inline(always)]
    pub fn reduce_without_hash_move(&self, node: &mut Node) {
        if node.kind != Kind::All && node.hash_move.is_none() && node.depth >= 3 {
            node.depth -= 1;
        }
    }
}

/// A quiet move promises less the further the node is from alpha, or if it leaves a piece to be
/// taken by a cheaper one. One that saves the piece promises more.
#[inline(always)]
fn quiet_reduction(node: &Node, mv: Move, gives_check: bool) -> i32 {
    let shortfall = if node.in_check() { 0 } else { node.window.alpha - node.estimate };
    let outranked = node.threats.outranked(node.position);
    let by_threats = if outranked.contains(mv.from()) {
        -params::reduction_escape()
    } else {
        i32::from(outranked.any() && !gives_check) * params::reduction_ignored_threat()
    };
    shortfall.clamp(-60, 100) * params::reduction_per_unit_short() + by_threats
}

/// Behind locked pawns nearly every move only shuffles, and the few that open the wall look bad at
/// first. The search would drift to a draw, so the depth goes to the attempts to break through.
#[inline(always)]
fn blocked_reduction(node: &Node, mv: Move) -> i32 {
    // Captures are few, and even one that loses a piece may be the way in.
    let by_capture = i32::from(mv.is_noisy()) * -params::reduction_breakthrough();
    let by_aim = if node.lopsidedness() > 0 || node.position.non_pawn_count() > WALL_OFFICERS {
        0
    } else if node.window.alpha < Score::DRAW {
        // The mover has only to hold, and one shuffle does that as well as the next.
        params::reduction_wall_holder()
    } else if node.position.mover(mv).role == Role::Pawn {
        -params::reduction_wall_lever()
    } else {
        params::reduction_wall_piece()
    };
    by_capture + by_aim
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
