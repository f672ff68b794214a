//! Quiescence search: past the horizon only captures, promotions, escapes from check and TT moves
//! are searched, so that no position is evaluated in the middle of an exchange.

use super::mode::Mode;
use super::node::{Node, NodeFlow, NodeType, Window, outcome, settle};
use super::search::Search;
use super::stack::Stack;
use super::{endgames, tt_probe};
use crate::attacks::Backend;
use crate::board::{CheckSquares, Position};
use crate::search::order::MovePicker;
use crate::search::params;
use crate::search::time::Stopped;
use crate::types::{Bound, Depth, Move, Ply, Role, Score};

/// After this many moves, only recaptures, promotions and checks are still searched.
const MOVE_ALLOWANCE: i32 = 2;

impl<M: Mode> Search<'_, M> {
    /// The value of `position` once the captures have run out.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        backend: impl Backend,
        position: &Position,
        ply: Ply,
        window: Window,
        kind: NodeType,
    ) -> Result<Score, Stopped> {
        backend.enter(
            #[inline(always)]
            move || {
                outcome(self.quiescence_steps(
                    backend,
                    &mut Node::new(position, ply, Depth::ZERO, window, kind),
                ))
            },
        )
    }

    #[inline(always)]
    fn quiescence_steps(&mut self, backend: impl Backend, node: &mut Node) -> NodeFlow<Score> {
        debug_assert!(!node.is_root());
        self.enter(backend, node)?;
        tt_probe::probe::<M>(self.tt, node);
        if tt_probe::is_quiescence_cutoff::<M>(node) {
            return Ok(node.tt_entry.score);
        }
        endgames::recognize::<M>(node, &self.draws)?;
        self.eval.evaluate(backend, self.mode, node, self.tt, &self.histories, self.stack);
        let stand_pat = self.stand_pat(node)?;
        self.search_noisy_moves(backend, node, stand_pat)
    }

    /// Standing pat: the side to move need not capture, so the eval is a lower bound on the score,
    /// and may cut off at once. A side in check cannot stand pat.
    #[inline(always)]
    fn stand_pat(&mut self, node: &mut Node) -> NodeFlow<Score> {
        let stand_pat = node.adjusted_eval.max(node.proven.alpha).min(node.proven.beta);
        if node.in_check() {
            return Ok(stand_pat);
        } else if M::PRUNES
            && !node.has_non_pawn_material()
            && is_cramped(node.position)
            && !node.position.has_legal_move()
        {
            return settle(self.draws.score(node.ply));
        }
        if stand_pat >= node.window.beta {
            return settle(soften::<M>(stand_pat, node.window.beta));
        }
        node.window.alpha = node.window.alpha.max(stand_pat);
        Ok(stand_pat)
    }

    #[inline(always)]
    fn search_noisy_moves(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        stand_pat: Score,
    ) -> NodeFlow<Score> {
        // A quiet move is tried too if a deeper search has found it to be good.
        let is_good = M::PRUNES && !node.is_pv() && node.tt_entry.is_lower_bound();
        if node.in_check() || is_good || node.tt_entry.best_move.is_some_and(Move::is_noisy) {
            tt_probe::set_tt_move(backend, self.tt, node, node.tt_entry.best_move);
        }
        if node.in_check() {
            self.stack.note_threats(backend, node);
            node.checks = CheckSquares::new(node.position, backend);
        }
        let mut picker = if M::PRUNES || node.in_check() {
            MovePicker::new(node.tt_move, (!node.in_check()).then_some(params::quiescence_see()))
        } else {
            MovePicker::all_noisy(node.tt_move)
        };
        let (mut best_score, mut best_move, mut count) = (stand_pat, None, 0);
        while let Some(mv) = self.next_move(backend, &mut picker, node) {
            count += 1;

            if M::PRUNES && !best_score.is_loss() {
                if node.in_check() && picker.is_past_good_noisy() {
                    // One evasion has shown that this is not mate, so skip the quiet and losing
                    // ones.
                    break;
                } else if let Some(futility_value) =
                    quiescence_pruning(backend, node, self.stack, mv, count)
                {
                    best_score = best_score.max(futility_value);
                    continue;
                }
            }
            let mut child = *node.position;
            self.make_move(node, mv, &mut child);
            let score = -self.quiesce(backend, &child, node.ply.next(), -node.window, node.kind)?;
            self.unmake_move();

            best_score = best_score.max(score);
            if score > node.window.alpha {
                best_move = Some(mv);
                if node.is_pv() {
                    self.stack.extend_line(node.ply, mv);
                }
                if score >= node.window.beta {
                    best_score = soften::<M>(score, node.window.beta);
                    break;
                }
                node.window.alpha = score;
            }
            if M::PRUNES && !best_score.is_loss() {
                picker.skip_quiets();
            }
        }
        if node.in_check() && count == 0 {
            return settle(Score::mated_at(node.ply));
        }
        let score = best_score.min(node.proven.beta);
        let bound = if score >= node.window.beta { Bound::Lower } else { Bound::Upper };
        tt_probe::store(self.tt, node, Depth::ZERO, score, bound, best_move);
        Ok(score)
    }
}

/// Move count and futility pruning in quiescence. If the capture is pruned, returns the highest
/// score that it is assumed to reach.
#[inline(always)]
fn quiescence_pruning(
    backend: impl Backend,
    node: &Node,
    stack: &Stack,
    mv: Move,
    count: i32,
) -> Option<Score> {
    let is_recapture = stack.parent(node).played.is_some_and(|last| last.to() == mv.to());
    if node.in_check() || !mv.is_noisy() || is_recapture || mv.is_promotion() {
        return None;
    }
    let futility_value = Score::eval(node.static_eval.get() + params::quiescence_futility_margin());
    // The further the eval is below alpha, the more material the capture has to win by SEE.
    let needed = 1 + (node.window.alpha - futility_value) * params::quiescence_shortfall() / 1024;
    let worth = if count > MOVE_ALLOWANCE {
        node.static_eval
    } else if futility_value <= node.window.alpha && !node.position.see_ge(mv, needed, backend) {
        futility_value + (needed - 1)
    } else {
        return None;
    };
    let gives_check = CheckSquares::new(node.position, backend).is_check(node.position, mv);
    (!gives_check).then_some(worth.min(node.window.alpha))
}

/// Moves a fail-high score halfway to beta, because quiescence scores tend to overshoot.
#[inline(always)]
fn soften<M: Mode>(score: Score, beta: Score) -> Score {
    if M::PRUNES { score.softened(beta, 2) } else { score }
}

/// Whether no pawn of the side to move can be pushed. This is a cheap test before looking for
/// stalemate.
#[inline(always)]
fn is_cramped(position: &Position) -> bool {
    let us = position.side_to_move();
    (position.pieces(us, Role::Pawn).forward(us) & !position.occupied()).is_empty()
}
