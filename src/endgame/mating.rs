//! Evaluations that lead the search through a won ending against a lone king.
//!
//! Their ranges are ordered so that progress always raises the score. Ordinary evaluations are
//! lowest, positions with a pawn that will promote come next, and those with mating material are
//! highest. Within each range, more material scores higher.

use crate::attacks::{Magic, Sliders, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role, Score, Square};

const WILL_PROMOTE: i32 = 5_000;
const WILL_MATE: i32 = 8_000;
const MATERIAL: [i32; 6] = [240, 720, 720, 1_600, 2_400, 0];

/// Whether the pieces on the board, which are all one side's, can mate a lone king by force.
pub(super) fn can_force_mate(position: &Position) -> bool {
    let (knights, bishops) = (position.role(Role::Knight), position.role(Role::Bishop));
    let (light, dark) = (bishops & Bitboard::LIGHT, bishops & !Bitboard::LIGHT);
    position.straight_sliders().any()
        || (light.any() && dark.any())
        || (bishops.any() && knights.any())
        || knights.count() >= 3
}

/// The score for `strong`, who still has to promote. It rewards a king near the pawns' path.
pub(super) fn towards_promotion(strong: Color, position: &Position) -> Score {
    let ahead = position.role(Role::Pawn).forward(strong);
    let escort = steps_to_nearest(position.king(strong), ahead);
    Score::eval(WILL_PROMOTE + material(strong, position) - 4 * escort)
}

/// The score for `strong`, who has mating material. It rewards driving the lone king towards a
/// corner, bringing the kings together, and leaving the lone king few squares.
pub(super) fn towards_mate(strong: Color, position: &Position) -> Score {
    let lone_king = position.king(!strong);
    let corners = Bitboard::BACK_RANKS & (Bitboard::file(0) | Bitboard::file(7));
    let work_left = 40 * steps_to_nearest(lone_king, corners)
        + 20 * steps(position.king(strong), lone_king)
        + 4 * room(strong, position).count() as i32;
    Score::eval(WILL_MATE + material(strong, position) - work_left)
}

/// The score for `strong`, who is known to mate in `plies`.
pub(super) fn counting_down(plies: u16, strong: Color, position: &Position) -> Score {
    Score::eval(WILL_MATE + material(strong, position) - 32 * i32::from(plies))
}

/// Where the lone king could walk if nothing else moved.
fn room(strong: Color, position: &Position) -> Bitboard {
    let men = position.side(strong);
    let mut barred = men;
    for square in men {
        barred |=
            Magic.piece(position.role_on(square).unwrap_or(Role::King).of(strong), square, men);
    }
    fills::flood(position.side(!strong), !barred, fills::king_step)
}

/// The material of `strong`, with a bonus for advanced pawns. The bonus is small enough that
/// promoting always gains more.
fn material(strong: Color, position: &Position) -> i32 {
    let men = Role::ALL.map(|role| MATERIAL[role.index()] * position.role(role).count() as i32);
    let ranks = position.role(Role::Pawn).into_iter().map(|pawn| pawn.relative_to(strong).rank());
    men.iter().sum::<i32>() + 60 * ranks.map(i32::from).sum::<i32>()
}

/// The Manhattan distance. It has finer steps than the distance in king moves, so it guides the
/// search better.
fn steps(from: Square, to: Square) -> i32 {
    i32::from(from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()))
}

fn steps_to_nearest(from: Square, targets: Bitboard) -> i32 {
    targets.into_iter().map(|to| steps(from, to)).min().unwrap_or(0)
}
