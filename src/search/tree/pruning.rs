//! The rules that prune a node or a move without searching. Null move pruning and ProbCut need a
//! search, and are in `null_move.rs` and `probcut.rs`.

use super::lmr::Candidate;
use super::node::{Node, NodeFlow, settle};
use super::stack::Stack;
use crate::attacks::Backend;
use crate::search::params;
use crate::types::{Move, Score};

/// Narrows the window to the scores that are still possible: at best the side to move mates with
/// its next move, and at worst it is mated now. Ends the node if the window becomes empty.
#[inline(always)]
pub fn mate_distance_pruning(node: &mut Node) -> NodeFlow {
    let window = &mut node.window;
    window.alpha = window.alpha.max(Score::mated_at(node.ply));
    window.beta = window.beta.min(Score::mate_at(node.ply.next()));
    if window.alpha >= window.beta { settle(window.alpha) } else { Ok(()) }
}

/// Whether to drop straight into quiescence search. If the eval is far below alpha, only a capture
/// is likely to help. The rule does not apply if the TT move is quiet.
#[inline(always)]
pub fn razoring(node: &Node) -> bool {
    debug_assert!(!node.is_pv() && !node.in_check());
    let margin =
        params::razor_margin() + node.depth * (node.depth * params::razor_per_depth_squared());
    node.adjusted_eval + margin < node.window.alpha
        && !node.window.alpha.is_decisive()
        && node.tt_move.is_none_or(Move::is_noisy)
}

/// Reverse futility pruning (RFP): if the eval is far above beta, assume that the opponent cannot
/// catch up in the remaining depth, and fail high.
#[inline(always)]
pub fn reverse_futility_pruning(node: &Node, stack: &Stack) -> NodeFlow {
    debug_assert!(!node.is_pv() && !node.in_check());
    let beta = node.window.beta;
    let is_unthreatened = node.threats.outranked(node.position).is_empty();
    let has_gained = stack.gain(node).is_some_and(|gain| gain > 0);
    let margin = params::reverse_futility_base()
        + node.depth * params::reverse_futility_per_depth()
        + node.depth * (node.depth * params::reverse_futility_per_depth_squared()) / 16
        + node.depth * node.emptiness() * params::reverse_futility_emptiness() / 16
        + node.correction_size * params::reverse_futility_correction() / 1024
        - i32::from(node.is_improving()) * params::reverse_futility_improving()
        - node.trend() * params::reverse_futility_improvement() / 1024
        - i32::from(has_gained) * params::reverse_futility_gaining()
        - i32::from(is_unthreatened) * params::reverse_futility_unthreatened();
    if !node.tt_pv && node.adjusted_eval - margin.max(0) >= beta && !beta.is_decisive() {
        return settle(beta.towards(node.adjusted_eval, params::reverse_futility_share(), 1024));
    }
    Ok(())
}

/// The decision of the move pruning rules about one move.
pub enum MovePruning {
    Search,
    Skip,
    /// Skip the move, which is assumed to score at most this. If it is quiet, the remaining quiet
    /// moves are skipped too, except for checks.
    Futile(Score),
}

/// Applies futility and SEE pruning to one move. The good noisy moves are exempt, because
/// they have already passed SEE in the move picker.
#[inline(always)]
pub fn prune_move(
    backend: impl Backend,
    node: &Node,
    candidate: &Candidate,
    is_past_good_noisy: bool,
) -> MovePruning {
    debug_assert!(candidate.number > 1, "one move must be searched");
    if candidate.is_quiet() {
        if let Some(futility_value) = futility_pruning(node, candidate) {
            return MovePruning::Futile(futility_value);
        }
    } else if is_past_good_noisy
        && let Some(futility_value) = capture_futility_pruning(node, candidate)
    {
        return MovePruning::Futile(futility_value);
    }
    if is_past_good_noisy && see_pruning(backend, node, candidate) {
        return MovePruning::Skip;
    }
    MovePruning::Search
}

/// Late move pruning (LMP): whether so many moves have been tried that the remaining quiet ones can
/// be skipped.
#[inline(always)]
pub fn late_move_pruning(node: &Node, move_count: i32) -> bool {
    // The cap prevents overflow. At depth 64 the allowance already exceeds any number of moves.
    let depth = node.depth.get().min(64);
    let allowance =
        params::move_count_base() + depth * depth * params::move_count_per_depth_squared();
    let improvement = node.improvement.clamp(-80, 150);
    let mut share =
        params::move_count_share() + improvement * params::move_count_improvement() / 16;
    if node.static_eval >= node.window.beta {
        share = share.max(1024);
    }
    !node.in_check() && move_count >= allowance / 32 * share / (32 * 1024)
}

/// Futility pruning: returns an optimistic score for a quiet move, if even that does not raise
/// alpha. The margin grows with the depth, so this covers both frontier and extended futility
/// pruning.
#[inline(always)]
fn futility_pruning(node: &Node, candidate: &Candidate) -> Option<Score> {
    let (depth, alpha) = (candidate.reduced_depth(node), node.window.alpha);
    let futility_value = node.static_eval
        + params::futility_margin()
        + depth * params::futility_per_depth()
        + candidate.history * params::futility_history() / 1024;
    (!node.in_check() && depth < 10 && futility_value <= alpha && !alpha.is_decisive())
        .then_some(futility_value)
}

/// Futility pruning for noisy moves that failed SEE: returns an optimistic score for the move,
/// if even that does not raise alpha. Moves that give check are never pruned here.
#[inline(always)]
fn capture_futility_pruning(node: &Node, candidate: &Candidate) -> Option<Score> {
    let alpha = node.window.alpha;
    let margin = params::noisy_futility_margin() + node.depth * params::noisy_futility_per_depth();
    let futility_value = node.static_eval + margin + node.position.immediate_gain(candidate.mv) / 4;
    let may_prune = !node.in_check() && !candidate.is_check && node.depth < 7;
    (may_prune && futility_value <= alpha && !alpha.is_decisive()).then_some(futility_value)
}

/// SEE pruning: skip a move that loses more material than a threshold that grows with the depth.
#[inline(always)]
fn see_pruning(backend: impl Backend, node: &Node, candidate: &Candidate) -> bool {
    let (mv, attacked) = (candidate.mv, node.threats.all);
    let allowance = if candidate.is_quiet() {
        let depth = candidate.reduced_depth(node);
        depth * (depth * params::quiet_see_per_depth_squared())
            + candidate.history * params::quiet_see_history() / 1024
    } else {
        node.depth * params::noisy_see_per_depth()
            + candidate.history * params::noisy_see_history() / 1024
    };
    // SEE is needed only if the opponent attacks the target square, or attacks the origin and so
    // may x-ray through it.
    (attacked.contains(mv.to()) || attacked.contains(mv.from()))
        && !node.position.see_ge(mv, -allowance.max(0), backend)
}

#[cfg(test)]
mod tests {
    use super::super::node::{NodeType, Window};
    use super::*;
    use crate::board::Position;
    use crate::movegen::MAX_MOVES;
    use crate::types::{Depth, Ply};

    #[test]
    fn no_move_is_late_at_the_greatest_depth() {
        let position = Position::start();
        let node = Node::new(&position, Ply::ROOT, Depth::MAX, Window::FULL, NodeType::Pv);
        assert!(!late_move_pruning(&Node { improvement: 1000, ..node }, MAX_MOVES as i32));
    }
}
