//! Finds a move from its target square, without generating the other moves.
//!
//! Which piece moves next in a game cannot be predicted, so this code selects values instead of
//! branching on the role.

use crate::attacks::{self, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};
use std::hint::select_unpredictable as select;

/// The pieces of `role` that the side to move could bring to `to`, if its king's safety did not
/// matter. Castling is left out.
#[inline(always)]
pub(super) fn origins(
    position: &Position,
    role: Role,
    to: Square,
    sliders: impl Sliders,
) -> Bitboard {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let behind = to.bitboard().forward(!us);
    let pushers = behind | (behind & !occupied & us.rank(2)).forward(!us);
    let is_capture = occupied.contains(to) | (position.en_passant() == Some(to));
    let pawns = select(is_capture, attacks::pawn(!us, to), pushers);
    let (bishops, rooks) = (sliders.bishop(to, occupied), sliders.rook(to, occupied));
    let by_role = [pawns, attacks::knight(to), bishops, rooks, bishops | rooks, attacks::king(to)];
    let found = by_role[role.index()] & position.pieces(us, role);
    select(position.side(us).contains(to), Bitboard::EMPTY, found)
}

/// The move of the piece on `from`, which is one of the [`origins`] of `to`, if it is legal.
#[inline(always)]
pub(super) fn legal_move(
    position: &Position,
    role: Role,
    (from, to): (Square, Square),
    promotion: Option<Role>,
    sliders: impl Sliders,
) -> Option<Move> {
    let is_pawn = role == Role::Pawn;
    let is_en_passant = is_pawn & (position.en_passant() == Some(to));
    let is_double = is_pawn & (from.index() ^ to.index() == 16);
    let quiet = select(is_double, MoveKind::DOUBLE_PUSH, MoveKind::QUIET);
    let kind = select(position.occupied().contains(to), MoveKind::CAPTURE, quiet);

    let is_bound = (position.checkers() | position.pinned() & from.bitboard()).any();
    let promotes = is_pawn & Bitboard::BACK_RANKS.contains(to) | promotion.is_some();
    if !(is_bound | is_en_passant | promotes | (role == Role::King)) {
        return Some(Move::new(from, to, kind));
    }
    let kind = match promotion {
        Some(Role::Pawn | Role::King) => return None,
        Some(role) => kind.promoting_to(role),
        None if is_en_passant => MoveKind::EN_PASSANT,
        None => kind,
    };
    let mv = Move::new(from, to, kind);
    position.is_legal(mv, sliders).then_some(mv)
}
