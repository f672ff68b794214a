//! Singular extensions: a move that is much better than all others deserves a deeper look.

use super::node::{Kind, Node, Step, Window, settle};
use super::params;
use super::worker::Search;
use crate::attacks::Backend;
use crate::types::{Depth, Move};

impl Search<'_> {
    /// The plies to add to the hash move `mv`. Searches the node without it to find out.
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        mv: Move,
    ) -> Step<i32> {
        if !self.may_be_singular(node) {
            return Ok(0);
        }
        let former_pv = i32::from(node.was_pv && !node.is_pv()) * params::singular_former_pv();
        let bar = node.entry.score
            - (node.depth * (params::singular_margin_per_depth() + former_pv) / 1024).max(1);
        let kind = if node.kind == Kind::Cut { Kind::Cut } else { Kind::All };
        let depth = Depth::new((node.depth.get() - 1) / 2);

        self.stack[node.ply].excluded = Some(mv);
        let others =
            self.search(backend, node.position, node.ply, depth, Window::reaching(bar), kind)?;
        self.stack[node.ply].was_pv = node.was_pv;

        if others < bar {
            let lead = bar - others - i32::from(node.is_pv()) * params::double_extension_pv();
            let is_double = lead > params::double_extension_margin();
            let is_triple =
                lead > params::triple_extension_margin() && !mv.is_noisy() && !node.is_pv();
            Ok(1 + i32::from(is_double) + i32::from(is_triple))
        } else if others >= node.window.beta && !others.is_decisive() && !node.is_pv() {
            // Multi-cut: the hash move and another both reach beta, so one of them will hold.
            settle(others)
        } else if node.entry.score >= node.window.beta || node.kind == Kind::Cut {
            // There are other good moves, so less hangs on this one.
            Ok(-2)
        } else {
            Ok(0)
        }
    }

    /// Whether the table vouches for the hash move.
    #[inline(always)]
    fn may_be_singular(&self, node: &Node) -> bool {
        self.may_extend(node.ply)
            && !node.is_root()
            && node.excluded.is_none()
            && node.depth >= params::singular_min_depth() + i32::from(node.was_pv)
            && node.entry.is_lower_bound()
            && node.entry.depth >= node.depth - 3
            && !node.entry.score.is_decisive()
    }
}
