//! The squares that the opponent attacks, and those from which the side to move would give check.

use super::Position;
use crate::attacks::{self, Sliders, fills};
use crate::types::{Bitboard, Move, Role, Square};

/// The squares that the opponent attacks, grouped by the value of the cheapest attacker.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    by_pawn: Bitboard,
    by_minor_or_less: Bitboard,
    by_rook_or_less: Bitboard,
    /// Every attacked square. Sliders attack through the king of the side to move, so any square
    /// that is not in this set is safe for that king.
    pub all: Bitboard,
}

impl Threats {
    /// The threats against the side to move.
    #[inline(always)]
    pub fn new(position: &Position, sliders: impl Sliders) -> Self {
        let them = !position.side_to_move();
        let occupied = position.occupied() ^ position.pieces(!them, Role::King);
        let by_pawn = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let mut all = by_pawn | fills::knight_step(position.pieces(them, Role::Knight));
        for square in position.pieces(them, Role::Bishop) {
            all |= sliders.bishop(square, occupied);
        }
        let by_minor_or_less = all;
        for square in position.pieces(them, Role::Rook) {
            all |= sliders.rook(square, occupied);
        }
        let by_rook_or_less = all;
        for square in position.pieces(them, Role::Queen) {
            all |= sliders.queen(square, occupied);
        }
        all |= attacks::king(position.king(them));
        Self { by_pawn, by_minor_or_less, by_rook_or_less, all }
    }

    /// For each role, the squares on which a cheaper piece attacks it.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        let none = Bitboard::EMPTY;
        [none, self.by_pawn, self.by_pawn, self.by_minor_or_less, self.by_rook_or_less, none]
    }

    /// The pieces of the side to move that a cheaper piece attacks.
    #[inline(always)]
    pub fn outranked(&self, position: &Position) -> Bitboard {
        let minors = position.role(Role::Knight) | position.role(Role::Bishop);
        let attacked = (minors & self.by_pawn)
            | (position.role(Role::Rook) & self.by_minor_or_less)
            | (position.role(Role::Queen) & self.by_rook_or_less);
        attacked & position.side(position.side_to_move())
    }
}

/// The squares from which the pieces of the side to move would give check.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckSquares {
    /// For each role, the squares from which it gives a direct check. They are the squares that
    /// such a piece would attack if it stood on the enemy king's square.
    by_role: [Bitboard; 6],
    /// The pieces that can give a discovered check: each is the only piece between the enemy king
    /// and a slider of its own side.
    discoverers: Bitboard,
}

impl CheckSquares {
    /// The squares for the side to move.
    #[inline(always)]
    pub fn new(position: &Position, sliders: impl Sliders) -> Self {
        let them = !position.side_to_move();
        let (king, occupied, ours) =
            (position.king(them), position.occupied(), position.side(!them));
        let (bishop, rook) = (sliders.bishop(king, occupied), sliders.rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));

        let behind = (sliders.bishop(king, occupied ^ (bishop & ours))
            & position.diagonal_sliders())
            | (sliders.rook(king, occupied ^ (rook & ours)) & position.straight_sliders());
        let mut discoverers = Bitboard::EMPTY;
        for slider in behind & ours {
            discoverers |= attacks::between(king, slider) & ours;
        }
        Self { by_role: [pawn, knight, bishop, rook, bishop | rook, Bitboard::EMPTY], discoverers }
    }

    /// The squares to which the `role` on `from` would move with check, direct or discovered.
    #[inline(always)]
    pub fn of(&self, position: &Position, role: Role, from: Square) -> Bitboard {
        let direct = self.by_role[role.index()];
        if self.discoverers.contains(from) {
            direct | !attacks::line(position.king(!position.side_to_move()), from)
        } else {
            direct
        }
    }

    /// Whether `mv` gives check. The answer may be wrong for castling, promotions and en passant.
    #[inline(always)]
    pub fn is_check(&self, position: &Position, mv: Move) -> bool {
        self.of(position, position.mover(mv).role, mv.from()).contains(mv.to())
    }
}
