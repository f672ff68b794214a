//! Receivers of generated moves. The generator hands over whole bitboards of targets, so that a
//! receiver that only counts moves needs no loop.

use crate::types::{Bitboard, Move, MoveKind, Role, Square};

/// A receiver of sets of moves.
pub trait Sink {
    /// Receives the moves of the piece on `from` to each of `targets`.
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind);

    /// Receives a pawn move to each of `targets`. A move's origin is its target's square number
    /// minus `step`.
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind);

    /// Like [`Self::pawns`], but each target stands for four promotions.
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
