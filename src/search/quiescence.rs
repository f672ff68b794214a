//! Quiescence: past the horizon only captures, promotions and escapes from check are searched, so
//! that no position is evaluated in the middle of an exchange.

use super::node::{Kind, Node, Step, Stopped, Window, outcome, settle};
use super::params;
use super::picker::Picker;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::{CheckSquares, Position};
use crate::types::{Bound, Depth, Move, Ply, Role, Score};

/// After this many moves, only recaptures and promotions are still tried.
const MOVE_ALLOWANCE: i32 = 2;
/// An exchange threshold that every move reaches.
const ANY_EXCHANGE: i32 = -10_000;

impl Search<'_> {
    /// The value of `position` once the captures have run out.
    #[inline(always)]
    pub fn quiesce(
        &mut self,
        backend: impl Backend,
        position: &Position,
        ply: Ply,
        window: Window,
        kind: Kind,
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
    fn quiescence_steps(&mut self, backend: impl Backend, node: &mut Node) -> Step<Score> {
        self.arrive(node)?;
        self.apply_draw_rules(backend, node)?;
        self.guard_ply(backend, node)?;
        self.look_up(node);
        let entry = &node.entry;
        if !node.is_pv()
            && entry.is_beyond(node.window.beta)
            && (self.prunes || entry.depth == node.depth)
        {
            return settle(entry.score);
        }
        self.consult_recognizers(node)?;
        self.evaluate(backend, node);
        #[cfg(feature = "train")]
        if let (Some(samples), false) = (&mut self.samples, node.in_check()) {
            samples.offer(node.position);
        }
        let standing = self.stand_pat(node)?;
        self.search_noisy_moves(backend, node, standing)
    }

    /// The mover need not capture, so the evaluation is a lower bound. In check there is none.
    #[inline(always)]
    fn stand_pat(&mut self, node: &mut Node) -> Step<Score> {
        let standing = node.estimate.max(node.proven.alpha).min(node.proven.beta);
        if node.in_check() {
            return Ok(standing);
        } else if self.prunes
            && !node.has_officers()
            && is_cramped(node.position)
            && !node.position.has_legal_move()
        {
            return settle(self.draw_score(node.ply));
        }
        if standing >= node.window.beta {
            return settle(self.soften(standing, node.window.beta));
        }
        node.window.alpha = node.window.alpha.max(standing);
        Ok(standing)
    }

    #[inline(always)]
    fn search_noisy_moves(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        standing: Score,
    ) -> Step<Score> {
        if node.in_check() || node.entry.best_move.is_some_and(Move::is_noisy) {
            self.choose_hash_move(backend, node);
        }
        if node.in_check() {
            self.note_threats(backend, node);
            node.checks = CheckSquares::new(node.position, backend);
        }
        let threshold = if self.prunes { params::quiescence_exchange() } else { ANY_EXCHANGE };
        let mut picker = Picker::new(node, (!node.in_check()).then_some(threshold));
        let (mut best_score, mut best_move, mut count) = (standing, None, 0);
        while let Some(mv) = picker.next(backend, self, node) {
            count += 1;

            if self.prunes && !best_score.is_loss() {
                if node.in_check() && picker.is_past_good_noisy() {
                    // One escape is enough to know that this is not mate.
                    break;
                } else if let Some(hope) = self.hopeless_capture(backend, node, mv, count) {
                    best_score = best_score.max(hope);
                    continue;
                }
            }
            let mut child = *node.position;
            self.descend(node, mv, &mut child);
            let score = -self.quiesce(backend, &child, node.ply.next(), -node.window, node.kind)?;
            self.ascend();

            best_score = best_score.max(score);
            if score > node.window.alpha {
                best_move = Some(mv);
                if node.is_pv() {
                    self.stack.extend_line(node.ply, mv);
                }
                if score >= node.window.beta {
                    best_score = self.soften(score, node.window.beta);
                    break;
                }
                node.window.alpha = score;
            }
            if self.prunes && !best_score.is_loss() {
                picker.skip_quiets();
            }
        }
        if node.in_check() && count == 0 {
            return settle(Score::mated_at(node.ply));
        }
        let score = best_score.min(node.proven.beta);
        let bound = if score >= node.window.beta { Bound::Lower } else { Bound::Upper };
        self.store(node, Depth::ZERO, score, bound, best_move);
        Ok(score)
    }

    /// The most that a capture can be worth, if it is not worth searching.
    #[inline(always)]
    fn hopeless_capture(
        &self,
        backend: impl Backend,
        node: &Node,
        mv: Move,
        count: i32,
    ) -> Option<Score> {
        let is_recapture =
            self.stack[node.ply.back(1)].played.is_some_and(|last| last.to() == mv.to());
        if node.in_check() || is_recapture || mv.is_promotion() {
            return None;
        }
        let hope = Score::eval(node.eval.get() + params::quiescence_futility_margin());
        let worth = if count > MOVE_ALLOWANCE {
            node.eval
        } else if hope <= node.window.alpha && !node.position.see_ge(mv, 1, backend) {
            hope
        } else {
            return None;
        };
        let gives_check =
            CheckSquares::new(node.position, backend).is_direct_check(node.position, mv);
        (!gives_check).then_some(worth.min(node.window.alpha))
    }

    /// So shallow a search overstates how far it passed beta.
    #[inline(always)]
    fn soften(&self, score: Score, beta: Score) -> Score {
        if self.prunes && !score.is_decisive() && !beta.is_decisive() {
            score.towards(beta, 1, 2)
        } else {
            score
        }
    }
}

/// Whether no pawn of the mover can advance, which stalemate needs.
#[inline(always)]
fn is_cramped(position: &Position) -> bool {
    let us = position.side_to_move();
    (position.pieces(us, Role::Pawn).forward(us) & !position.occupied()).is_empty()
}
