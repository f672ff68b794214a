//! Ranks, files and diagonals on an empty board.

use super::indexing::{DIAGONAL, SLOTS, STRAIGHT, walk_rays};
use crate::types::{Bitboard, Square};

type PairTable = [[Bitboard; 64]; 64];

static REACH: [Bitboard; 128] = {
    let mut reach = [Bitboard::EMPTY; 128];
    let mut index = 0;
    while index < 128 {
        reach[index].0 = SLOTS[index].reach;
        index += 1;
    }
    reach
};
static BETWEEN: PairTable = pair_table(true);
static LINE: PairTable = pair_table(false);

/// Builds `BETWEEN` if `blocking`, and otherwise `LINE`. Both intersect the attacks of sliders on
/// the two squares. If the sliders block each other, that gives the squares between them. On an
/// empty board it gives the rest of their line.
const fn pair_table(blocking: bool) -> PairTable {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (a, b) = (pair / 64, pair % 64);
        let diagonal = REACH[a].0 >> b & 1 != 0;
        if diagonal || REACH[64 + a].0 >> b & 1 != 0 {
            let directions = if diagonal { DIAGONAL } else { STRAIGHT };
            let ends = 1 << a | 1 << b;
            let (occupied, extra) = if blocking { (ends, 0) } else { (0, ends) };
            let shared = walk_rays(a, directions, occupied) & walk_rays(b, directions, occupied);
            table[a][b].0 = shared | extra;
        }
        pair += 1;
    }
    table
}

/// The attacks of a bishop on an empty board.
#[inline(always)]
pub fn bishop_reach(square: Square) -> Bitboard {
    REACH[square.index()]
}

/// The attacks of a rook on an empty board.
#[inline(always)]
pub fn rook_reach(square: Square) -> Bitboard {
    REACH[64 + square.index()]
}

/// The squares strictly between `a` and `b`; none unless they share a line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The whole line through `a` and `b`, from edge to edge; empty if there is none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    LINE[a.index()][b.index()]
}
