//! What the results of a node teach the histories.

use super::history::Arrival;
use super::moves::Tally;
use super::node::{Kind, Node};
use super::params;
use super::worker::Search;
use crate::attacks::Backend;
use crate::endgame::Verdict;
use crate::types::{Bound, Depth, Move, Score};

/// Deeper results are surer, and count for more.
#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (depth * params::bonus_per_depth() - params::bonus_offset()).min(params::bonus_limit())
}

#[inline(always)]
fn penalty(depth: Depth) -> i32 {
    -(depth * params::penalty_per_depth() - params::penalty_offset()).min(params::penalty_limit())
}

impl Search<'_> {
    /// Rewards the best move and punishes those tried before it. If there is none, the opponent's
    /// last move has refuted them all, and gets the reward.
    #[inline(always)]
    pub fn learn_from_moves(&mut self, node: &Node, tally: &Tally) {
        let Some(best) = tally.best_move else { return self.reward_refutation(node) };
        // A move that succeeds against the evaluation's advice has more to teach.
        let depth = node.depth + i32::from(!node.in_check() && node.eval <= node.window.alpha);
        let noisy_penalty = penalty(depth) * params::penalty_noisy_share() / 1024;
        for &mv in tally.failures.iter().filter(|mv| mv.is_noisy()) {
            self.histories.reward_noisy(node.position, mv, noisy_penalty);
        }
        if best.is_noisy() {
            self.histories.reward_noisy(node.position, best, bonus(depth));
        } else {
            self.learn_from_quiet_best(node, best, &tally.failures, depth);
        }
        self.punish_refuted_favourite(node);
    }

    /// The later `best` came, the more it earns; the earlier a quiet failure came, the more it loses.
    #[inline(always)]
    fn learn_from_quiet_best(&mut self, node: &Node, best: Move, failures: &[Move], depth: Depth) {
        let position = node.position;
        self.stack[node.ply].killer = Some(best);
        if let Some(previous) = self.stack[node.ply.back(1)].played {
            self.histories.set_countermove(position, previous, best);
        }
        let context = &self.stack[node.ply].context;
        // The first move winning at a shallow depth is no news.
        if node.depth > 1 || !failures.is_empty() {
            let reward = bonus(depth) + failures.len().min(8) as i32 * params::bonus_per_failure();
            self.histories.reward_quiet(context, best, Arrival::of(position, best), reward);
        }
        let mut penalty = penalty(depth);
        for &mv in failures.iter().filter(|mv| !mv.is_noisy()) {
            self.histories.reward_quiet(context, mv, Arrival::of(position, mv), penalty);
            penalty -= penalty * params::penalty_decay() / 1024;
        }
    }

    /// The more this node was expected to succeed, the more the move that stopped it earns.
    #[inline(always)]
    fn reward_refutation(&mut self, node: &Node) {
        let parent = &self.stack[node.ply.back(1)];
        if let Some(mv) = parent.played.filter(|mv| !mv.is_noisy() && node.excluded.is_none()) {
            let surprise = i32::from(node.kind != Kind::All)
                + i32::from(parent.move_count > 8)
                + i32::from(node.depth > 5)
                + i32::from(node.eval > node.window.alpha + 80);
            let reward = bonus(node.depth) * surprise * params::refutation_share() / 2048;
            self.histories.reward_quiet(&parent.context, mv, parent.arrival, reward);
        }
    }

    /// The opponent's first choice has met a good answer here.
    #[inline(always)]
    fn punish_refuted_favourite(&mut self, node: &Node) {
        let parent = &self.stack[node.ply.back(1)];
        if parent.move_count == 1
            && parent.played.is_some_and(|mv| !mv.is_noisy())
            && node.excluded.is_none()
        {
            self.histories.reward_continuations(
                &parent.context,
                parent.arrival,
                penalty(node.depth) / 2,
            );
        }
    }

    /// A quiet move that cuts off from the table earns what it would have earned by searching.
    #[inline(always)]
    pub fn learn_from_table_cutoff(&mut self, backend: impl Backend, node: &mut Node) {
        if let Some(mv) = node.entry.best_move
            && !mv.is_noisy()
            && node.position.is_legal(mv, backend)
        {
            self.note_threats(backend, node);
            let context = &self.stack[node.ply].context;
            self.histories.reward_quiet(
                context,
                mv,
                Arrival::of(node.position, mv),
                bonus(node.depth),
            );
        }
        self.punish_refuted_favourite(node);
    }

    /// A reduced move was searched again, and has now either held or fallen.
    #[inline(always)]
    pub fn learn_from_re_search(&mut self, node: &Node, mv: Move, score: Score) {
        if !mv.is_noisy() {
            let reward =
                if score > node.window.alpha { bonus(node.depth) } else { penalty(node.depth) };
            let frame = &self.stack[node.ply];
            self.histories.reward_continuations(&frame.context, frame.arrival, reward / 2);
        }
    }

    /// A quiet move that changed the evaluation in its side's favour will do so elsewhere too.
    #[inline(always)]
    pub fn learn_from_eval_swing(&mut self, node: &Node) {
        let parent = &self.stack[node.ply.back(1)];
        if let (Some(gain), Some(mv)) = (self.stack.gain(node), parent.played)
            && !mv.is_noisy()
            && node.excluded.is_none()
        {
            // Having the move is worth something, which the opponent has handed over.
            let (swing, limit) = (params::eval_swing_tempo() - gain, params::eval_swing_limit());
            let reward = (swing * params::eval_swing_weight()).clamp(-limit, limit);
            self.histories.reward_butterfly(&parent.context, mv, reward);
        }
    }

    /// Corrects the evaluation of like positions, if the score proves it wrong and no capture,
    /// which it is not meant to foresee, is the cause.
    #[inline(always)]
    pub fn learn_eval_error(&mut self, node: &Node, tally: &Tally, score: Score) {
        let is_proof = match tally.bound(node) {
            Bound::Lower => score > node.eval,
            Bound::Upper => score < node.eval,
            Bound::Exact => true,
        };
        let is_corrected = !node.in_check() && !Verdict::is_known_win(node.eval);
        if is_proof && is_corrected && !tally.best_move.is_some_and(Move::is_noisy) {
            let sequence = self.stack.sequence(node.ply);
            self.histories.corrections_mut().learn(
                node.position,
                sequence,
                node.depth,
                score - node.eval,
            );
        }
    }
}
