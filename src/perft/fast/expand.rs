//! Finds the legal moves of a vector of positions. A [`Sieve`] counts as many of them as it can by
//! arithmetic. The others are made, and the new positions are queued.

use super::boards::Boards;
use super::queue::Queue;
use super::rules::{Rules, take_lowest};
use crate::attacks::setwise::{self, Direction, FALLING, FILE, RANK, RISING};
use crate::cpu::lanes::Lanes;
use crate::types::Role;

/// The moves that no [`Sieve`] holds back.
#[derive(Clone, Copy)]
pub(super) enum SpecialMove {
    /// The four promotions of one pawn on one square.
    Promotions,
    EnPassant,
    Castling,
}

/// Decides which moves have to be made. Each method is given some legal moves, accounts for those
/// that it holds back, and returns the targets of the others. By default all moves are made.
pub(super) trait Sieve<L: Lanes> {
    /// Pawn pushes to `targets`, each from the square `offset` before it.
    #[inline(always)]
    fn pawn_pushes(&mut self, targets: L, _offset: i32) -> L {
        targets
    }

    /// Pawn captures on `targets`, each from the square `offset` before it.
    #[inline(always)]
    fn pawn_captures(&mut self, targets: L, _offset: i32) -> L {
        targets
    }

    /// The moves of one knight.
    #[inline(always)]
    fn knight(&mut self, _from: L, targets: L) -> L {
        targets
    }

    /// The moves of one slider, with the targets along each of the two `axes`.
    #[inline(always)]
    fn slider(&mut self, _from: L, _axes: [usize; 2], targets: [L; 2]) -> L {
        targets[0] | targets[1]
    }

    /// The king's moves, except castling.
    #[inline(always)]
    fn king(&mut self, _from: L, targets: L) -> L {
        targets
    }

    /// Is told of a special move to `to`, in the lanes where that is not zero.
    #[inline(always)]
    fn special(&mut self, _kind: SpecialMove, _to: L) {}
}

/// The sieve that holds nothing back.
pub(super) struct AllMoves;

impl<L: Lanes> Sieve<L> for AllMoves {}

/// Passes the legal moves of `rules` through `sieve`, makes those that get through, and pushes the
/// resulting positions onto `children`.
#[inline(always)]
pub(super) fn expand<L: Lanes>(
    rules: &Rules<'_, L>,
    sieve: &mut impl Sieve<L>,
    children: &mut Queue,
) {
    let mut expansion = Expansion { boards: rules.boards, rules, sieve, children };
    expansion.pawns();
    expansion.knights();
    expansion.sliders([FILE, RANK]);
    expansion.sliders([RISING, FALLING]);
    expansion.king();
    expansion.promotions();
    expansion.en_passant();
    expansion.castling();
}

struct Expansion<'a, L, V> {
    boards: &'a Boards<L>,
    rules: &'a Rules<'a, L>,
    sieve: &'a mut V,
    children: &'a mut Queue,
}

impl<L: Lanes, V: Sieve<L>> Expansion<'_, L, V> {
    /// The pawn moves that are not special.
    #[inline(always)]
    fn pawns(&mut self) {
        let (rules, us) = (self.rules, self.rules.us);
        let step = Direction::forward(us, FILE).offset();
        unrolled!((offset, targets) in [
            (step, rules.pawn_targets(FILE).masked(!us.rank(7).0)),
            (2 * step, rules.double_push_targets())
        ] {
            let targets = self.sieve.pawn_pushes(targets, offset);
            self.make_pawn_moves(targets, offset);
        });
        unrolled!(axis in [RISING, FALLING] {
            let offset = Direction::forward(us, axis).offset();
            let targets = rules.pawn_targets(axis).masked(!us.rank(7).0);
            let targets = self.sieve.pawn_captures(targets, offset);
            self.make_pawn_moves(targets, offset);
        });
    }

    #[inline(always)]
    fn knights(&mut self) {
        let mut knights = self.boards.knights & self.rules.unpinned();
        while let Some(from) = take_lowest(&mut knights) {
            let targets = self.sieve.knight(from, setwise::knights(from) & self.rules.allowed);
            self.make_moves(from, targets);
        }
    }

    /// Handles the sliders that move along `axes`. A queen is handled in both calls, once as a rook
    /// and once as a bishop.
    #[inline(always)]
    fn sliders(&mut self, axes: [usize; 2]) {
        let (boards, rules) = (self.boards, self.rules);
        let mut sliders = boards.sliders(axes[0]) & boards.side(rules.us);
        while let Some(from) = take_lowest(&mut sliders) {
            let mut lines = [from; 2];
            unrolled!(index in [0, 1] {
                let free = from & rules.free_along(axes[index]);
                lines[index] = Direction::AXES[axes[index]].line(free, boards.empty()) & rules.allowed;
            });
            let targets = self.sieve.slider(from, axes, lines);
            self.make_moves(from, targets);
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        let targets = self.sieve.king(self.rules.king, self.rules.king_targets());
        self.make_moves(self.rules.king, targets);
    }

    #[inline(always)]
    fn promotions(&mut self) {
        let (rules, us) = (self.rules, self.rules.us);
        if !rules.promoting_pawns().any() {
            return;
        }
        let pushes = (rules.pawn_targets(FILE), FILE);
        let rising = (rules.pawn_targets(RISING), RISING);
        let falling = (rules.pawn_targets(FALLING), FALLING);
        for (targets, axis) in [pushes, rising, falling] {
            let mut targets = targets.masked(us.rank(7).0);
            while let Some(to) = take_lowest(&mut targets) {
                self.sieve.special(SpecialMove::Promotions, to);
                let from = to.shift(-Direction::forward(us, axis).offset());
                let arrived = self.boards.play(us, from, to);
                for role in Role::PROMOTIONS {
                    self.children.push(&arrived.promoted(to, role), to);
                }
            }
        }
    }

    #[inline(always)]
    fn en_passant(&mut self) {
        let (rules, us, to) = (self.rules, self.rules.us, self.rules.en_passant());
        if to.any() {
            let without_victim = self.boards.without(Direction::forward(!us, FILE).of(to));
            for from in [rules.en_passant_captor(RISING), rules.en_passant_captor(FALLING)] {
                self.sieve.special(SpecialMove::EnPassant, to.when(from));
                self.children.push(&without_victim.play(us, from, to), from);
            }
        }
    }

    #[inline(always)]
    fn castling(&mut self) {
        let (rules, us) = (self.rules, self.rules.us);
        if rules.castling_rooks().any() {
            unrolled!(is_short in [true, false] {
                let castling = rules.castling(is_short);
                let rook = rules.can_castle(&castling);
                if rook.any() {
                    self.sieve.special(SpecialMove::Castling, rook);
                    let child = self.boards.castled(us, rook, castling.king_to, castling.rook_to);
                    self.children.push(&child, rook);
                }
            });
        }
    }

    #[inline(always)]
    fn make_moves(&mut self, from: L, mut targets: L) {
        while let Some(to) = take_lowest(&mut targets) {
            self.children.push(&self.boards.play(self.rules.us, from, to), to);
        }
    }

    #[inline(always)]
    fn make_pawn_moves(&mut self, mut targets: L, offset: i32) {
        while let Some(to) = take_lowest(&mut targets) {
            self.children.push(&self.boards.play(self.rules.us, to.shift(-offset), to), to);
        }
    }
}
