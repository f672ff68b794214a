//! Pawns, knights and kings, whose attacks do not depend on other pieces.

use super::setwise;
use crate::cpu::lanes::One;
use crate::types::{Bitboard, Color, Square};

static KNIGHT: [Bitboard; 64] =
    table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING: [Bitboard; 64] =
    table(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);
static PAWN: [[Bitboard; 64]; 2] = [table(&[(-1, 1), (1, 1)]), table(&[(-1, -1), (1, -1)])];

const fn table(leaps: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 * leaps.len() {
        let (square, (files, ranks)) = (index % 64, leaps[index / 64]);
        let (file, rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            table[square].0 |= 1 << (8 * rank + file);
        }
        index += 1;
    }
    table
}

/// The attacks of a knight on `square`.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// The attacks of a king on `square`.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// The attacks of a pawn of `color` on `square`.
#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// The attacks of all the `pawns` of `color` together.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(setwise::pawns(color, One(pawns.0)).0)
}
