//! Draw detection in the tree: insufficient material, the fifty-move rule and repetitions.

use super::mode::Mode;
use super::node::{Node, NodeFlow, settle};
use super::stack::Stack;
use crate::attacks::Backend;
use crate::board::{Game, History, Position};
use crate::types::{Ply, Score};

/// The positions that led to the current node, and the score of a draw.
pub struct Draws {
    /// The positions of the game, followed by those of the line that is being searched.
    path: History,
    contempt: Score,
}

impl Draws {
    pub fn new(game: &Game, contempt: Score) -> Self {
        Self { path: game.history().clone(), contempt }
    }

    /// Appends `position` to the path. Call this just before making a move from it.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        self.path.push(position);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.path.pop();
    }

    /// The score of a draw for the side that moves at `ply`. It is zero unless contempt is set.
    #[inline(always)]
    pub fn score(&self, ply: Ply) -> Score {
        if ply.is_root_side() { -self.contempt } else { self.contempt }
    }

    /// Ends the node if it is a draw. If the side to move can force a repetition with its next
    /// move, raises alpha to the draw score.
    #[inline(always)]
    pub fn check<M: Mode>(
        &self,
        backend: impl Backend,
        node: &mut Node,
        stack: &Stack,
    ) -> NodeFlow {
        let (position, draw) = (node.position, self.score(node.ply));
        if position.is_dead() {
            return settle(draw);
        } else if !M::PRUNES {
            return Ok(());
        }
        let (reversible, in_tree) = (stack[node.ply].reversible, node.ply.index());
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
}
