//! What becomes of generated moves. They arrive as sets, so that counting needs no loop.

use crate::types::{Bitboard, Move, MoveKind, Role, Square};

/// A receiver of sets of moves.
pub trait Sink {
    /// The piece on `from` can go to each of `targets`.
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind);

    /// A pawn can go to each of `targets`, from the square that is `step` numbers before it.
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind);

    /// As [`Self::pawns`], with each of the four promotions.
    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for role in Role::PROMOTIONS {
            self.pawns(targets, step, kind.promoting_to(role));
        }
    }
}

/// Calls a function for each move.
pub struct EachMove<F>(pub F);

impl<F: FnMut(Move)> Sink for EachMove<F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        for to in targets {
            self.0(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            self.0(Move::new(to.offset(-step), to, kind));
        }
    }
}

/// Counts the moves.
#[derive(Default)]
pub struct MoveCount(pub u32);

impl Sink for MoveCount {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: i8, _: MoveKind) {
        self.0 += targets.count();
    }
}
