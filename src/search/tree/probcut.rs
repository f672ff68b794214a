//! ProbCut: if a shallow search exceeds beta by a wide margin, assume that the full-depth search
//! would reach beta too.

use super::mode::Mode;
use super::node::{Node, NodeFlow, NodeType, Window, settle};
use super::search::Search;
use super::tt_probe;
use crate::attacks::Backend;
use crate::search::order::MovePicker;
use crate::search::params;
use crate::types::{Bound, Depth};

impl<M: Mode> Search<'_, M> {
    /// Searches the good noisy moves at reduced depth against beta plus a margin, and cuts off if
    /// one of them reaches it.
    #[inline(always)]
    pub(super) fn probcut(&mut self, backend: impl Backend, node: &Node) -> NodeFlow {
        debug_assert!(!node.is_pv() && !node.in_check() && node.excluded.is_none());
        let margin =
            params::probcut_margin() - i32::from(node.is_improving()) * params::probcut_improving();
        let probcut_beta = node.window.beta + margin;
        let is_ruled_out = node.tt_entry.bound.is_some() && node.tt_entry.score < probcut_beta;
        // A capture seldom cuts off where a fail low is expected, or where a quiet move was best.
        let is_likely = node.kind == NodeType::Cut && node.tt_move.is_none_or(|mv| mv.is_noisy());
        if node.depth < 4
            || !is_likely
            || node.window.beta.is_decisive()
            || probcut_beta.is_decisive()
            || is_ruled_out
        {
            return Ok(());
        }
        // The further the eval is above beta already, the less depth is needed to confirm it.
        let surplus =
            ((node.static_eval - node.window.beta) / params::probcut_surplus_per_ply()).clamp(0, 3);
        let (window, depth) =
            (-Window::reaching(probcut_beta), (node.depth - 4 - surplus).max(Depth::ZERO));
        // SEE is in centipawns, and one centipawn is about 1.5 units of score.
        let mut picker =
            MovePicker::new(node.tt_move, Some((probcut_beta - node.static_eval) * 2 / 3));
        while let Some(mv) = self.next_move(backend, &mut picker, node) {
            let mut child = *node.position;
            self.make_move(node, mv, &mut child);
            let mut score =
                -self.quiesce(backend, &child, node.ply.next(), window, NodeType::All)?;
            if score >= probcut_beta && depth > 0 {
                score = -self.search(
                    backend,
                    &child,
                    node.ply.next(),
                    depth,
                    window,
                    node.kind.opposite(),
                )?;
            }
            self.unmake_move();
            if score >= probcut_beta {
                tt_probe::store(self.tt, node, depth + 1, score, Bound::Lower, Some(mv));
                return settle(if score.is_decisive() { score } else { score - margin });
            }
        }
        Ok(())
    }
}

/// ProbCut from the TT: cuts off if the entry is at most three plies too shallow, and its lower
/// bound exceeds beta by a wide margin.
#[inline(always)]
pub fn tt_probcut(node: &Node) -> NodeFlow {
    let (entry, probcut_beta) = (&node.tt_entry, node.window.beta + params::tt_probcut_margin());
    if !node.is_pv()
        && entry.is_lower_bound()
        && entry.depth >= node.depth - 3
        && entry.score >= probcut_beta
        && !entry.score.is_decisive()
        && !node.window.beta.is_decisive()
    {
        return settle(probcut_beta);
    }
    Ok(())
}
