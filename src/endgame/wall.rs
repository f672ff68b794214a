//! Proves that a locked pawn chain (a *wall*) is a fortress.
//!
//! The proof is a strategy for the defender: shuffle the king between two squares, and never
//! capture or move anything else. That declines every sacrifice, and no defending pawn opens the
//! wall or allows en passant. Flood fills then find every square that the attacker can reach or
//! attack. They treat each piece that could move away or be captured as absent, so they can only
//! overestimate the attacker's chances.

use super::Verdict;
use crate::attacks::{self, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Score};

/// A quick filter. Shutting out a king takes at least three blocked pairs of pawns. One side must
/// also have neither knight nor queen, since those nearly always get through.
#[inline(always)]
pub(super) fn is_possible(position: &Position) -> bool {
    let nimble = position.role(Role::Knight) | position.role(Role::Queen);
    Color::ALL.into_iter().any(|color| (nimble & position.side(color)).is_empty())
        && blocked_pairs(position) >= 3
}

/// The number of white pawns that are blocked by a black pawn directly in front of them.
#[inline(always)]
pub fn blocked_pairs(position: &Position) -> u32 {
    let pawns = |color| position.pieces(color, Role::Pawn);
    (pawns(Color::White).forward(Color::White) & pawns(Color::Black)).count()
}

/// A draw if both sides can hold the wall. If only one can, a bound that says that it cannot lose.
pub(super) fn verdict(position: &Position) -> Option<Verdict> {
    if !is_possible(position) || position.en_passant().is_some() {
        return None;
    }
    let us = position.side_to_move();
    match (holds(us, position), holds(!us, position)) {
        (true, true) => Some(Verdict::DRAW),
        (true, false) => Some(Verdict::at_least(Score::DRAW, us, us)),
        (false, true) => Some(Verdict::at_least(Score::DRAW, !us, us)),
        (false, false) => None,
    }
}

/// Whether `defender` can never lose by only shuffling its king behind its pawns.
fn holds(defender: Color, position: &Position) -> bool {
    let attacker = !defender;
    let (wall, pawns) =
        (position.pieces(defender, Role::Pawn), position.pieces(attacker, Role::Pawn));

    // First condition: no attacking pawn can ever promote or capture.
    let pawn_paths = fills::pawn_fill(attacker, pawns, !wall);
    let pawn_attacks = attacks::pawns(attacker, pawn_paths);
    if (pawn_paths & Bitboard::BACK_RANKS).any() || (pawn_attacks & position.side(defender)).any() {
        return false;
    }

    // Second condition: no attacking piece can ever capture a pawn of the wall, even as a
    // sacrifice.
    let open = !fills::pawn_fill(defender, wall, pawns);
    let by_pieces = piece_range(attacker, position, open);
    let guarded = attacks::pawns(defender, wall);
    let king_walk =
        fills::flood(position.pieces(attacker, Role::King), open & !guarded, fills::king_step);
    let by_king = king_walk | fills::king_step(king_walk);
    if ((by_pieces | (by_king & !guarded)) & wall).any() {
        return false;
    }

    // Third condition: the defending king has two adjacent squares that can never be attacked or
    // blocked. That rules out mate and zugzwang.
    let shelter = open & !(pawn_paths | pawn_attacks | by_pieces | by_king);
    let king = position.king(defender);
    shelter.contains(king) && (attacks::king(king) & shelter & !position.occupied()).any()
}

/// Every square that a piece of `color` can ever stand on or attack, if it keeps to `open`.
fn piece_range(color: Color, position: &Position, open: Bitboard) -> Bitboard {
    fn range(start: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
        let reached = fills::flood(start, open, &step);
        reached | step(reached)
    }
    range(position.pieces(color, Role::Knight), open, fills::knight_step)
        | range(position.pieces(color, Role::Bishop), open, fills::diagonal_step)
        | range(position.pieces(color, Role::Rook), open, fills::straight_step)
        | range(position.pieces(color, Role::Queen), open, fills::king_step)
}
