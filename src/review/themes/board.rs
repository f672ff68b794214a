//! The questions about attack and defence that the themes ask of a position.

use crate::attacks::{self, Magic, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Role, Square};

/// A piece as a sentence names it: the knight on f6.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Placed {
    /// The kind of piece.
    pub role: Role,
    /// Where it stands.
    pub square: Square,
}

impl Placed {
    /// The piece on `square`.
    pub(super) fn on(position: &Position, square: Square) -> Option<Self> {
        Some(Self { role: position.role_on(square)?, square })
    }

    /// The pieces on `squares`, the most valuable first.
    pub(super) fn all(position: &Position, squares: Bitboard) -> Vec<Self> {
        let mut all: Vec<Self> =
            squares.into_iter().filter_map(|it| Self::on(position, it)).collect();
        all.sort_by_key(|it| std::cmp::Reverse(it.role));
        all
    }

    /// The value in pawns. A king is worth more than anything.
    pub(super) fn worth(self) -> u32 {
        if self.role == Role::King { u32::MAX } else { self.role.points() }
    }

    pub(super) fn is_slider(self) -> bool {
        matches!(self.role, Role::Bishop | Role::Rook | Role::Queen)
    }
}

/// Whether the piece on `square` has a defender, counting one that stands behind an attacker.
pub(super) fn is_defended(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_on(square) else { return false };
    let sliders = position.diagonal_sliders() | position.straight_sliders();
    let occupied = position.occupied() & !(position.attackers_of(square, !piece.color) & sliders);
    (position.attackers(square, occupied, Magic) & position.side(piece.color)).any()
}

/// Whether the piece on `square` is attacked, and is either undefended or attacked by a cheaper one.
pub(super) fn is_en_prise(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_on(square) else { return false };
    let enemies = Placed::all(position, position.attackers_of(square, !piece.color));
    enemies.iter().any(|it| it.worth() < piece.role.points() || !is_defended(position, square))
}

/// The enemy piece that the slider on `slider` would attack if the piece on `front` were gone.
pub(super) fn behind(position: &Position, slider: Square, front: Square) -> Option<Placed> {
    let piece = position.piece_on(slider)?;
    let reach = Magic.piece(piece, slider, position.occupied() & !front.bitboard());
    let mut seen = (reach & position.side(!piece.color)).into_iter();
    Placed::on(position, seen.find(|&it| attacks::between(slider, it).contains(front))?)
}
