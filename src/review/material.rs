//! Counts the material that is won and lost in a line.

use crate::attacks::Magic;
use crate::board::{Position, see_value};
use crate::types::{Color, Move, Role};
use std::cmp::Reverse;

/// The material that one side wins in a line, after captures of equal value have cancelled out.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Trade {
    /// The pieces that the side captures, the most valuable first.
    pub taken: Vec<Role>,
    /// The pieces that the side loses in return.
    pub given: Vec<Role>,
    /// The value that the side's promotions add, minus that of the opponent's promotions, in pawns.
    pub promoted: i32,
    /// Whether the side captures both a knight and a bishop and also loses a minor piece. The
    /// sentence then says "a piece", because either one could be called the gain.
    pub is_mixed: bool,
}

impl Trade {
    /// The material that `side` wins in `line`, which starts from `position`.
    pub fn of(mut position: Position, line: &[Move], side: Color) -> Self {
        let mut trade = Self::default();
        for (ply, &mv) in line.iter().enumerate() {
            let (spoils, sign) = match position.side_to_move() == side {
                true => (&mut trade.taken, 1),
                false => (&mut trade.given, -1),
            };
            // A promoted piece that is taken at once was never more than a pawn.
            let is_short_lived = |ply: usize| {
                line[ply].is_promotion()
                    && line.get(ply + 1).is_some_and(|it| it.to() == line[ply].to())
            };
            let takes_promoted = ply > 0 && is_short_lived(ply - 1);
            spoils.extend(
                position.victim(mv).map(|role| if takes_promoted { Role::Pawn } else { role }),
            );
            let promotion = mv.promotion().filter(|_| !is_short_lived(ply));
            trade.promoted += sign * promotion.map_or(0, |role| role.points() as i32 - 1);
            position.make(mv);
        }
        let minors = [Role::Knight, Role::Bishop];
        trade.is_mixed = minors.iter().all(|it| trade.taken.contains(it))
            && minors.iter().any(|it| trade.given.contains(it));
        trade.cancel(|one, other| one == other);
        trade.cancel(|one, other| one.points() == other.points());
        trade.taken.sort_by_key(|&role| Reverse(role));
        trade.given.sort_by_key(|&role| Reverse(role));
        trade
    }

    /// The gain in pawns, with 3 for a knight or bishop, 5 for a rook and 9 for a queen.
    pub fn points(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().map(|role| role.points() as i32).sum::<i32>();
        sum(&self.taken) - sum(&self.given) + self.promoted
    }

    fn cancel(&mut self, are_alike: fn(Role, Role) -> bool) {
        self.taken.retain(|&taken| {
            let given = self.given.iter().position(|&given| are_alike(taken, given));
            given.map(|index| self.given.remove(index)).is_none()
        });
    }
}

/// Whether the position is quiet enough to count material: the side to move is not in check, and
/// has no winning capture.
pub(super) fn is_settled(position: &Position) -> bool {
    !position.in_check() && winning_captures(position).next().is_none()
}

/// The captures and promotions that win more than a pawn by static exchange evaluation.
pub(super) fn winning_captures(position: &Position) -> impl Iterator<Item = Move> + use<> {
    let position = *position;
    let wins =
        move |mv: &Move| mv.is_noisy() && position.see_ge(*mv, see_value(Role::Pawn) + 1, Magic);
    position.legal_moves().into_iter().filter(wins)
}

/// Whether `mv` puts a piece where the opponent can win more than a pawn by taking it.
pub(super) fn is_sacrifice(position: &Position, mv: Move) -> bool {
    let after = position.play(mv);
    let least = position.immediate_gain(mv) + see_value(Role::Pawn) + 1;
    let takes = |reply: Move| reply.is_capture() && reply.to() == mv.to();
    !mv.is_castle()
        && after.legal_moves().into_iter().any(|it| takes(it) && after.see_ge(it, least, Magic))
}
