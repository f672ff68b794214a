//! Finds a move from its target square, without generating the other moves.
//!
//! Which piece moves next in a game cannot be predicted, so this code selects values instead of
//! branching on the role. It avoids the sliders' large tables, which a stream of text would keep
//! pushing out of the cache.

use crate::attacks::{self, Hyperbola};
use crate::board::Position;
use crate::types::{Bitboard, Color, Move, MoveKind, Role, Square};
use std::hint::select_unpredictable as select;

/// For each way to move and each target, the squares from which it is reached on an empty board.
/// The ways are White's and Black's pawn pushes, their pawn captures, and then the pieces' moves.
static REACH: [[Bitboard; 64]; 9] = {
    let mut reach = [[Bitboard::EMPTY; 64]; 9];
    let mut index = 0;
    while index < 9 * 64 * 64 {
        let (way, to, from) = (index / (64 * 64), index / 64 % 64, index % 64);
        let (files, ranks) = ((to % 8_usize).abs_diff(from % 8), (to / 8).abs_diff(from / 8));
        let (is_forward, home) = if way % 2 == 0 { (to > from, 1) } else { (to < from, 6) };
        let (is_diagonal, is_straight) = (files == ranks, files == 0 || ranks == 0);
        let reaches = match way {
            0 | 1 => is_forward && files == 0 && (ranks == 1 || ranks == 2 && from / 8 == home),
            2 | 3 => is_forward && files == 1 && ranks == 1,
            4 => files * ranks == 2,
            5 => is_diagonal,
            6 => is_straight,
            7 => is_diagonal || is_straight,
            _ => files <= 1 && ranks <= 1,
        };
        reach[way][to].0 |= ((reaches && from != to) as u64) << from;
        index += 1;
    }
    reach
};

/// The squares from which a `role` of `color` reaches `to` on an empty board.
#[inline(always)]
pub(super) fn reach(role: Role, color: Color, is_capture: bool, to: Square) -> Bitboard {
    let pawn = color.index() + 2 * usize::from(is_capture);
    REACH[select(role == Role::Pawn, pawn, 3 + role.index())][to.index()]
}

/// The pieces of `role`, among the squares `named`, that the side to move could bring to `to` if its
/// king's safety did not matter. Castling is left out.
#[inline(always)]
pub(super) fn origins(position: &Position, role: Role, named: Bitboard, to: Square) -> Bitboard {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    if position.side(us).contains(to) {
        return Bitboard::EMPTY;
    }
    let is_capture = occupied.contains(to) | (position.en_passant() == Some(to));
    let found = reach(role, us, is_capture, to) & position.pieces(us, role) & named;
    let is_open = |&from: &Square| (attacks::between(to, from) & occupied).is_empty();
    // Nearly always there is one, and its way is open. As a branch, that test holds nothing up.
    if !found.several() && found.first().as_ref().is_some_and(is_open) {
        return found;
    }
    std::hint::cold_path();
    found.into_iter().filter(is_open).collect()
}

/// The move of the piece on `from`, which is one of the [`origins`] of `to`, if it is legal.
#[inline(always)]
pub(super) fn legal_move(
    position: &Position,
    role: Role,
    (from, to): (Square, Square),
    promotion: Option<Role>,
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
    position.is_legal(mv, Hyperbola).then_some(mv)
}
