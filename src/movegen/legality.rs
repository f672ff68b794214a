//! The conditions of legality, and the test of a single move that comes from outside.

use crate::attacks::{self, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};

/// The squares on which a piece other than the king may land, given the checks.
#[inline(always)]
pub(super) fn check_mask(position: &Position) -> Bitboard {
    let checkers = position.checkers();
    match checkers.first() {
        None => Bitboard::FULL,
        Some(_) if checkers.several() => Bitboard::EMPTY,
        Some(checker) => {
            attacks::between(position.king(position.side_to_move()), checker) | checker
        }
    }
}

/// Whether the side to move can castle now with `rook`, which has the right.
#[inline(always)]
pub(super) fn can_castle(position: &Position, rook: Square, sliders: impl Sliders) -> bool {
    let king = position.king(position.side_to_move());
    let (king_to, rook_to) = Move::new(king, rook, MoveKind::CASTLE).castled_squares();
    // Both pieces are lifted: in Chess960 the rook may be all that shields the king's target.
    let others = position.occupied() ^ king ^ rook;
    let king_path = attacks::between(king, king_to) | king_to;
    let rook_path = attacks::between(rook, rook_to) | rook_to;
    if position.in_check() || ((king_path | rook_path) & others).any() {
        return false;
    }
    for square in king_path {
        if position.is_threatened(square, others, sliders) {
            return false;
        }
    }
    true
}

#[doc(hidden)]
impl Position {
    /// The squares to which a pin confines the piece on `from`: all of them, if there is no pin.
    #[inline(always)]
    pub fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) {
            attacks::line(self.king(self.side_to_move()), from)
        } else {
            Bitboard::FULL
        }
    }

    /// Whether the generator would give `mv`. Any sixteen bits may be asked about.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move, sliders: impl Sliders) -> bool {
        let (us, from, to, occupied) = (self.side_to_move(), mv.from(), mv.to(), self.occupied());
        if !self.side(us).contains(from) {
            return false;
        }
        let mover = self.mover(mv);
        if mv.is_castle() {
            let has_right = (self.castling_rooks() & self.side(us)).contains(to);
            return mover.role == Role::King && has_right && can_castle(self, to, sliders);
        }
        if mv.is_en_passant() {
            return self.en_passant() == Some(to)
                && self.en_passant_captors(to, sliders).contains(from);
        }
        if self.side(us).contains(to) {
            return false;
        }

        let kind = if occupied.contains(to) { MoveKind::CAPTURE } else { MoveKind::QUIET };
        let is_possible = match mover.role {
            Role::Pawn => self.pawn_can_make(mv, kind),
            _ => mv.kind() == kind && sliders.piece(mover, from, occupied).contains(to),
        };
        is_possible
            && match mover.role {
                Role::King => !self.is_threatened(to, occupied ^ from, sliders),
                _ => (check_mask(self) & self.pin_mask(from)).contains(to),
            }
    }

    /// Whether a pawn moves that way; `kind` says whether the target is occupied.
    #[inline(always)]
    fn pawn_can_make(&self, mv: Move, kind: MoveKind) -> bool {
        let (us, empty) = (self.side_to_move(), !self.occupied());
        let pushed = mv.from().bitboard().forward(us) & empty;
        if mv.kind() == MoveKind::DOUBLE_PUSH {
            return (pushed.forward(us) & empty & us.rank(3)).contains(mv.to());
        }
        let targets = if kind == MoveKind::CAPTURE { attacks::pawn(us, mv.from()) } else { pushed };
        match mv.promotion() {
            Some(role) => {
                mv.kind() == kind.promoting_to(role)
                    && (targets & Bitboard::BACK_RANKS).contains(mv.to())
            }
            None => mv.kind() == kind && (targets & !Bitboard::BACK_RANKS).contains(mv.to()),
        }
    }
}
