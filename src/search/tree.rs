//! The principal variation search: the steps of one node.

use super::moves::Tally;
use super::node::{Kind, Node, Step, Stopped, Window, outcome};
use super::rules::narrow_to_possible_mates;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::Position;
use crate::types::{Depth, Ply, Score};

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
        if !node.is_root() && node.excluded.is_none() {
            self.cut_off_by_table(backend, node)?;
            self.consult_recognizers(node)?;
            self.consult_tablebases(node)?;
        }

        // How the position stands.
        self.choose_hash_move(backend, node);
        self.evaluate(backend, node);
        self.survey(backend, node);
        self.learn_from_eval_swing(node);

        // Whether it is worth a full search.
        if self.may_prune(node) && node.excluded.is_none() {
            self.revise_reduction(node);
            if !node.is_pv() && !node.in_check() {
                self.razor(backend, node)?;
                self.reverse_futility(backend, node)?;
                self.null_move(backend, node)?;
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
        self.prunes && node.ply >= self.prunes_from && !self.is_in_hunt(node)
    }

    /// Whether the line to the node is short enough to be extended: under twice the iteration.
    #[inline(always)]
    pub fn may_extend(&self, ply: Ply) -> bool {
        self.prunes && (ply.index() as i32) < self.root.depth * 2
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
}
