//! Locked pawn chains.
//!
//! The proof is a strategy for one side, the defender: step to and fro with the king, and never
//! capture or move anything else. So every sacrifice is declined, and no pawn of the defender opens
//! the wall or allows en passant. Flood fills show all that the attacker can do in the meantime.
//! They ignore every piece that could step aside or be taken, and so err on the attacker's side.

use super::Verdict;
use crate::attacks::{self, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Score};

/// It takes three blocked pawns to bar a king, and knights and queens nearly always get through.
#[inline(always)]
pub(super) fn is_possible(position: &Position) -> bool {
    let nimble = position.role(Role::Knight) | position.role(Role::Queen);
    Color::ALL.into_iter().any(|color| (nimble & position.side(color)).is_empty())
        && blocked_pairs(position) >= 3
}

/// How many pairs of pawns stand head to head.
#[inline(always)]
pub fn blocked_pairs(position: &Position) -> u32 {
    let pawns = |color| position.pieces(color, Role::Pawn);
    (pawns(Color::White).forward(Color::White) & pawns(Color::Black)).count()
}

/// A draw if both sides can sit behind the wall, and a bound if one can.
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

fn holds(defender: Color, position: &Position) -> bool {
    let attacker = !defender;
    let (wall, pawns) =
        (position.pieces(defender, Role::Pawn), position.pieces(attacker, Role::Pawn));

    // No pawn can promote, or capture its way onto another file.
    let pawn_paths = fills::pawn_fill(attacker, pawns, !wall);
    let pawn_attacks = attacks::pawns(attacker, pawn_paths);
    if (pawn_paths & Bitboard::BACK_RANKS).any() || (pawn_attacks & position.side(defender)).any() {
        return false;
    }

    // No piece can take a pawn of the wall, at whatever price.
    let open = !fills::pawn_fill(defender, wall, pawns);
    let by_pieces = piece_range(attacker, position, open);
    let guarded = attacks::pawns(defender, wall);
    let king_walk =
        fills::flood(position.pieces(attacker, Role::King), open & !guarded, fills::king_step);
    let by_king = king_walk | fills::king_step(king_walk);
    if ((by_pieces | (by_king & !guarded)) & wall).any() {
        return false;
    }

    // The king has two squares that nothing can ever attack or block: no mate and no zugzwang.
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
