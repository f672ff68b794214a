//! Fills: the squares that a whole set of pieces reaches, in one step or in any number of steps.

use super::setwise;
use crate::cpu::lanes::One;
use crate::types::{Bitboard, Color};

/// The squares one step along a rank or file from any of `squares`.
#[inline(always)]
pub fn straight_step(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west() | up_or_down(squares)
}

/// The squares one step along a diagonal from any of `squares`.
#[inline(always)]
pub fn diagonal_step(squares: Bitboard) -> Bitboard {
    up_or_down(squares.east() | squares.west())
}

/// The attacks of kings on all of `squares`.
#[inline(always)]
pub fn king_step(squares: Bitboard) -> Bitboard {
    Bitboard(setwise::kings(One(squares.0)).0)
}

/// The attacks of knights on all of `squares`.
#[inline(always)]
pub fn knight_step(squares: Bitboard) -> Bitboard {
    Bitboard(setwise::knights(One(squares.0)).0)
}

#[inline(always)]
fn up_or_down(squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 << 8 | squares.0 >> 8)
}

/// A flood fill: `start`, and every square that repeated `step`s reach without leaving `open`.
#[inline]
pub fn flood(start: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let (mut reached, mut front) = (start, start);
    while front.any() {
        front = step(front) & open & !reached;
        reached |= front;
    }
    reached
}

/// The `pawns` of `color`, and every square that they can be pushed to without leaving `open`.
#[inline]
pub fn pawn_fill(color: Color, pawns: Bitboard, open: Bitboard) -> Bitboard {
    flood(pawns, open, |front| front.forward(color))
}

/// The squares from which a knight attacks two or more of `targets`.
pub fn knight_forks(targets: Bitboard) -> Bitboard {
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for attackers in targets.into_iter().map(super::knight) {
        twice |= once & attackers;
        once |= attackers;
    }
    twice
}
