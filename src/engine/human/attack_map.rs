//! What attacks what in a position, and which pieces can be won by a capture.

use crate::attacks::{Magic, Sliders};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Square};

/// The attacks of both sides in one position. Material is counted in pawns.
pub struct AttackMap {
    pub position: Position,
    /// By square, the attacks of the piece on it.
    reach: [Bitboard; 64],
    /// By colour and role, the squares that such pieces attack.
    by_role: [[Bitboard; 6]; 2],
    by_color: [Bitboard; 2],
    /// By square, what capturing the piece on it would win.
    stakes: [u8; 64],
    /// The pieces of both colours that can be captured with gain.
    pub en_prise: Bitboard,
}

impl AttackMap {
    pub fn new(position: Position) -> Self {
        let (none, occupied) = (Bitboard::EMPTY, position.occupied());
        let (mut reach, mut by_role, mut by_color) = ([none; 64], [[none; 6]; 2], [none; 2]);
        for color in Color::ALL {
            for role in Role::ALL {
                for square in position.pieces(color, role) {
                    let attacks = Magic.piece(role.of(color), square, occupied);
                    reach[square.index()] = attacks;
                    by_role[color.index()][role.index()] |= attacks;
                    by_color[color.index()] |= attacks;
                }
            }
        }
        let (mut stakes, mut en_prise) = ([0; 64], none);
        for color in Color::ALL {
            let men = position.side(color) & !position.role(Role::King);
            for square in men & by_color[(!color).index()] {
                let prize = position.role_on(square).map_or(0, Role::points);
                let stake = exchange(&position, square, occupied, !color, prize);
                stakes[square.index()] = stake as u8;
                if stake > 0 {
                    en_prise |= square;
                }
            }
        }
        Self { position, reach, by_role, by_color, stakes, en_prise }
    }

    /// The attacks of the piece on `square`.
    pub fn reach(&self, square: Square) -> Bitboard {
        self.reach[square.index()]
    }

    /// The squares that `color` attacks.
    pub fn attacks(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares that the pawns of `color` attack.
    pub fn pawn_attacks(&self, color: Color) -> Bitboard {
        self.by_role[color.index()][Role::Pawn.index()]
    }

    /// The pieces of `color` that attack `square`.
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.position.attackers_of(square, color)
    }

    /// The role of the cheapest piece of `color` that attacks `square`.
    pub fn cheapest_attacker(&self, color: Color, square: Square) -> Option<Role> {
        let attacks = &self.by_role[color.index()];
        Role::ALL.into_iter().find(|role| attacks[role.index()].contains(square))
    }

    /// What capturing the piece on `square` would win.
    pub fn stake(&self, square: Square) -> u8 {
        self.stakes[square.index()]
    }

    /// The most that capturing one of the pieces on `squares` would win.
    pub fn highest_stake(&self, squares: Bitboard) -> u8 {
        (self.en_prise & squares).into_iter().map(|square| self.stake(square)).max().unwrap_or(0)
    }
}

/// What `color` wins by capturing the piece worth `prize` on `target`, if each side captures with
/// its cheapest piece for as long as that pays. Unlike the search's SEE it gives the amount, and
/// works for either colour. It overlooks pins, as people often do.
fn exchange(position: &Position, target: Square, men: Bitboard, color: Color, prize: u32) -> u32 {
    let attackers = position.attackers(target, men, Magic) & men & position.side(color);
    for role in Role::ALL {
        if let Some(from) = (attackers & position.role(role)).first() {
            let risked = if role == Role::King { u32::MAX } else { role.points() };
            return prize.saturating_sub(exchange(position, target, men ^ from, !color, risked));
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stakes_are_those_of_the_exchange_for_both_colours() {
        for (fen, square, stake) in [
            ("4k3/8/8/3p4/4N3/8/8/4K3 w", "e4", 3),
            ("4k3/8/8/3p4/4N3/5P2/8/4K3 b", "e4", 2),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 b", "d5", 1),
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "d5", 0),
            ("8/8/4k3/3P4/8/8/3R4/4K3 b", "d5", 0),
        ] {
            let map = AttackMap::new(fen.parse().unwrap());
            assert_eq!(map.stake(square.parse().unwrap()), stake, "{fen}");
        }
    }
}
