//! Recognises the fork, pin, skewer or discovered attack by which a line wins material. A tactic
//! counts only if the same side's next move captures the piece that it targets.

use crate::attacks::{self, Magic, Sliders};
use crate::board::Position;
use crate::review::material::Trade;
use crate::types::{Bitboard, Move, Role, Square};

/// A kind of tactic.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motif {
    /// One piece attacks two.
    Fork,
    /// A piece is attacked and cannot move away, because a more valuable piece stands behind it.
    Pin,
    /// A piece is attacked and moves away, and the piece behind it is captured.
    Skewer,
    /// A piece moves and uncovers an attack by another piece.
    DiscoveredAttack,
}

/// A tactic in a line.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Tactic {
    /// The kind of tactic.
    pub motif: Motif,
    /// The move that creates the tactic, in SAN.
    pub san: String,
}

/// Finds the tactic by which the side to move wins `trade`, among that side's first three moves in
/// `line`.
pub(super) fn find(mut position: Position, line: &[Move], trade: &Trade) -> Option<Tactic> {
    for (index, &[mv, reply, capture]) in line.array_windows().step_by(2).take(3).enumerate() {
        let after = position.play(mv);
        let next = after.play(reply);
        // Winning a pawn counts only on the first move, because a pawn won later is seldom the
        // point of the line.
        let is_prize = |role| trade.is_mainly(role) && (role != Role::Pawn || index == 0);
        // If the reply moved the victim to the square of the capture, `mv` cannot have targeted it
        // there.
        if next.victim(capture).is_some_and(is_prize)
            && capture.to() != reply.to()
            && !mv.is_castle()
            && !position.victim(mv).is_some_and(|role| trade.is_mainly(role))
            && let Some(motif) = motif(&position, &after, [mv, reply, capture])
        {
            return Some(Tactic { motif, san: position.to_san(mv) });
        }
        position = next;
    }
    None
}

/// Classifies `mv`, given the opponent's `reply` and the `capture` that follows. `before` and
/// `after` are the positions around `mv`.
fn motif(before: &Position, after: &Position, [mv, reply, capture]: [Move; 3]) -> Option<Motif> {
    let (prey, enemies) = (capture.to(), after.side(after.side_to_move()));
    let attacked = reach(after, mv.to(), after.occupied()) & enemies;
    let is_same_piece = capture.from() == mv.to();

    let is_uncovered = |attacker: Square, target: Square| {
        attacks::between(attacker, target).contains(mv.from())
            && reach(after, attacker, after.occupied()).contains(target)
    };
    let king = after.king(after.side_to_move());
    let uncovers_check = after.checkers().into_iter().any(|it| is_uncovered(it, king));
    if (uncovers_check && is_same_piece) || (!is_same_piece && is_uncovered(capture.from(), prey)) {
        return Some(Motif::DiscoveredAttack);
    }
    if is_same_piece && attacked.contains(prey) {
        // It is no fork if the moving piece already attacked the victim from its old square.
        let is_new = !reach(before, mv.from(), before.occupied()).contains(prey);
        let mut others = attacked.into_iter().filter(|&it| it != prey);
        if is_new && others.any(|it| is_threatened(after, mv.to(), it)) {
            return Some(Motif::Fork);
        }
    }
    if is_same_piece
        && attacked.contains(reply.from())
        && attacks::between(mv.to(), prey).contains(reply.from())
        && worth(after, reply.from()) >= worth(after, prey)
    {
        return Some(Motif::Skewer);
    }
    let ours = after.side(before.side_to_move());
    let is_pinned = ours.into_iter().any(|pinner| {
        let behind = reach(after, pinner, after.occupied() & !prey.bitboard()) & enemies;
        behind.into_iter().any(|it| {
            attacks::between(pinner, it).contains(prey)
                && worth(after, it) > worth(after, prey).max(worth(after, pinner))
        })
    });
    (attacked.contains(prey) && is_pinned).then_some(Motif::Pin)
}

/// Whether the attack from `attacker` on `target` is a real threat: the target is not a pawn, and
/// it is either undefended or worth more than the attacker.
fn is_threatened(position: &Position, attacker: Square, target: Square) -> bool {
    let defenders = position.attackers(target, position.occupied(), Magic)
        & position.side(position.side_to_move());
    position.role_on(target) != Some(Role::Pawn)
        && (worth(position, target) > worth(position, attacker) || defenders.is_empty())
}

/// The squares that the piece on `square` attacks.
fn reach(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
    position.piece_on(square).map_or(Bitboard::EMPTY, |piece| Magic.piece(piece, square, occupied))
}

fn worth(position: &Position, square: Square) -> u32 {
    position.role_on(square).map_or(0, |it| if it == Role::King { u32::MAX } else { it.points() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;

    #[test]
    fn a_motif_is_named_only_if_the_line_cashes_it() {
        for (fen, moves, expected) in [
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", Some(Motif::Fork)),
            ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nb5", None),
            ("4k3/8/2q5/8/P7/8/8/4KB2 w", "Bb5 Kd7 Bxc6+", Some(Motif::Pin)),
            ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Ke6 Rxh5", Some(Motif::Skewer)),
            ("3q3k/8/8/8/3N4/8/8/3RK3 w", "Nf5 Kh7 Rxd8", Some(Motif::DiscoveredAttack)),
            ("4k3/7r/8/8/8/8/8/1B2K3 w", "Kd2 Kd8 Bxh7", None),
        ] {
            let start = Position::from_fen(fen, Variant::Standard).unwrap();
            let mut position = start;
            let play = |san| position.parse_san(san).inspect(|&mv| position.make(mv)).unwrap();
            let line: Vec<Move> = moves.split(' ').map(play).collect();
            let trade = Trade::of(start, &line, start.side_to_move());
            assert_eq!(find(start, &line, &trade).map(|it| it.motif), expected, "{moves}");
        }
    }
}
