//! Hunts: lines from the root in which every move of the root's side gives check or threatens
//! mate. The first may also be a sacrifice.
//!
//! They are few, and look worst just before they mate. So their nodes prune nothing, not even the
//! quiet move that may close the net, and their moves are reduced only so far.

use super::mate_threat::is_threatened_with_mate;
use super::node::Node;
use super::stack::Stack;
use crate::attacks::Backend;
use crate::board::Position;
use crate::search::params;
use crate::types::{Depth, Move};

/// Whether a hunt has led to the node.
#[inline(always)]
pub fn has_led_to(node: &Node, stack: &Stack) -> bool {
    stack.parent(node).is_hunting
}

/// The least depth that `mv` to `child` is due in this `iteration`: zero unless it is in a hunt.
#[inline(always)]
pub fn least_depth(
    backend: impl Backend,
    node: &Node,
    stack: &Stack,
    iteration: Depth,
    mv: Move,
    child: &Position,
) -> Depth {
    if !node.is_root() && !has_led_to(node, stack) {
        return Depth::ZERO;
    }
    let is_reply = !node.ply.is_root_side();
    // Shallow iterations cannot afford hunts, and deep ones would drown in checks.
    let reach =
        (iteration.get() - params::hunt_delay()).min(iteration * params::hunt_depth_share() / 1024);
    let due = reach - node.ply.index() as i32;
    let is_hunting =
        node.excluded.is_none() && due > 0 && (is_reply || is_forcing(backend, node, mv, child));
    Depth::new(if is_hunting { due } else { 0 })
}

#[inline(always)]
fn is_forcing(backend: impl Backend, node: &Node, mv: Move, child: &Position) -> bool {
    child.in_check()
        || (node.is_root() && !node.position.see_ge(mv, 0, backend))
        || is_threatened_with_mate(backend, child)
}
