//! The rules that give up a node or a move without searching it, each with its reason. Those that
//! search are in `null_move.rs` and `probcut.rs`.

use super::lmr::Candidate;
use super::node::{Node, NodeFlow, settle};
use super::stack::Stack;
use crate::attacks::Backend;
use crate::search::params;
use crate::types::{Move, Score};

/// No line from here can mate sooner than on the next ply, or be mated sooner than now.
#[inline(always)]
pub fn mate_distance_pruning(node: &mut Node) -> NodeFlow {
    let window = &mut node.window;
    window.alpha = window.alpha.max(Score::mated_at(node.ply));
    window.beta = window.beta.min(Score::mate_at(node.ply.next()));
    if window.alpha >= window.beta { settle(window.alpha) } else { Ok(()) }
}

/// Far below alpha, only a capture is likely to help, so quiescence decides, unless the TT knows of
/// a quiet move that does.
#[inline(always)]
pub fn razoring(node: &Node) -> bool {
    debug_assert!(!node.is_pv() && !node.in_check());
    let margin =
        params::razor_margin() + node.depth * (node.depth * params::razor_per_depth_squared());
    node.adjusted_eval + margin < node.window.alpha
        && !node.window.alpha.is_decisive()
        && node.tt_move.is_none_or(Move::is_noisy)
}

/// RFP: far above beta, the opponent cannot catch up in the few plies that are left.
#[inline(always)]
pub fn reverse_futility_pruning(node: &Node, stack: &Stack) -> NodeFlow {
    debug_assert!(!node.is_pv() && !node.in_check());
    let beta = node.window.beta;
    let is_unthreatened = node.threats.outranked(node.position).is_empty();
    let has_gained = stack.gain(node).is_some_and(|gain| gain > 0);
    let margin = params::reverse_futility_base()
        + node.depth * params::reverse_futility_per_depth()
        + node.depth * node.emptiness() * params::reverse_futility_emptiness() / 16
        + node.correction_size * params::reverse_futility_correction() / 1024
        - i32::from(node.is_improving()) * params::reverse_futility_improving()
        - node.trend() * params::reverse_futility_improvement() / 1024
        - i32::from(has_gained) * params::reverse_futility_gaining()
        - i32::from(is_unthreatened) * params::reverse_futility_unthreatened();
    if !node.tt_pv
        && node.depth < 12
        && node.adjusted_eval - margin.max(0) >= beta
        && !beta.is_decisive()
    {
        return settle(beta.towards(node.adjusted_eval, params::reverse_futility_share(), 1024));
    }
    Ok(())
}

/// What becomes of a move before it is searched.
pub enum MovePruning {
    Search,
    Skip,
    /// It is worth at most this, and so are the quiet moves after a quiet one.
    Futile(Score),
}

/// Applies the rules for single moves. The good noisy moves have passed SEE in the move picker.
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
        } else if history_pruning(node, candidate) {
            return MovePruning::Skip;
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

/// LMP: whether the quiet moves after this one come too late in the order to be worth a look.
#[inline(always)]
pub fn late_move_pruning(node: &Node, move_count: i32) -> bool {
    // No position has as many moves as this depth allows, and a greater one would overflow.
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

/// The best that a quiet move can hope for, if that falls short of alpha. At depth one this is the
/// frontier rule, and above it the extended one.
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

/// A quiet move that has failed again and again will fail here too.
#[inline(always)]
fn history_pruning(node: &Node, candidate: &Candidate) -> bool {
    node.depth < 8 && candidate.history < -(node.depth * params::history_pruning_per_depth())
}

/// A capture that loses material cannot lift a position that is already well short of alpha.
#[inline(always)]
fn capture_futility_pruning(node: &Node, candidate: &Candidate) -> Option<Score> {
    let alpha = node.window.alpha;
    let margin = params::noisy_futility_margin() + node.depth * params::noisy_futility_per_depth();
    let futility_value = node.static_eval + margin + node.position.immediate_gain(candidate.mv) / 4;
    let may_prune = !node.in_check() && !candidate.is_check && node.depth < 7;
    (may_prune && futility_value <= alpha && !alpha.is_decisive()).then_some(futility_value)
}

/// The move gives away more material than the plies that are left could justify.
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
    // Nothing can capture on the target unless it attacks that square, or through the one left.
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
