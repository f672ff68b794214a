//! Hunts: lines from the root in which every move of the root's side gives check or threatens
//! mate. The first may also be a sacrifice.
//!
//! They are few, and look worst just before they mate. So their nodes prune nothing, not even the
//! quiet move that may close the net, and their moves are reduced only so far.

use super::mate_threat::is_threatened_with_mate;
use super::node::Node;
use super::params;
use super::worker::Search;
use crate::attacks::Backend;
use crate::board::Position;
use crate::types::{Depth, Move};

impl Search<'_> {
    /// Whether a hunt has led to the node.
    #[inline(always)]
    pub fn is_in_hunt(&self, node: &Node) -> bool {
        self.stack[node.ply.back(1)].is_hunting
    }

    /// Notes whether `mv` to `child` belongs to a hunt, and gives the least depth that it is due.
    #[inline(always)]
    pub fn follow_hunt(
        &mut self,
        backend: impl Backend,
        node: &Node,
        mv: Move,
        child: &Position,
    ) -> Depth {
        if !node.is_root() && !self.is_in_hunt(node) {
            return Depth::ZERO;
        }
        let is_reply = !node.ply.is_root_side();
        // Shallow iterations cannot afford hunts, and deep ones would drown in checks.
        let depth = self.root.depth;
        let reach =
            (depth.get() - params::hunt_delay()).min(depth * params::hunt_depth_share() / 1024);
        let due = reach - node.ply.index() as i32;
        let is_hunting = self.prunes
            && node.excluded.is_none()
            && due > 0
            && (is_reply || is_forcing(backend, node, mv, child));
        self.stack[node.ply].is_hunting = is_hunting;
        Depth::new(if is_hunting { due } else { 0 })
    }
}

#[inline(always)]
fn is_forcing(backend: impl Backend, node: &Node, mv: Move, child: &Position) -> bool {
    child.in_check()
        || (node.is_root() && !node.position.see_ge(mv, 0, backend))
        || is_threatened_with_mate(backend, child)
}
