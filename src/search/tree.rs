//! The principal variation search: the steps of one node, and the first of them.

use super::moves::Tally;
use super::node::{Kind, Node, Step, Stopped, Window, outcome, settle};
use super::table::Entry;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::Position;
use crate::types::{Bound, Depth, Move, Ply, Score};

/// With a halfmove clock this high, a stored score may have missed the fifty-move rule.
const CLOCK_NEAR_DRAW: u16 = 90;

impl Search<'_> {
    /// The value of `position`: exact inside `window`, and otherwise a bound.
    #[inline(always)]
    pub fn search(
        &mut self,
        backend: impl Backend,
        position: &Position,
        ply: Ply,
        depth: Depth,
        window: Window,
        kind: Kind,
    ) -> Result<Score, Stopped> {
        if depth <= 0 {
            return self.quiesce(backend, position, ply, window, kind);
        }
        backend.enter(
            #[inline(always)]
            move || {
                outcome(self.steps(
                    backend,
                    &mut Node::new(position, ply, depth.min(Depth::MAX), window, kind),
                ))
            },
        )
    }

    /// Each step with a `?` may settle the node's score, and so end it.
    #[inline(always)]
    fn steps(&mut self, backend: impl Backend, node: &mut Node) -> Step<Score> {
        // What is known without searching.
        self.arrive(node)?;
        if !node.is_root() {
            self.apply_draw_rules(backend, node)?;
            self.guard_ply(backend, node)?;
            narrow_to_possible_mates(node)?;
        }
        self.look_up(node);
        self.choose_hash_move(backend, node);
        if !node.is_root() && node.excluded.is_none() {
            self.cut_off_by_table(backend, node)?;
            self.consult_recognizers(node)?;
            self.consult_tablebases(node)?;
        }

        // How the position stands.
        self.evaluate(backend, node);
        self.survey(backend, node);
        self.learn_from_eval_swing(node);

        // Whether it is worth a full search.
        if self.may_prune(node) && node.excluded.is_none() {
            self.revise_reduction(node);
            if !node.is_pv() && !node.in_check() {
                self.razor(backend, node)?;
                // Both trust the evaluation, which cannot tell how near a cornered king is to mate.
                if !node.is_cornered() {
                    self.reverse_futility(node)?;
                    self.null_move(backend, node)?;
                }
                self.probcut(backend, node)?;
            }
            self.table_probcut(node)?;
            self.reduce_without_hash_move(node);
        }

        // The moves, and what they teach.
        let tally = &mut Tally::new(node);
        self.search_moves(backend, node, tally)?;
        self.learn_from_moves(node, tally);
        Ok(self.conclude(node, tally))
    }

    /// Whether the node, or any of its moves, may be given up without a full search.
    #[inline(always)]
    pub fn may_prune(&self, node: &Node) -> bool {
        self.prunes && node.ply >= self.prunes_from
    }

    /// Starts the node's frame.
    #[inline(always)]
    pub fn arrive(&mut self, node: &mut Node) -> Step {
        let frame = &mut self.stack[node.ply];
        node.excluded = frame.excluded.take();
        if node.is_pv() {
            frame.line.clear();
            self.root.seldepth = self.root.seldepth.max(node.ply);
        }
        Ok(self.check_limits()?)
    }

    /// The worth of a draw to the side that moves at `ply`.
    #[inline(always)]
    pub fn draw_score(&self, ply: Ply) -> Score {
        let contempt = self.job.request.contempt;
        if ply.index().is_multiple_of(2) { -contempt } else { contempt }
    }

    /// Ends a drawn node. A side that can force a repetition is sure of at least a draw.
    #[inline(always)]
    pub fn apply_draw_rules(&mut self, backend: impl Backend, node: &mut Node) -> Step {
        let (position, draw) = (node.position, self.draw_score(node.ply));
        if position.is_dead() {
            return settle(draw);
        } else if !self.prunes {
            return Ok(());
        }
        let (reversible, in_tree) = (self.stack[node.ply].reversible, node.ply.index());
        if (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || self.path.is_repetition(position.key(), reversible, in_tree)
        {
            return settle(draw);
        }
        if node.window.alpha < draw && self.path.can_repeat(position, reversible, in_tree, backend)
        {
            node.window.alpha = draw;
            if draw >= node.window.beta {
                return settle(draw);
            }
        }
        Ok(())
    }

    /// Ends a line that has reached the end of the stack.
    #[inline(always)]
    pub fn guard_ply(&mut self, backend: impl Backend, node: &Node) -> Step {
        if node.ply < Ply::MAX {
            Ok(())
        } else if node.in_check() {
            settle(self.draw_score(node.ply))
        } else {
            settle(self.raw_eval(backend, node.position))
        }
    }

    /// Reads the table.
    #[inline(always)]
    pub fn look_up(&mut self, node: &mut Node) {
        if let Some(entry) = self.table.probe(node.position.key(), node.ply) {
            node.entry = entry;
            node.was_pv |= entry.was_pv;
            // A mate that the fifty-move rule may forestall is not to be relied on.
            let moves_left = 100 - i32::from(node.position.halfmove_clock());
            let plies_to_mate =
                entry.score.plies_to_mate().map(|plies| plies - node.ply.index() as i32);
            if self.prunes && plies_to_mate.is_some_and(|plies| plies > moves_left) {
                node.entry.bound = None;
            }
        }
    }

    /// A move from the table may belong to another position, and is checked before it is used.
    #[inline(always)]
    pub fn choose_hash_move(&self, backend: impl Backend, node: &mut Node) {
        let candidate = if node.is_root() { self.root.first } else { node.entry.best_move };
        if let Some(mv) = candidate
            && node.position.is_legal(mv, backend)
        {
            node.hash_move = candidate;
            self.foresee(node, mv);
        }
    }

    /// Starts loading the entry that `mv` leads to. Memory takes longer than a node, so the earlier
    /// the better, even if the move may never be searched.
    #[inline(always)]
    pub fn foresee(&self, node: &Node, mv: Move) {
        self.table.prefetch(node.position.likely_key_after(mv));
    }

    /// A search at least as deep has answered this window before. PV nodes search on for a line.
    #[inline(always)]
    fn cut_off_by_table(&mut self, backend: impl Backend, node: &mut Node) -> Step {
        let (entry, beta) = (node.entry, node.window.beta);
        if node.is_pv() || !entry.is_beyond(beta) {
            return Ok(());
        } else if !self.prunes {
            return if entry.depth == node.depth { settle(entry.score) } else { Ok(()) };
        }
        let fails_high = entry.score >= beta;
        // A shallow result that contradicts the expected kind is cheap to check.
        let is_plausible = node.depth > 5 || fails_high == (node.kind == Kind::Cut);
        if entry.depth >= node.depth + i32::from(fails_high)
            && is_plausible
            && node.position.halfmove_clock() < CLOCK_NEAR_DRAW
        {
            if fails_high {
                self.learn_from_table_cutoff(backend, node);
            }
            return settle(entry.score);
        }
        Ok(())
    }

    /// Stores what the node has found.
    #[inline(always)]
    pub fn store(
        &self,
        node: &Node,
        depth: Depth,
        score: Score,
        bound: Bound,
        best_move: Option<Move>,
    ) {
        let entry = Entry {
            best_move,
            score,
            bound: Some(bound),
            depth,
            raw_eval: node.entry.raw_eval,
            was_pv: node.was_pv,
        };
        self.table.store(node.position.key(), node.ply, entry);
    }
}

/// No line from here can mate sooner than on the next ply, or be mated sooner than now.
#[inline(always)]
fn narrow_to_possible_mates(node: &mut Node) -> Step {
    let window = &mut node.window;
    window.alpha = window.alpha.max(Score::mated_at(node.ply));
    window.beta = window.beta.min(Score::mate_at(node.ply.next()));
    if window.alpha >= window.beta { settle(window.alpha) } else { Ok(()) }
}
