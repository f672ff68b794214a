//! History updates: the bonuses and penalties that moves get from the results of searching them.

use super::node::{MoveResults, Node, NodeType};
use super::stack::Stack;
use crate::attacks::Backend;
use crate::endgame::Verdict;
use crate::search::history::{Histories, PieceTo};
use crate::search::params;
use crate::types::{Bound, Depth, Move, Score};

/// The history bonus. It grows with the depth, because deeper results are more reliable.
#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (depth * params::bonus_per_depth() - params::bonus_offset()).min(params::bonus_limit())
}

#[inline(always)]
fn penalty(depth: Depth) -> i32 {
    -(depth * params::penalty_per_depth() - params::penalty_offset()).min(params::penalty_limit())
}

/// Updates the histories after a node's move loop. The best move gets a bonus, and the moves that
/// failed get a penalty. If no move raised alpha, the bonus goes to the opponent's previous move.
#[inline(always)]
pub fn after_moves(
    histories: &mut Histories,
    stack: &mut Stack,
    node: &Node,
    results: &MoveResults,
) {
    debug_assert!(results.count > 0);
    let Some(best) = results.best_move else { return reward_refutation(histories, stack, node) };
    // Updates are larger if the static eval was at or below alpha, since a good move was not
    // expected.
    let depth = node.depth + i32::from(!node.in_check() && node.static_eval <= node.window.alpha);
    let noisy_penalty = penalty(depth) * params::penalty_noisy_share() / 1024;
    for &mv in results.failures.iter().filter(|mv| mv.is_noisy()) {
        histories.update_noisy(node.position, mv, noisy_penalty);
    }
    if best.is_noisy() {
        histories.update_noisy(node.position, best, bonus(depth));
    } else {
        after_quiet_best(histories, stack, node, best, &results.failures, depth);
    }
}

/// Updates the killer and the quiet histories when `best` is quiet. Its bonus
/// grows with the number of moves that failed. The first quiet move that failed gets the largest
/// penalty, and each later one a little less.
#[inline(always)]
fn after_quiet_best(
    histories: &mut Histories,
    stack: &mut Stack,
    node: &Node,
    best: Move,
    failures: &[Move],
    depth: Depth,
) {
    let position = node.position;
    stack.set_killer(node.ply, best);
    let context = &stack[node.ply].context;
    // No bonus when the first move is best at depth 1, since that says little about the move.
    if node.depth > 1 || !failures.is_empty() {
        let reward = bonus(depth) + failures.len().min(8) as i32 * params::bonus_per_failure();
        histories.update_quiet(context, best, PieceTo::of(position, best), reward);
    }
    let mut penalty = penalty(depth);
    for &mv in failures.iter().filter(|mv| !mv.is_noisy()) {
        histories.update_quiet(context, mv, PieceTo::of(position, mv), penalty);
        penalty -= penalty * params::penalty_decay() / 1024;
    }
}

/// Rewards the opponent's previous move when this node fails low. For a quiet move the bonus is
/// larger the more surprising the fail-low is, as at an expected cut node or after a late move.
#[inline(always)]
fn reward_refutation(histories: &mut Histories, stack: &Stack, node: &Node) {
    let parent = stack.parent(node);
    let Some(mv) = parent.played.filter(|_| node.excluded.is_none()) else { return };
    if mv.is_noisy() {
        let reward = (bonus(node.depth) / 2).min(params::refutation_noisy_limit());
        histories.update_capture(parent.piece_to, parent.victim, reward);
    } else {
        let surprise = i32::from(node.kind != NodeType::All)
            + i32::from(parent.move_count > 8)
            + i32::from(node.depth > 5)
            + i32::from(parent.static_eval.is_some_and(|eval| -eval >= node.window.alpha + 70))
            + i32::from(node.static_eval > node.window.alpha + 80);
        let reward = bonus(node.depth) * surprise * params::refutation_share() / 2048;
        histories.update_quiet(&parent.context, mv, parent.piece_to, reward);
    }
}

/// Updates the histories when a TT entry fails high. A quiet TT move gets a bonus. It is limited,
/// because one search may lead to many such cutoffs.
#[inline(always)]
pub fn after_tt_cutoff(
    histories: &mut Histories,
    stack: &mut Stack,
    backend: impl Backend,
    node: &mut Node,
) {
    if node.tt_entry.score < node.window.beta {
        return;
    }
    if let Some(mv) = node.tt_entry.best_move
        && !mv.is_noisy()
        && node.position.is_legal(mv, backend)
    {
        stack.note_threats(backend, node);
        let context = &stack[node.ply].context;
        let reward = bonus(node.depth).min(params::bonus_tt_limit());
        histories.update_quiet(context, mv, PieceTo::of(node.position, mv), reward);
    }
}

/// Updates continuation history after a reduced quiet move has been searched again at greater
/// depth. It gets a bonus if it still beats alpha, and otherwise a penalty.
#[inline(always)]
pub fn after_re_search(
    histories: &mut Histories,
    stack: &Stack,
    node: &Node,
    mv: Move,
    score: Score,
) {
    if !mv.is_noisy() {
        let reward =
            if score > node.window.alpha { bonus(node.depth) } else { penalty(node.depth) };
        let (frame, share) = (&stack[node.ply], params::re_search_share());
        histories.update_continuations(&frame.context, frame.piece_to, reward * share / 1024);
    }
}

/// Updates the history of the opponent's previous quiet move by how it changed the static eval: a
/// bonus if the eval moved in the opponent's favour, and otherwise a penalty.
#[inline(always)]
pub fn after_eval_swing(histories: &mut Histories, stack: &Stack, node: &Node) {
    let parent = stack.parent(node);
    if let (Some(gain), Some(mv)) = (stack.gain(node), parent.played)
        && !mv.is_noisy()
        && node.excluded.is_none()
        && (node.tt_entry.bound.is_none() || node.depth < params::eval_swing_repeat_depth())
    {
        // Any move hands over the turn, which is worth a tempo. That loss is not held against the
        // move.
        let (swing, limit) = (params::eval_swing_tempo() - gain, params::eval_swing_limit());
        let reward = (swing * params::eval_swing_weight()).clamp(-limit, limit);
        histories.update_butterfly(&parent.context, mv, reward);
        let by_pawns = reward * params::eval_swing_pawn_share() / 1024;
        histories.update_by_pawns(&parent.context, parent.piece_to, by_pawns);
    }
}

/// Updates correction history with the difference between `score` and the static eval. It is
/// skipped if the score's bound does not prove the eval wrong. It is also skipped if the best move
/// is noisy, because the static eval is not meant to see captures.
#[inline(always)]
pub fn update_corrections(
    histories: &Histories,
    stack: &Stack,
    node: &Node,
    results: &MoveResults,
    score: Score,
) {
    let is_proof = match results.bound(node) {
        Bound::Lower => score > node.static_eval,
        Bound::Upper => score < node.static_eval,
        Bound::Exact => true,
    };
    if is_proof && !results.best_move.is_some_and(Move::is_noisy) {
        correct(histories, stack, node, node.depth, score);
    }
}

/// Moves the node's corrected static eval towards the `score` of a search to `depth`.
#[inline(always)]
pub fn correct(histories: &Histories, stack: &Stack, node: &Node, depth: Depth, score: Score) {
    if !node.in_check() && !Verdict::is_known_win(node.static_eval) {
        let (sequence, error) = (stack.sequence(node.ply), score - node.static_eval);
        histories.corrections().update(node.position, sequence, depth, error);
    }
}
