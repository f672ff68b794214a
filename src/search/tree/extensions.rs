//! Singular extensions: a TT move that is much better than all other moves is searched deeper. The
//! search that tests this also yields multi-cut pruning and negative extensions.

use super::history_updates;
use super::mode::Mode;
use super::node::{Node, NodeFlow, NodeType, Window, settle};
use super::search::Search;
use crate::attacks::Backend;
use crate::search::params;
use crate::types::{Bound, Depth, Move};

impl<M: Mode> Search<'_, M> {
    /// The plies by which to extend the TT move `mv`, or a negative number to reduce it. It finds
    /// out by searching the node's other moves at about half the depth, against a bound just below
    /// the TT score.
    #[inline(always)]
    pub(super) fn singular_extension(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        mv: Move,
    ) -> NodeFlow<i32> {
        debug_assert!(Some(mv) == node.tt_move);
        if !self.may_extend(node.ply) || !may_be_singular(node) {
            return Ok(0);
        }
        let tt_pv = i32::from(node.tt_pv && !node.is_pv()) * params::singular_tt_pv();
        let margin = node.depth * (params::singular_margin_per_depth() + tt_pv) / 1024;
        // An exact TT score is more reliable than a bound, so half the margin is enough.
        let is_exact = node.tt_entry.bound == Some(Bound::Exact);
        let singular_beta = node.tt_entry.score - (margin >> u32::from(is_exact)).max(1);
        let kind = if node.kind == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let depth = Depth::new((node.depth.get() - 1) / 2);

        self.stack.exclude(node.ply, mv);
        let others = self.search(
            backend,
            node.position,
            node.ply,
            depth,
            Window::reaching(singular_beta),
            kind,
        )?;
        self.stack.resume(node);

        if others < singular_beta {
            let lead =
                singular_beta - others - i32::from(node.is_pv()) * params::double_extension_pv()
                    + i32::from(!mv.is_noisy()) * params::double_extension_quiet()
                    + node.correction_size * params::double_extension_correction() / 1024;
            let is_double = lead > params::double_extension_margin();
            let is_triple = lead
                > params::triple_extension_margin()
                    + i32::from(mv.is_noisy() || node.is_pv()) * params::triple_extension_noisy();
            Ok(1 + i32::from(is_double) + i32::from(is_triple))
        } else if others >= node.window.beta && !others.is_decisive() && !node.is_pv() {
            // Multi-cut: the TT move and another move both reach beta, so assume that the node
            // fails high.
            if !node.in_check() && others > node.static_eval {
                history_updates::correct(&self.histories, self.stack, node, depth, others);
            }
            settle(others.softened(node.window.beta, 3))
        } else if node.tt_entry.score >= node.window.beta || node.kind == NodeType::Cut {
            // Negative extension: other moves are good too, so the TT move needs less depth.
            Ok(-2)
        } else {
            Ok(0)
        }
    }
}

/// Whether a singular search is worth trying: the node is deep enough, and its TT entry is a lower
/// bound or exact score from nearly the same depth.
#[inline(always)]
fn may_be_singular(node: &Node) -> bool {
    !node.is_root()
        && node.excluded.is_none()
        && node.depth >= params::singular_min_depth() + i32::from(node.tt_pv)
        && node.tt_entry.is_lower_bound()
        && node.tt_entry.depth >= node.depth - 3
        && !node.tt_entry.score.is_decisive()
}
