//! The last ply of `perft --stats`. Moves are counted by kind from their target squares. Only those
//! that may give check are made, to see whether they do, and whether they mate.

use super::boards::Boards;
use super::expand::{Sieve, SpecialMove};
use super::rules::Rules;
use crate::attacks::setwise::{self, FALLING, FILE, RANK, RISING};
use crate::cpu::lanes::Lanes;

/// The numbers of moves of each kind that is known before a move is made.
#[derive(Clone, Copy)]
pub(super) struct MoveKinds<L> {
    pub(super) all: L,
    pub(super) captures: L,
    pub(super) en_passant: L,
    pub(super) castles: L,
    pub(super) promotions: L,
}

impl<L: Lanes> MoveKinds<L> {
    #[inline(always)]
    pub(super) fn none(lanes: L) -> Self {
        let none = lanes.zero();
        Self { all: none, captures: none, en_passant: none, castles: none, promotions: none }
    }
}

/// The sieve that counts every move by its kind, and holds back those that cannot give check.
pub(super) struct Census<'a, L> {
    kinds: &'a mut MoveKinds<L>,
    boards: &'a Boards<L>,
    enemies: L,
    /// Any move from one of these squares may give a discovered check.
    blockers: L,
    /// The squares from which a pawn gives check.
    pawn_checks: L,
    knight_checks: L,
    straight_checks: L,
    diagonal_checks: L,
}

impl<'a, L: Lanes> Census<'a, L> {
    /// `waiting` holds the rays from the king of the side that is not to move.
    #[inline(always)]
    pub(super) fn new(waiting: &Rules<'a, L>, kinds: &'a mut MoveKinds<L>) -> Self {
        let sight = &waiting.sight;
        Self {
            kinds,
            boards: waiting.boards,
            enemies: waiting.boards.side(waiting.us),
            blockers: waiting.blockers(),
            pawn_checks: setwise::pawns(waiting.us, waiting.king),
            knight_checks: setwise::knights(waiting.king),
            straight_checks: sight[FILE] | sight[FILE + 4] | sight[RANK] | sight[RANK + 4],
            diagonal_checks: sight[RISING]
                | sight[RISING + 4]
                | sight[FALLING]
                | sight[FALLING + 4],
        }
    }

    /// Counts the moves of the piece on `from`, and returns the targets of those that may give
    /// check. The piece itself gives check from `checks`.
    #[inline(always)]
    fn count(&mut self, from: L, targets: L, checks: L) -> L {
        self.kinds.all = self.kinds.all + targets.count();
        self.kinds.captures = self.kinds.captures + (targets & self.enemies).count();
        (targets & checks) | targets.when(from & self.blockers)
    }
}

impl<L: Lanes> Sieve<L> for Census<'_, L> {
    #[inline(always)]
    fn pawn_pushes(&mut self, targets: L, offset: i32) -> L {
        self.kinds.all = self.kinds.all + targets.count();
        targets & (self.pawn_checks | self.blockers.shift(offset))
    }

    #[inline(always)]
    fn pawn_captures(&mut self, targets: L, offset: i32) -> L {
        self.kinds.captures = self.kinds.captures + targets.count();
        self.pawn_pushes(targets, offset)
    }

    #[inline(always)]
    fn knight(&mut self, from: L, targets: L) -> L {
        self.count(from, targets, self.knight_checks)
    }

    #[inline(always)]
    fn slider(&mut self, from: L, _axes: [usize; 2], targets: [L; 2]) -> L {
        let checks = self.straight_checks.when(from & self.boards.straight)
            | self.diagonal_checks.when(from & self.boards.diagonal);
        self.count(from, targets[0] | targets[1], checks)
    }

    #[inline(always)]
    fn king(&mut self, from: L, targets: L) -> L {
        self.count(from, targets, from.zero())
    }

    #[inline(always)]
    fn special(&mut self, kind: SpecialMove, to: L) {
        let kinds = &mut *self.kinds;
        let moves = to.splat(if matches!(kind, SpecialMove::Promotions) { 4 } else { 1 }).when(to);
        kinds.all = kinds.all + moves;
        match kind {
            SpecialMove::Promotions => {
                kinds.promotions = kinds.promotions + moves;
                kinds.captures = kinds.captures + moves.when(to & self.enemies);
            }
            SpecialMove::EnPassant => {
                kinds.en_passant = kinds.en_passant + moves;
                kinds.captures = kinds.captures + moves;
            }
            SpecialMove::Castling => kinds.castles = kinds.castles + moves,
        }
    }
}
