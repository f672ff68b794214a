//! A node's use of the transposition table: the probe, the cutoff, the TT move and the store.

use super::mode::Mode;
use super::node::Node;
use crate::attacks::Backend;
use crate::search::tt::{TranspositionTable, TtEntry};
use crate::types::{Bound, Depth, Move, Score};

/// With a halfmove clock this high, a stored score may have missed the fifty-move rule.
const CLOCK_NEAR_DRAW: u16 = 90;

/// Probes the TT, and copies the position's entry into the node if there is one.
#[inline(always)]
pub fn probe<M: Mode>(tt: &TranspositionTable, node: &mut Node) {
    if let Some(entry) = tt.probe(tt.key(node.position), node.ply) {
        node.tt_entry = entry;
        node.tt_pv |= entry.tt_pv;
        // Ignore a stored mate score if the fifty-move rule could draw the game before the mate.
        let moves_left = 100 - i32::from(node.position.halfmove_clock());
        let plies_to_mate =
            entry.score.plies_to_mate().map(|plies| plies - node.ply.index() as i32);
        if M::PRUNES && plies_to_mate.is_some_and(|plies| plies > moves_left) {
            node.tt_entry.bound = None;
        }
    }
}

/// Whether the TT entry is deep enough, and has the right bound, to end the node. PV nodes never
/// cut off, because they have to produce a PV.
#[inline(always)]
pub fn is_cutoff<M: Mode>(node: &Node) -> bool {
    let (entry, beta) = (&node.tt_entry, node.window.beta);
    if node.is_pv() || !entry.is_beyond(beta) {
        return false;
    } else if !M::PRUNES {
        return entry.depth == node.depth;
    }
    let fails_high = entry.score >= beta;
    entry.depth >= node.depth + i32::from(fails_high)
        && node.position.halfmove_clock() < CLOCK_NEAR_DRAW
}

/// Whether the TT entry ends a quiescence node. An entry of any depth is deep enough.
#[inline(always)]
pub fn is_quiescence_cutoff<M: Mode>(node: &Node) -> bool {
    !node.is_pv()
        && node.tt_entry.is_beyond(node.window.beta)
        && (M::PRUNES || node.tt_entry.depth == node.depth)
}

/// Makes `stored` the node's TT move if it is legal. After a key collision it may not be.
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
        // A cache miss takes longer than searching a node, so prefetching pays even though the move
        // may never be searched.
        tt.prefetch_after(node.position, mv);
    }
}

/// Stores the node's result in the TT.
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
    tt.store(tt.key(node.position), node.ply, entry);
}
