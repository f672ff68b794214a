//! The legal move generator.

use super::Sink;
use super::legality::{can_castle, check_mask};
use crate::attacks::{self, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Color, MoveKind, Role, Square};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Selection {
    /// Every move.
    All,
    /// Captures and promotions.
    Noisy,
    /// Moves that neither capture nor promote.
    Quiet,
}

/// Sends the selected legal moves to `sink`.
#[inline(always)]
pub fn generate(
    position: &Position,
    selection: Selection,
    sliders: impl Sliders,
    sink: &mut impl Sink,
) {
    let us = position.side_to_move();
    let mut generator = Generator {
        position,
        sliders,
        sink,
        us,
        king: position.king(us),
        noisy: selection != Selection::Quiet,
        quiet: selection != Selection::Noisy,
    };
    // In double check only the king can move.
    if !position.checkers().several() {
        let allowed = check_mask(position);
        generator.pawns(allowed);
        generator.non_pawns(allowed);
    }
    generator.en_passant();
    generator.king();
}

struct Generator<'a, S, K> {
    position: &'a Position,
    sliders: S,
    sink: &'a mut K,
    us: Color,
    king: Square,
    noisy: bool,
    quiet: bool,
}

impl<S: Sliders, K: Sink> Generator<'_, S, K> {
    #[inline(always)]
    fn pawns(&mut self, allowed: Bitboard) {
        let (position, us, step) = (self.position, self.us, self.us.pawn_step());
        let pawns = position.pieces(us, Role::Pawn);
        let (empty, enemies) = (!position.occupied(), position.side(!us));
        let free = pawns & !position.pinned();

        // A pinned pawn must stay on the line of its pin. It can push only if it is on the king's
        // file, and capture only along a diagonal through the king.
        let pushers = free | (pawns & Bitboard::file(self.king.file()));
        let pushed = pushers.forward(us) & empty;
        if self.quiet {
            let pushed_twice = pushed.forward(us) & empty & us.rank(3);
            self.sink.pawns(pushed & allowed & !Bitboard::BACK_RANKS, step, MoveKind::QUIET);
            self.sink.pawns(pushed_twice & allowed, 2 * step, MoveKind::DOUBLE_PUSH);
        }
        if self.noisy {
            let diagonals = attacks::bishop_reach(self.king);
            let (ahead, pinned_ahead) = (free.forward(us), (pawns & diagonals).forward(us));
            let east = (ahead.east() | (pinned_ahead.east() & diagonals)) & enemies & allowed;
            let west = (ahead.west() | (pinned_ahead.west() & diagonals)) & enemies & allowed;
            self.sink.pawns(east & !Bitboard::BACK_RANKS, step + 1, MoveKind::CAPTURE);
            self.sink.pawns(west & !Bitboard::BACK_RANKS, step - 1, MoveKind::CAPTURE);
            if (pawns & us.rank(6)).any() {
                self.sink.promotions(
                    pushed & allowed & Bitboard::BACK_RANKS,
                    step,
                    MoveKind::QUIET,
                );
                self.sink.promotions(east & Bitboard::BACK_RANKS, step + 1, MoveKind::CAPTURE);
                self.sink.promotions(west & Bitboard::BACK_RANKS, step - 1, MoveKind::CAPTURE);
            }
        }
    }

    #[inline(always)]
    fn non_pawns(&mut self, allowed: Bitboard) {
        let position = self.position;
        let (ours, occupied) = (position.side(self.us), position.occupied());
        for from in position.role(Role::Knight) & ours & !position.pinned() {
            self.moves_of(from, attacks::knight(from) & allowed);
        }
        for from in position.diagonal_sliders() & ours {
            let targets = self.sliders.bishop(from, occupied);
            self.moves_of(from, targets & allowed & position.pin_mask(from));
        }
        for from in position.straight_sliders() & ours {
            let targets = self.sliders.rook(from, occupied);
            self.moves_of(from, targets & allowed & position.pin_mask(from));
        }
    }

    /// En passant removes two pawns from their squares, which the pin masks do not cover. So
    /// `en_passant_captors` tests the king's safety on the resulting board.
    #[inline(always)]
    fn en_passant(&mut self) {
        if let Some(target) = self.position.en_passant().filter(|_| self.noisy) {
            for from in self.position.en_passant_captors(target, self.sliders) {
                self.sink.piece(from, target.bitboard(), MoveKind::EN_PASSANT);
            }
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let position = self.position;
        let mut targets = Bitboard::EMPTY;
        if self.noisy {
            targets |= position.side(!self.us);
        }
        if self.quiet {
            targets |= !position.occupied();
            for rook in position.castling_rooks() & position.side(self.us) {
                if can_castle(position, rook, self.sliders) {
                    self.sink.piece(self.king, rook.bitboard(), MoveKind::CASTLE);
                }
            }
        }
        targets &= attacks::king(self.king);
        let without_king = position.occupied() ^ self.king;
        for to in targets {
            let is_unsafe = position.is_threatened(to, without_king, self.sliders);
            targets ^= if is_unsafe { to.bitboard() } else { Bitboard::EMPTY };
        }
        self.moves_of(self.king, targets);
    }

    #[inline(always)]
    fn moves_of(&mut self, from: Square, targets: Bitboard) {
        if self.noisy {
            self.sink.piece(from, targets & self.position.side(!self.us), MoveKind::CAPTURE);
        }
        if self.quiet {
            self.sink.piece(from, targets & !self.position.occupied(), MoveKind::QUIET);
        }
    }
}
