//! The rules of legality that the generator shares with `is_legal`, which tests a single move that
//! was not generated here, such as a TT move.

use crate::attacks::{self, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};

/// The squares to which a piece other than the king may move: all squares if there is no check,
/// those that capture or block a single checker, and none in double check.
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

/// Whether the side to move can castle now with `rook`, which must still have its castling right.
#[inline(always)]
pub(super) fn can_castle(position: &Position, rook: Square, sliders: impl Sliders) -> bool {
    let king = position.king(position.side_to_move());
    let (king_to, rook_to) = Move::new(king, rook, MoveKind::CASTLE).castled_squares();
    // The king and the rook are both taken off the board for the test. In Chess960 the rook may be
    // the only piece that shields the king's target square from an attack.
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
    /// The squares to which a pin confines the piece on `from`. That is the whole board if the
    /// piece is not pinned.
    #[inline(always)]
    pub fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) {
            attacks::line(self.king(self.side_to_move()), from)
        } else {
            Bitboard::FULL
        }
    }

    /// Whether `mv` is one of the legal moves. `mv` may be any 16-bit value, such as a TT move from
    /// another position.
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

        let kind = self.plain_kind(to);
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

    /// The kind of an ordinary move to `target`: `CAPTURE` if that is occupied, or else `QUIET`.
    #[inline(always)]
    pub(super) fn plain_kind(&self, target: Square) -> MoveKind {
        if self.occupied().contains(target) { MoveKind::CAPTURE } else { MoveKind::QUIET }
    }

    /// Whether `mv` is a pseudo-legal pawn move. `kind` is the [`Self::plain_kind`] of its target.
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
