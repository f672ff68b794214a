//! Several positions held in SIMD vectors, one in each lane, and making moves on them.

use crate::attacks::setwise::{self, Direction, FILE, RISING};
use crate::board::Position;
use crate::cpu::lanes::Lanes;
use crate::types::{Bitboard, Color, Role, Square};

/// One position in each SIMD lane. The side to move is the same in all lanes, and is not stored:
/// the caller passes it in.
///
/// A lane may be all zero. It then has no moves.
#[derive(Clone, Copy)]
pub(super) struct Boards<L> {
    pub(super) sides: [L; 2],
    pub(super) pawns: L,
    pub(super) knights: L,
    /// Bishops and queens.
    pub(super) diagonal: L,
    /// Rooks and queens.
    pub(super) straight: L,
    /// The rooks that may castle, and the en passant square if an enemy pawn attacks it.
    pub(super) rights: L,
}

/// The number of bitboards in a position.
pub(super) const FIELDS: usize = 7;

impl<L: Lanes> Boards<L> {
    /// Copies `position` into every lane. If its side to move is not `mover`, the board is flipped
    /// and the colours are swapped.
    #[inline(always)]
    pub(super) fn splat(lanes: L, position: &Position, mover: Color) -> Self {
        let is_flipped = position.side_to_move() != mover;
        let white = if is_flipped { Color::Black } else { Color::White };
        let passed = position.en_passant().map_or(Bitboard::EMPTY, Square::bitboard);
        let sets = [
            position.side(white),
            position.side(!white),
            position.role(Role::Pawn),
            position.role(Role::Knight),
            position.diagonal_sliders(),
            position.straight_sliders(),
            position.castling_rooks() | passed,
        ];
        let mut fields = [lanes; FIELDS];
        for (field, set) in fields.iter_mut().zip(sets) {
            *field = lanes.splat(if is_flipped { set.flip().0 } else { set.0 });
        }
        Self::from_fields(fields)
    }

    #[inline(always)]
    pub(super) fn from_fields(fields: [L; FIELDS]) -> Self {
        let [white, black, pawns, knights, diagonal, straight, rights] = fields;
        Self { sides: [white, black], pawns, knights, diagonal, straight, rights }
    }

    #[inline(always)]
    pub(super) fn fields(&self) -> [L; FIELDS] {
        let Self { sides: [white, black], pawns, knights, diagonal, straight, rights } = *self;
        [white, black, pawns, knights, diagonal, straight, rights]
    }

    #[inline(always)]
    pub(super) fn side(&self, color: Color) -> L {
        self.sides[color.index()]
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> L {
        !(self.sides[0] | self.sides[1])
    }

    #[inline(always)]
    pub(super) fn king(&self, color: Color) -> L {
        self.side(color) & !(self.pawns | self.knights | self.diagonal | self.straight)
    }

    /// The pieces of both colours that slide along `axis`.
    #[inline(always)]
    pub(super) fn sliders(&self, axis: usize) -> L {
        if axis < RISING { self.straight } else { self.diagonal }
    }

    /// The positions after `us` moves a piece, and takes whatever stands on its target.
    #[inline(always)]
    pub(super) fn play(&self, us: Color, from: L, to: L) -> Self {
        let ahead = Direction::forward(us, FILE);
        let passed = ahead.of(from & self.pawns) & ahead.reversed().of(to);
        let mut next = self.without(from | to);
        next.sides[us.index()] = next.side(us) | to;
        next.pawns = next.pawns | to.when(self.pawns & from);
        next.knights = next.knights | to.when(self.knights & from);
        next.diagonal = next.diagonal | to.when(self.diagonal & from);
        next.straight = next.straight | to.when(self.straight & from);
        next.rights = (next.rights & !from.splat(us.rank(0).0).when(self.king(us) & from))
            | (passed & setwise::pawns(!us, self.pawns & self.side(!us)));
        next
    }

    /// The positions with `squares` emptied and the en passant square cleared.
    #[inline(always)]
    pub(super) fn without(&self, squares: L) -> Self {
        Self {
            sides: [self.sides[0] & !squares, self.sides[1] & !squares],
            pawns: self.pawns & !squares,
            knights: self.knights & !squares,
            diagonal: self.diagonal & !squares,
            straight: self.straight & !squares,
            rights: self.rights.masked(Bitboard::BACK_RANKS.0) & !squares,
        }
    }

    /// The positions with the pawn on `square` turned into `role`.
    #[inline(always)]
    pub(super) fn promoted(&self, square: L, role: Role) -> Self {
        let mut next = Self { pawns: self.pawns ^ square, ..*self };
        if role == Role::Knight {
            next.knights = next.knights | square;
        }
        if matches!(role, Role::Bishop | Role::Queen) {
            next.diagonal = next.diagonal | square;
        }
        if matches!(role, Role::Rook | Role::Queen) {
            next.straight = next.straight | square;
        }
        next
    }

    /// The positions after `us` castles with `rook`, which lands on `rook_to`.
    #[inline(always)]
    pub(super) fn castled(&self, us: Color, rook: L, king_to: L, rook_to: L) -> Self {
        let mut next = self.without(self.king(us) | rook);
        next.sides[us.index()] = next.side(us) | king_to | rook_to;
        next.straight = next.straight | rook_to;
        next.rights = next.rights.masked(!us.rank(0).0);
        next
    }
}
