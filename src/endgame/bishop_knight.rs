//! The distance to mate with bishop and knight against a lone king.
//!
//! With a heuristic evaluation, a short search fails to mate within the fifty-move rule. So the
//! ending is solved by retrograde analysis.

use super::retrograde::{Distances, Placement};
use crate::attacks::{self, Magic, Sliders, fills};
use crate::board::Position;
use crate::types::{Bitboard, Color, Role};
use once_cell::sync::Lazy;

/// The moves to mate for each [`Placement`] of king, bishop and knight.
static DISTANCES: Lazy<Vec<Distances>> = Lazy::new(solve);

pub(super) fn warm_up() {
    Lazy::force(&DISTANCES);
}

/// The plies until `strong` mates, or `None` in a draw. The fifty-move rule is ignored.
pub(super) fn plies_to_mate(strong: Color, position: &Position) -> Option<u16> {
    let (men, lone_king) = Placement {
        king: position.king(strong),
        pieces: [Role::Bishop, Role::Knight].map(|role| position.role(role).single()),
    }
    .turned(position.side(!strong));
    let distances = &DISTANCES[men.index()];
    if position.side_to_move() == strong {
        return distances.plies(lone_king.single());
    }
    let steps = fills::king_step(lone_king) & unattacked(men);
    if steps.is_empty() {
        return position.in_check().then_some(0);
    }
    steps.into_iter().try_fold(0, |longest, step| Some(longest.max(distances.plies(step)? + 1)))
}

/// The squares to which the lone king may move, including those of unguarded pieces.
fn unattacked(men: Placement) -> Bitboard {
    let [bishop, knight] = men.pieces;
    let bishop_attacks = Magic.bishop(bishop, men.occupied());
    !(attacks::king(men.king) | men.king | bishop_attacks | attacks::knight(knight))
}

/// The legal squares of the lone king from which it has no move to any of `refuges`.
fn cut_off_from(men: Placement, refuges: Bitboard) -> Bitboard {
    !(men.occupied() | attacks::king(men.king) | fills::king_step(refuges))
}

/// The retrograde step: adds the lone king's `squares` to the entry in `earlier` of each placement
/// from which one move of the strong side leads to `men`. That includes bishop moves through the
/// lone king. The caller discards those, because the king would have been in check before the move.
fn take_back_moves(men: Placement, squares: Bitboard, earlier: &mut [Bitboard]) {
    let ([bishop, knight], empty) = (men.pieces, !men.occupied());
    men.take_back_king_moves(squares, earlier);
    for from in Magic.bishop(bishop, men.occupied()) & empty {
        earlier[men.with([from, knight]).index()] |= squares;
    }
    for from in attacks::knight(knight) & empty {
        earlier[men.with([bishop, from]).index()] |= squares;
    }
}

fn solve() -> Vec<Distances> {
    let mut distances = vec![Distances::default(); Placement::COUNT];
    // For each placement, the legal squares of the lone king that are not yet known to be lost.
    let mut refuges = vec![Bitboard::EMPTY; Placement::COUNT];
    // For each placement, the squares that this round finds to be lost, and those for the next
    // round.
    let [mut losses, mut next_losses] = [refuges.clone(), refuges.clone()];

    for men in Placement::all() {
        let unattacked = unattacked(men);
        refuges[men.index()] = unattacked;
        let mates = cut_off_from(men, unattacked) & !unattacked;
        if mates.any() {
            take_back_moves(men, mates, &mut losses);
        }
    }
    let mut moves = 0;
    while losses.iter().any(|squares| squares.any()) {
        moves += 1;
        for (index, (losses, refuges)) in losses.iter_mut().zip(&mut refuges).enumerate() {
            let men = Placement::from_index(index);
            let new = std::mem::take(losses) & *refuges & !men.occupied();
            if new.any() {
                distances[index].record(new, moves);
                *refuges ^= new;
                let trapped = cut_off_from(men, *refuges) & fills::king_step(new);
                if trapped.any() {
                    take_back_moves(men, trapped, &mut next_losses);
                }
            }
        }
        std::mem::swap(&mut losses, &mut next_losses);
    }
    distances
}
