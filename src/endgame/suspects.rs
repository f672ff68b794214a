//! Fortresses that usually hold. They shrink the attacker's score and cut nothing off, so the
//! search still sees a way to break them.

use crate::attacks;
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Score, Square};

/// The advantage is divided by this.
const DOUBT: i32 = 16;

#[derive(Clone, Copy)]
pub(super) enum Suspect {
    WrongBishop,
    RookAndPawnAgainstQueen,
}

impl Suspect {
    /// In each of them the attacker has one piece, and the defender at most one.
    #[inline(always)]
    pub(super) fn is_possible(position: &Position) -> bool {
        !position.non_pawn_material(Color::White).several()
            && !position.non_pawn_material(Color::Black).several()
    }

    /// The fortress that stands against `attacker`.
    pub(super) fn against(attacker: Color, position: &Position) -> Option<Self> {
        if !Self::is_possible(position) {
            None
        } else if position.non_pawn_material(attacker).any() && is_wrong_corner(attacker, position)
        {
            Some(Self::WrongBishop)
        } else {
            rook_holds_queen(attacker, position).then_some(Self::RookAndPawnAgainstQueen)
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::WrongBishop => "wrong bishop",
            Self::RookAndPawnAgainstQueen => "rook and pawn against queen",
        }
    }
}

/// `score`, shrunk if the side that it favours faces a fortress.
pub(super) fn scale(position: &Position, score: Score) -> Score {
    let us = position.side_to_move();
    let attacker = if score > Score::DRAW { us } else { !us };
    Suspect::against(attacker, position).map_or(score, |_| Score::new(score.get() / DOUBT))
}

/// Whether `attacker` has only pawns on one rook file and bishops that miss its corner, and the
/// other king has reached that corner. Against a lone king this proves a draw. A defender with men
/// of its own may have to let a pawn change files, or be mated among them.
pub(super) fn is_wrong_corner(attacker: Color, position: &Position) -> bool {
    let pawns = position.pieces(attacker, Role::Pawn);
    let Some(file) = pawns.first().map(Square::file) else { return false };
    let corner = Square::new(file, 7).relative_to(attacker);
    let wrong = if Bitboard::LIGHT.contains(corner) { !Bitboard::LIGHT } else { Bitboard::LIGHT };
    matches!(file, 0 | 7)
        && (pawns & !Bitboard::file(file)).is_empty()
        && (position.non_pawn_material(attacker) & !(position.role(Role::Bishop) & wrong))
            .is_empty()
        && position.king(!attacker).distance(corner) <= 1
}

/// A pawn guards the rook, the king guards the pawn from behind, and the rook's rank keeps the
/// attacking king out.
fn rook_holds_queen(attacker: Color, position: &Position) -> bool {
    let defender = !attacker;
    let (queen, rook) =
        (position.non_pawn_material(attacker), position.pieces(defender, Role::Rook));
    if (queen & position.role(Role::Queen)).is_empty()
        || rook.is_empty()
        || position.pieces(attacker, Role::Pawn).any()
    {
        return false;
    }
    let rank = |square: Square| square.relative_to(defender).rank();
    let (rook, king) = (rook.single(), position.king(defender));
    let holds = |pawn: Square| {
        // Elsewhere the queen has room to get behind the pawn and drive the king out.
        let is_known_to_hold = match pawn.file().min(7 - pawn.file()) {
            0 => rank(pawn) == 2,
            1 => true,
            _ => rank(pawn) == 1,
        };
        is_known_to_hold && king.distance(pawn) == 1 && rank(king) <= rank(pawn)
    };
    let guards = attacks::pawn(attacker, rook) & position.pieces(defender, Role::Pawn);
    rank(position.king(attacker)) > rank(rook) && guards.into_iter().any(holds)
}
