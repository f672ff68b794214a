//! Static exchange evaluation (SEE): what a series of captures on one square wins or loses.

use super::Position;
use crate::attacks::{self, Sliders};
use crate::types::{Move, Role};

/// What a piece is worth in an exchange, in hundredths of a pawn.
#[inline(always)]
pub const fn see_value(role: Role) -> i32 {
    [100, 325, 325, 500, 975, 0][role.index()]
}

#[doc(hidden)]
impl Position {
    /// The material that `mv` gains before any recapture.
    #[inline(always)]
    pub fn immediate_gain(&self, mv: Move) -> i32 {
        let promotion = mv.promotion().map_or(0, |role| see_value(role) - see_value(Role::Pawn));
        self.victim(mv).map_or(0, see_value) + promotion
    }

    /// Whether `mv` gains at least `threshold`, if both sides recapture with their cheapest piece
    /// for as long as it pays. Pinned pieces of the side to move stay on their pin line. Pins of
    /// the opponent's pieces are ignored.
    #[inline(always)]
    pub fn see_ge(&self, mv: Move, threshold: i32, sliders: impl Sliders) -> bool {
        // The margin by which the side that captured last still meets its target, even if its
        // capturing piece is taken in turn.
        let mut surplus = self.immediate_gain(mv) - threshold;
        if surplus < 0 {
            return false;
        }
        surplus -= see_value(mv.promotion().unwrap_or(self.mover(mv).role));
        if surplus >= 0 {
            return true;
        }

        let (us, target) = (self.side_to_move, mv.to());
        let mut occupied = (self.occupied() ^ mv.from()) & !mv.victim_square().bitboard();
        let free = !self.pinned | attacks::line(self.king(us), target);
        let mut attackers = self.attackers(target, occupied, sliders);
        let mut turn = !us;
        loop {
            attackers &= occupied;
            let own = attackers & self.side(turn) & free;
            if own.is_empty() {
                return turn != us;
            }
            let mut role = Role::King;
            for cheaper in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
                if (own & self.role(cheaper)).any() {
                    role = cheaper;
                }
            }
            if role == Role::King {
                let is_defended = (attackers & self.side(!turn)).any();
                return (turn == us) != is_defended;
            }
            surplus = -surplus - 1 - see_value(role);
            if surplus >= 0 {
                return turn == us;
            }
            occupied ^= (own & self.role(role)).single();
            attackers |= sliders.bishop(target, occupied) & self.diagonal_sliders();
            attackers |= sliders.rook(target, occupied) & self.straight_sliders();
            turn = !turn;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::attacks::Magic;
    use crate::board::{Position, Variant, see_value};
    use crate::testing::{positions, seeded};
    use crate::types::{Bitboard, Color, Role, Square};
    use proptest::prelude::*;

    /// The reference SEE: what `turn` gains by capturing the piece worth `prize` on `target`, by
    /// minimax over each side's cheapest capture. It treats pins as `see_ge` does.
    fn swap(
        position: &Position,
        target: Square,
        occupied: Bitboard,
        turn: Color,
        prize: i32,
    ) -> i32 {
        let attackers = position.attackers(target, occupied, Magic) & occupied;
        let pin = crate::attacks::line(position.king(position.side_to_move()), target);
        let own = attackers & position.side(turn) & (!position.pinned() | pin);
        let first = |role| Some((role, (own & position.role(role)).first()?));
        match Role::ALL.into_iter().find_map(first) {
            Some((Role::King, _)) if (attackers & position.side(!turn)).any() => 0,
            Some((Role::King, _)) => prize,
            Some((role, from)) => {
                (prize - swap(position, target, occupied ^ from, !turn, see_value(role))).max(0)
            }
            None => 0,
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_threshold_test_agrees_with_playing_the_captures_out(position in positions()) {
            for mv in position.legal_moves().into_iter().filter(|mv| !mv.is_castle()) {
                let prize = see_value(mv.promotion().unwrap_or(position.mover(mv).role));
                let occupied = (position.occupied() ^ mv.from()) & !mv.victim_square().bitboard();
                let loss = swap(&position, mv.to(), occupied, !position.side_to_move(), prize);
                let value = position.immediate_gain(mv) - loss;
                let reaches = [value, value + 1].map(|bar| position.see_ge(mv, bar, Magic));
                prop_assert_eq!(reaches, [true, false], "{:?} in {}", mv, position.to_fen());
            }
        }
    }

    #[test]
    fn exchanges_have_their_exact_value() {
        for (fen, mv, value) in [
            ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "e4d5", 100),
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w - -", "d2d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "d2d5", -400),
            ("3rk3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w - -", "c3d5", -325),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            let mv = position.parse_uci(mv, Variant::Standard).unwrap();
            assert!(position.see_ge(mv, value, Magic), "{fen}");
            assert!(!position.see_ge(mv, value + 1, Magic), "{fen}");
        }
    }
}
