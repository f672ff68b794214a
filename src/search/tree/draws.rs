//! Draws by rule: dead material, the fifty-move rule and repetitions.

use super::mode::Mode;
use super::node::{Node, NodeFlow, settle};
use super::stack::Stack;
use crate::attacks::Backend;
use crate::board::{Game, History, Position};
use crate::types::{Ply, Score};

/// The way to the current node, and what a draw is worth.
pub struct Draws {
    /// The game and the current line.
    path: History,
    contempt: Score,
}

impl Draws {
    pub fn new(game: &Game, contempt: Score) -> Self {
        Self { path: game.history().clone(), contempt }
    }

    /// Records `position` as it is left by a move.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        self.path.push(position);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.path.pop();
    }

    /// The worth of a draw to the side that moves at `ply`.
    #[inline(always)]
    pub fn score(&self, ply: Ply) -> Score {
        if ply.is_root_side() { -self.contempt } else { self.contempt }
    }

    /// Ends a drawn node. A side with an upcoming repetition is sure of at least a draw.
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
