//! Near mates. The evaluation cannot see one, so the rules that trust it ask here first.

use super::node::Node;
use crate::attacks::{self, Backend};
use crate::board::{CheckSquares, Position};
use crate::movegen::{Selection, Sink, generate};
use crate::search::params;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};

/// Whether the mover's king has lost its last free square, or is threatened with mate. Near the
/// leaves the second test would cost more than it finds, above all in a level game.
#[inline(always)]
pub fn is_king_in_danger(backend: impl Backend, node: &Node) -> bool {
    let position = node.position;
    let us = position.side_to_move();
    let flights = attacks::king(position.king(us)) & !position.side(us);
    let min_depth = if node.lopsidedness() > 0 {
        params::mate_threat_lopsided_min_depth()
    } else {
        params::mate_threat_min_depth()
    };
    (flights.any() && (flights & !node.threats.all).is_empty())
        || (node.depth >= min_depth && is_threatened_with_mate(backend, position))
}

/// Whether the mover, who must not be in check, would be mated after a pass.
#[inline(always)]
pub fn is_threatened_with_mate(backend: impl Backend, position: &Position) -> bool {
    debug_assert!(!position.in_check());
    let mut passed = *position;
    passed.make_null();
    can_mate(backend, &passed)
}

/// Whether the mover has a mate in one. Discovered checks and promotions are not looked at.
#[inline(always)]
pub fn can_mate(backend: impl Backend, position: &Position) -> bool {
    backend.enter(
        #[inline(always)]
        || {
            let checks = CheckSquares::new(position, backend);
            let mut finder = MateFinder { position, checks, has_found: false };
            generate(position, Selection::All, backend, &mut finder);
            finder.has_found
        },
    )
}

/// Unlike `EachMove`, it drops the targets that give no check before it loops over them.
struct MateFinder<'a> {
    position: &'a Position,
    checks: CheckSquares,
    has_found: bool,
}

impl MateFinder<'_> {
    #[inline(never)]
    fn try_move(&mut self, mv: Move) {
        self.has_found = self.has_found || self.position.after(mv).is_checkmate();
    }
}

impl Sink for MateFinder<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        let role = self.position.role_on(from).unwrap_or(Role::King);
        for to in targets & self.checks.of(role) {
            self.try_move(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets & self.checks.of(Role::Pawn) {
            self.try_move(Move::new(to.offset(-step), to, kind));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attacks::Magic;
    use crate::board::Variant;
    use crate::cpu::Scalar;

    #[test]
    fn a_mate_is_told_from_a_check() {
        for (fen, mates) in [
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", true),
            ("6k1/5pp1/7p/8/8/8/8/R3K3 w - -", false),
            ("6rk/6pp/8/6N1/8/8/8/4K3 w - -", true),
            ("6bk/7p/5KP1/8/8/8/8/8 w - -", true),
            ("4r1k1/5ppp/8/8/8/8/R7/7K w - -", false),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            assert_eq!(can_mate((Scalar, Magic), &position), mates, "{fen}");
        }
    }
}
