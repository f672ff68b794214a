//! Making moves. The search makes a move on a copy of the position (copy-make), and never unmakes it.

use super::{Key, Position};
use crate::attacks::{self, Magic};
use crate::types::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};
use std::hint::select_unpredictable;

/// Receives the changes that a move makes to the board: first each piece that is removed, and then
/// each piece that is placed.
pub trait Observer {
    /// `piece` has left `square`.
    fn remove(&mut self, piece: Piece, square: Square);
    /// `piece` has arrived on `square`, which was empty.
    fn put(&mut self, piece: Piece, square: Square);
}

/// The observer that ignores all changes.
impl Observer for () {
    #[inline(always)]
    fn remove(&mut self, _: Piece, _: Square) {}

    #[inline(always)]
    fn put(&mut self, _: Piece, _: Square) {}
}

#[doc(hidden)]
impl Position {
    /// Plays the legal move `mv` in place.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) {
        self.make_observed(mv, &mut ());
    }

    /// Plays the legal move `mv` in place, and tells `observer` what it changes.
    #[inline(always)]
    pub fn make_observed(&mut self, mv: Move, observer: &mut impl Observer) {
        let us = self.side_to_move;
        let mover = self.mover(mv);
        let victim = self.victim(mv);

        if mv.is_castle() {
            let (king, rook) = mv.castled_squares();
            self.remove(mover, mv.from(), observer);
            self.remove(Role::Rook.of(us), mv.to(), observer);
            self.put(Role::Rook.of(us), rook, observer);
            self.put(mover, king, observer);
        } else {
            if let Some(victim) = victim {
                self.remove(victim.of(!us), mv.victim_square(), observer);
            }
            if let Some(role) = mv.promotion() {
                self.remove(mover, mv.from(), observer);
                self.put(role.of(us), mv.to(), observer);
            } else {
                self.shift(mover, mv.from(), mv.to(), observer);
            }
        }

        let touched = if mover.role == Role::King { us.rank(0) } else { mv.from().bitboard() };
        let lost_rights = self.castling_rooks & (touched | mv.to());
        if lost_rights.any() {
            self.castling_rooks ^= lost_rights;
            self.keys.position ^= Key::castling(lost_rights);
        }

        self.end_turn();
        if mover.role == Role::Pawn || victim.is_some() {
            self.halfmove_clock = 0;
        }
        if mv.kind() == MoveKind::DOUBLE_PUSH {
            let passed = mv.from().offset(us.pawn_step());
            if (attacks::pawn(us, passed) & self.pieces(!us, Role::Pawn)).any() {
                self.offer_en_passant(passed);
            }
        }
    }

    /// Makes a null move. The side to move must not be in check.
    #[inline(always)]
    pub fn make_null(&mut self) {
        debug_assert!(!self.in_check());
        self.end_turn();
    }

    /// Plays a move of a recorded game, in which `None` is a null move.
    #[inline(always)]
    pub(crate) fn make_or_pass(&mut self, mv: Option<Move>) {
        match mv {
            Some(mv) => self.make(mv),
            None => self.make_null(),
        }
    }

    /// A quick estimate of the key after `mv`, for prefetching a hash entry. It is wrong if the
    /// move castles or promotes, or changes the castling or en passant rights.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> Key {
        let mover = self.mover(mv);
        let mut key = self.key() ^ Key::turn();
        key ^= Key::piece(mover, mv.from()) ^ Key::piece(mover, mv.to());
        if let Some(victim) = self.role_on(mv.to()) {
            key ^= Key::piece(victim.of(!mover.color), mv.to());
        }
        key
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        // `Option::take` would write this byte even when it is `None`. That store would stall the
        // wider load of the move counters next to it.
        if let Some(square) = self.en_passant {
            self.en_passant = None;
            self.keys.position ^= Key::en_passant(square);
        }
        let completes_move = self.side_to_move == Color::Black;
        self.fullmove_number = self.fullmove_number.saturating_add(completes_move.into());
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.side_to_move = !self.side_to_move;
        self.keys.position ^= Key::turn();
        self.find_checks_and_pins();
    }

    /// Sets the en passant square, but only if a capture there is legal. Otherwise the position
    /// must have the same key as one without the square, so that repetitions are found.
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_captors(square, Magic).any() {
            self.en_passant = Some(square);
            self.keys.position ^= Key::en_passant(square);
        }
    }

    /// Sets `checkers` and `pinned`. Only the enemy sliders on a line with the king are looked at,
    /// and most positions have none.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.side_to_move;
        let (king, enemies) = (self.king(us), self.side(!us));
        let leapers = (attacks::knight(king) & self.role(Role::Knight))
            | (attacks::pawn(us, king) & self.role(Role::Pawn));
        let aligned = (attacks::rook_reach(king) & self.straight_sliders())
            | (attacks::bishop_reach(king) & self.diagonal_sliders());
        let (mut checkers, mut lone_blockers) = (leapers & enemies, Bitboard::EMPTY);
        for slider in aligned & enemies {
            let blockers = attacks::between(king, slider) & self.occupied();
            checkers |= select_unpredictable(blockers.any(), Bitboard::EMPTY, slider.bitboard());
            lone_blockers |= select_unpredictable(blockers.several(), Bitboard::EMPTY, blockers);
        }
        (self.checkers, self.pinned) = (checkers, lone_blockers & self.side(us));
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square, observer: &mut impl Observer) {
        observer.put(piece, square);
        self.toggle(piece, square.bitboard(), Key::piece(piece, square));
        self.roles[square.index()] = Some(piece.role);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, piece: Piece, square: Square, observer: &mut impl Observer) {
        observer.remove(piece, square);
        self.toggle(piece, square.bitboard(), Key::piece(piece, square));
        self.roles[square.index()] = None;
    }

    /// Moves `piece` to an empty square. This is `remove` and `put` with half the writes.
    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, to: Square, observer: &mut impl Observer) {
        observer.remove(piece, from);
        observer.put(piece, to);
        self.toggle(piece, from.bitboard() | to, Key::piece(piece, from) ^ Key::piece(piece, to));
        self.roles[from.index()] = None;
        self.roles[to.index()] = Some(piece.role);
    }

    /// Adds or removes `piece` on each of `squares`, whose keys together are `key`.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard, key: Key) {
        self.by_role[piece.role.index()] ^= squares;
        self.by_color[piece.color.index()] ^= squares;
        self.keys.toggle(piece, key);
    }
}
