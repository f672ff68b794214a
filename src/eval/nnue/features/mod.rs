//! The only place that turns a board into inputs, for the engine and the trainer alike.
//!
//! There are two kinds. A *piece* input is a piece on a square, seen through a king bucket. A
//! *relation* is a threat (a kind of piece attacks or defends the piece on a square) or a pair of
//! pawns on the same or neighbouring files. `docs/network.md` gives their numbers.

mod board;
mod numbering;
mod victims;

pub use board::Board;
pub(super) use numbering::Numbering;
pub use numbering::{Feature, PAWN_PAIR_INPUTS, PIECE_INPUTS, THREAT_INPUTS, View};
pub use victims::Victims;

use super::Shape;
use crate::cpu::Simd;
use crate::types::{Bitboard, Role, Square};
use arrayvec::ArrayVec;
use numbering::FIGHTERS;
use victims::Attacks;

/// The most relations that a board can have: each of the ten kinds of attacker on all 64 squares,
/// and the 372 pairs that 48 pawns would make.
const MAX_RELATIONS: usize = FIGHTERS * 64 + 372;

/// The squares on which a pawn makes a pair with one on `square`.
#[inline(always)]
pub(super) fn pawn_neighbourhood(square: Square) -> Bitboard {
    Bitboard(Bitboard::file(0).0 * ((7 << square.file() >> 1) & 0xff))
}

/// A list of network inputs: all those of a board, or those that a move adds or removes.
#[derive(Default)]
pub struct Inputs {
    /// Rows of the piece weights.
    pub pieces: ArrayVec<Feature, 64>,
    /// Rows of the relation weights.
    pub relations: ArrayVec<Feature, MAX_RELATIONS>,
}

impl Inputs {
    /// Replaces the list with all the inputs of `board`, in White's and Black's view.
    #[inline(always)]
    pub fn set_to_all(&mut self, simd: impl Simd, shape: &Shape, board: &Board, views: [View; 2]) {
        let numbering = Numbering::new(views);
        self.set_to_pieces(board, board.occupied, numbering);
        if shape.has_relations {
            let all = Victims::new(simd, board).unlike(simd.words(), &Victims::default(), 0);
            self.add_threats(board, all, numbering);
            self.add_pawn_pairs(board, board.occupied, numbering);
        }
    }

    #[inline(always)]
    fn set_to_pieces(&mut self, board: &Board, squares: Bitboard, numbering: Numbering) {
        self.pieces.clear();
        self.relations.clear();
        for square in squares & board.occupied {
            self.pieces.push(numbering.piece(board.code_on(square), square));
        }
    }

    #[inline(always)]
    fn add_threats(&mut self, board: &Board, attacks: Attacks, numbering: Numbering) {
        attacks.for_each(
            #[inline(always)]
            |attacker, square| {
                self.relations.push(numbering.threat(attacker, board.code_on(square), square));
            },
        );
    }

    /// Adds the pairs that have a pawn on one of `squares`.
    #[inline(always)]
    fn add_pawn_pairs(&mut self, board: &Board, squares: Bitboard, numbering: Numbering) {
        let mut partners = board.pawns();
        for square in squares & partners {
            partners ^= square;
            for partner in partners & pawn_neighbourhood(square) {
                let pair = [(board.code_on(square), square), (board.code_on(partner), partner)];
                self.relations.push(numbering.pawn_pair(pair));
            }
        }
    }
}

/// How the inputs of two boards differ, in the same views.
#[derive(Default)]
pub struct Changes {
    /// The inputs that only the old board has.
    pub removed: Inputs,
    /// The inputs that only the new board has.
    pub added: Inputs,
}

impl Changes {
    /// Compares two boards, which may be any number of moves apart.
    #[inline(always)]
    pub fn find(
        &mut self,
        simd: impl Simd,
        shape: &Shape,
        boards: [(&Board, &Victims); 2],
        views: [View; 2],
    ) {
        let [(old, old_victims), (new, new_victims)] = boards;
        let (numbering, changed) = (Numbering::new(views), old.changed_squares(new).0);
        self.removed.set_to_pieces(old, Bitboard(changed), numbering);
        self.added.set_to_pieces(new, Bitboard(changed), numbering);
        if !shape.has_relations {
            return;
        }

        let ended = old_victims.unlike(simd.words(), new_victims, changed);
        let begun = new_victims.unlike(simd.words(), old_victims, changed);
        self.removed.add_threats(old, ended, numbering);
        self.added.add_threats(new, begun, numbering);
        if old.role(Role::Pawn) != new.role(Role::Pawn) {
            self.removed.add_pawn_pairs(old, Bitboard(changed), numbering);
            self.added.add_pawn_pairs(new, Bitboard(changed), numbering);
        }
    }
}
