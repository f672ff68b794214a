//! What the rules of chess, and the size of the stack, say about a node before it is searched.

use super::node::{Node, Step, settle};
use super::worker::Search;
use crate::attacks::Backend;
use crate::types::{Ply, Score};

impl Search<'_> {
    /// The worth of a draw to the side that moves at `ply`.
    #[inline(always)]
    pub fn draw_score(&self, ply: Ply) -> Score {
        let contempt = self.job.request.contempt;
        if ply.is_root_side() { -contempt } else { contempt }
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
}

/// No line from here can mate sooner than on the next ply, or be mated sooner than now.
#[inline(always)]
pub(super) fn narrow_to_possible_mates(node: &mut Node) -> Step {
    let window = &mut node.window;
    window.alpha = window.alpha.max(Score::mated_at(node.ply));
    window.beta = window.beta.min(Score::mate_at(node.ply.next()));
    if window.alpha >= window.beta { settle(window.alpha) } else { Ok(()) }
}
