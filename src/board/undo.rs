//! Taking a move back. Only [`Game`](super::Game) does so, to spare a copy of each of its positions.

use super::{Key, Position};
use crate::types::{Bitboard, Move, Role, Square};

/// What a move erases from a position, or what would take time to find again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Undo {
    key: Key,
    checkers: Bitboard,
    pinned: Bitboard,
    castling_rooks: Bitboard,
    fullmove_number: u16,
    halfmove_clock: u16,
    en_passant: Option<Square>,
    mover: Role,
    victim: Option<Role>,
}

impl Undo {
    /// The record for the legal move `mv`, which is about to be made in `position`.
    #[inline(always)]
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            key: position.key(),
            checkers: position.checkers,
            pinned: position.pinned,
            castling_rooks: position.castling_rooks,
            fullmove_number: position.fullmove_number,
            halfmove_clock: position.halfmove_clock,
            en_passant: position.en_passant,
            mover: position.mover(mv).role,
            victim: position.victim(mv),
        }
    }

    /// Takes back `mv`, the move that led to `position`.
    #[inline(always)]
    pub fn apply(self, position: &mut Position, mv: Move) {
        let us = !position.side_to_move;
        if mv.is_castle() {
            let (king, rook) = mv.castled_squares();
            position.remove(Role::King.of(us), king, &mut ());
            position.remove(Role::Rook.of(us), rook, &mut ());
            position.put(Role::Rook.of(us), mv.to(), &mut ());
        } else {
            position.remove(mv.promotion().unwrap_or(self.mover).of(us), mv.to(), &mut ());
            if let Some(victim) = self.victim {
                position.put(victim.of(!us), mv.victim_square(), &mut ());
            }
        }
        position.put(self.mover.of(us), mv.from(), &mut ());
        position.keys.position = self.key;
        position.checkers = self.checkers;
        position.pinned = self.pinned;
        position.castling_rooks = self.castling_rooks;
        position.fullmove_number = self.fullmove_number;
        position.halfmove_clock = self.halfmove_clock;
        position.en_passant = self.en_passant;
        position.side_to_move = us;
    }
}
