//! Suspected fortresses: patterns that usually hold, but are not proved. They only scale down the
//! attacker's evaluation and cause no cutoff, so the search can still find a way to break them.

use crate::attacks;
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Score, Square};

/// The attacker's advantage is divided by this.
const DOUBT: i32 = 16;

#[derive(Clone, Copy)]
pub(super) enum Suspect {
    WrongBishop,
    RookAndPawnAgainstQueen,
}

impl Suspect {
    /// A quick filter: neither side has more than one piece besides its king and pawns.
    #[inline(always)]
    pub(super) fn is_possible(position: &Position) -> bool {
        !position.non_pawn_material(Color::White).several()
            && !position.non_pawn_material(Color::Black).several()
    }

    /// The suspected fortress that the opponent of `attacker` has set up, if any.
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

/// Scales `score` down if the side that it favours faces a suspected fortress.
pub(super) fn scale(position: &Position, score: Score) -> Score {
    let us = position.side_to_move();
    let attacker = if score > Score::DRAW { us } else { !us };
    Suspect::against(attacker, position).map_or(score, |_| Score::new(score.get() / DOUBT))
}

/// The wrong-bishop pattern: `attacker` has only pawns on one rook file and bishops that do not
/// control the promotion square, and the defending king is on or next to that square.
///
/// Against a lone king this proves a draw. A defender with other pieces may be forced to let a pawn
/// capture onto another file, or may be mated because they block its king.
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

/// The fortress of rook and pawn against queen: a pawn guards the rook, the king guards the pawn
/// from beside or behind it, and the rook cuts the attacking king off along its rank.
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
        // With the pawn on any other square, the queen can get behind it and drive the king out.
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
