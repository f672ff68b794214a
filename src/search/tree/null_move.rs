//! Null move pruning (NMP).

use super::mode::Mode;
use super::node::{Node, NodeFlow, NodeType, settle};
use super::search::Search;
use crate::attacks::Backend;
use crate::movegen::{MoveCount, Selection, generate};
use crate::search::params;
use crate::types::{Bound, Ply};

/// From this depth on, a null move cutoff is verified by a normal reduced search, since a wrong
/// cutoff would discard a large subtree.
const NULL_MOVE_VERIFIED_FROM: i32 = 14;
/// With fewer quiet moves than this, zugzwang is likely enough that no null move is tried.
const ZUGZWANG_MOVES: u32 = 10;

impl<M: Mode> Search<'_, M> {
    /// If a reduced search still reaches beta after passing the turn, assume that some real move
    /// does too, and cut off. That assumption fails only in zugzwang.
    #[inline(always)]
    pub(super) fn null_move_pruning(&mut self, backend: impl Backend, node: &Node) -> NodeFlow {
        debug_assert!(!node.is_pv() && !node.in_check() && node.excluded.is_none());
        let (beta, ply) = (node.window.beta, node.ply);
        let margin = params::null_move_margin() + i32::from(node.tt_pv) * params::null_move_tt_pv()
            - node.depth * params::null_move_margin_per_depth()
            - node.trend() * params::null_move_improvement() / 1024;
        if node.kind != NodeType::Cut
            || node.depth < 3
            || node.adjusted_eval < beta + margin.max(0)
            || beta.is_decisive()
            || ply < self.null_move_from
            || self.stack.parent(node).played.is_none()
            || wins_material(node)
            || may_be_zugzwang(backend, node)
        {
            return Ok(());
        }
        let surplus = ((node.adjusted_eval - beta) / params::null_move_surplus_per_ply()).min(3);
        let reduction = (params::null_move_reduction()
            + node.depth * params::null_move_reduction_per_depth())
            / 1024;
        let depth = node.depth - reduction - surplus;

        let mut child = *node.position;
        self.make_null_move(node, &mut child);
        let score =
            -self.search(backend, &child, ply.next(), depth, -node.window, NodeType::All)?;
        if score < beta {
            return Ok(());
        }
        if node.depth >= NULL_MOVE_VERIFIED_FROM && self.null_move_from == Ply::ROOT {
            self.null_move_from =
                Ply::new((ply.index() as i32 + depth.get().max(0) * 3 / 4 + 1).min(255) as u8);
            let verified =
                self.search(backend, node.position, ply, depth, node.window, NodeType::All);
            self.null_move_from = Ply::ROOT;
            if verified? < beta {
                return Ok(());
            }
        }
        // A win that was found after an illegal pass is not proven, so return only beta.
        settle(if score.is_win() { beta } else { score })
    }
}

/// Whether the TT move has failed high by taking a piece. A pass would forgo that, and so is
/// unlikely to fail high too.
#[inline(always)]
fn wins_material(node: &Node) -> bool {
    node.tt_entry.bound == Some(Bound::Lower)
        && node
            .tt_move
            .is_some_and(|mv| node.position.immediate_gain(mv) >= params::null_move_capture())
}

/// Whether zugzwang is plausible: the side to move has only pawns, or few quiet moves.
#[inline(always)]
fn may_be_zugzwang(backend: impl Backend, node: &Node) -> bool {
    let mut moves = MoveCount::default();
    if node.has_non_pawn_material() {
        generate(node.position, Selection::Quiet, backend, &mut moves);
    }
    moves.0 < ZUGZWANG_MOVES
}
