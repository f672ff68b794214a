//! A node's use of the transposition table: the probe, the cutoff, the TT move and the store.

use super::mode::Mode;
use super::node::{Node, NodeType};
use crate::attacks::Backend;
use crate::search::tt::{TranspositionTable, TtEntry};
use crate::types::{Bound, Depth, Move, Score};

/// With a halfmove clock this high, a stored score may have missed the fifty-move rule.
const CLOCK_NEAR_DRAW: u16 = 90;

/// Gives the node its entry, if there is one.
#[inline(always)]
pub fn probe<M: Mode>(tt: &TranspositionTable, node: &mut Node) {
    if let Some(entry) = tt.probe(node.position.key(), node.ply) {
        node.tt_entry = entry;
        node.tt_pv |= entry.tt_pv;
        // A mate that the fifty-move rule may forestall is not to be relied on.
        let moves_left = 100 - i32::from(node.position.halfmove_clock());
        let plies_to_mate =
            entry.score.plies_to_mate().map(|plies| plies - node.ply.index() as i32);
        if M::PRUNES && plies_to_mate.is_some_and(|plies| plies > moves_left) {
            node.tt_entry.bound = None;
        }
    }
}

/// Whether a search at least as deep has answered this window. PV nodes search on for a line.
#[inline(always)]
pub fn is_cutoff<M: Mode>(node: &Node) -> bool {
    let (entry, beta) = (&node.tt_entry, node.window.beta);
    if node.is_pv() || !entry.is_beyond(beta) {
        return false;
    } else if !M::PRUNES {
        return entry.depth == node.depth;
    }
    let fails_high = entry.score >= beta;
    // A shallow result that contradicts the expected type is cheap to check.
    let is_plausible = node.depth > 5 || fails_high == (node.kind == NodeType::Cut);
    entry.depth >= node.depth + i32::from(fails_high)
        && is_plausible
        && node.position.halfmove_clock() < CLOCK_NEAR_DRAW
}

/// The same in quiescence, where any depth will do.
#[inline(always)]
pub fn is_quiescence_cutoff<M: Mode>(node: &Node) -> bool {
    !node.is_pv()
        && node.tt_entry.is_beyond(node.window.beta)
        && (M::PRUNES || node.tt_entry.depth == node.depth)
}

/// Makes `stored` the TT move if it is legal: it may belong to another position.
#[inline(always)]
pub fn set_tt_move(
    backend: impl Backend,
    tt: &TranspositionTable,
    node: &mut Node,
    stored: Option<Move>,
) {
    if let Some(mv) = stored
        && node.position.is_legal(mv, backend)
    {
        node.tt_move = stored;
        // Memory takes longer than a node, so this pays even if the move is never searched.
        tt.prefetch(node.position.likely_key_after(mv));
    }
}

/// Stores what the node has found.
#[inline(always)]
pub fn store(
    tt: &TranspositionTable,
    node: &Node,
    depth: Depth,
    score: Score,
    bound: Bound,
    best_move: Option<Move>,
) {
    debug_assert!(node.excluded.is_none(), "the score is not the position's");
    let (raw_eval, tt_pv) = (node.tt_entry.raw_eval, node.tt_pv);
    let entry = TtEntry { best_move, score, bound: Some(bound), depth, raw_eval, tt_pv };
    tt.store(node.position.key(), node.ply, entry);
}
