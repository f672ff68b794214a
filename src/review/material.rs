//! What changes hands in a line.

use crate::attacks::Magic;
use crate::board::{Position, see_value};
use crate::types::{Color, Move, Role};
use std::cmp::Reverse;

/// The material that one side wins in a line, once like has been set against like.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Trade {
    /// What it takes, the dearest first.
    pub taken: Vec<Role>,
    /// What it gives for that.
    pub given: Vec<Role>,
    /// What its promotions add, less the opponent's, in pawns.
    pub promoted: i32,
    /// Whether it takes both knights and bishops and gives some, so that which it wins is moot.
    pub is_mixed: bool,
}

impl Trade {
    /// What `side` wins in `line`.
    pub fn of(mut position: Position, line: &[Move], side: Color) -> Self {
        let mut trade = Self::default();
        for &mv in line {
            let (spoils, sign) = match position.side_to_move() == side {
                true => (&mut trade.taken, 1),
                false => (&mut trade.given, -1),
            };
            spoils.extend(position.victim(mv));
            trade.promoted += sign * mv.promotion().map_or(0, |role| role.points() as i32 - 1);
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

    /// Whether a piece worth as much as `role` is the dearest that is won.
    pub(super) fn is_mainly(&self, role: Role) -> bool {
        self.taken.first().is_some_and(|it| it.points() == role.points())
    }

    fn cancel(&mut self, are_alike: fn(Role, Role) -> bool) {
        self.taken.retain(|&taken| {
            let given = self.given.iter().position(|&given| are_alike(taken, given));
            given.map(|index| self.given.remove(index)).is_none()
        });
    }
}

/// Whether material can be counted: there is no check, and no more than a pawn can be won at once.
pub(super) fn is_settled(position: &Position) -> bool {
    let wins = |mv: Move| mv.is_noisy() && position.see_ge(mv, see_value(Role::Pawn) + 1, Magic);
    !position.in_check() && !position.legal_moves().into_iter().any(wins)
}
