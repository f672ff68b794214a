//! Pawns: weak ones, passed ones, and those in the centre.

use super::{Contrast, Defect, Flaw};
use crate::attacks::fills;
use crate::board::Position;
use crate::review::phase::GamePhase;
use crate::types::{Bitboard, Color, Role, Square};

/// The squares d4, e4, d5 and e5.
pub(super) const CENTRE: Bitboard = Bitboard(0x18_1800_0000);

/// The squares in front of `square` from the point of view of `side`.
pub(super) fn ahead(square: Square, side: Color) -> Bitboard {
    fills::pawn_fill(side, square.bitboard().forward(side), Bitboard::FULL)
}

fn is_passed(position: &Position, square: Square, side: Color) -> bool {
    let path = ahead(square, side);
    ((path | path.east() | path.west()) & position.pieces(!side, Role::Pawn)).is_empty()
}

/// The most advanced passed pawn of `side`.
fn best_passer(position: &Position, side: Color) -> Option<Square> {
    let passed =
        position.pieces(side, Role::Pawn).into_iter().filter(|&it| is_passed(position, it, side));
    passed.max_by_key(|it| it.relative_to(side).rank())
}

pub(super) fn passed_pawn(it: &Contrast) -> Option<Flaw> {
    let (owner, start) = (!it.side, it.start());
    let rank = |square: Square| square.relative_to(owner).rank();
    let best_rank = |now: &Position| best_passer(now, owner).map_or(0, rank);
    let to_beat = best_rank(start).max(best_rank(it.good.end()));
    // With many pieces on the board, a passed pawn matters only once it has crossed the middle.
    let least = if GamePhase::of(it.bad.end()) == GamePhase::Endgame { 3 } else { 4 };
    let promotes = |course: &super::Course| {
        let mut moves = course.moves.iter().zip(&course.positions);
        moves.any(|(mv, now)| mv.is_promotion() && now.side_to_move() == owner)
    };
    let is_further = promotes(it.bad) || best_rank(it.bad.end()) >= least.max(to_beat + 1);
    if promotes(it.good) || !is_further {
        return None;
    }
    it.soon(super::SOON, |now| {
        let square = best_passer(now, owner).filter(|&square| rank(square) > best_rank(start))?;
        let on_file = start.pieces(owner, Role::Pawn) & Bitboard::file(square.file());
        let is_new = !on_file.into_iter().any(|it| is_passed(start, it, owner));
        Some(Defect::PassedPawn { square, is_new })
    })
}

pub(super) fn weakness(it: &Contrast) -> Option<Flaw> {
    let side = it.side;
    let doubled = |pawns: Bitboard, square: Square| (pawns & ahead(square, !side)).any();
    let isolated = |pawns: Bitboard, square: Square| {
        let file = Bitboard::file(square.file());
        (pawns & (file.east() | file.west())).is_empty()
    };
    let find = |is_weak: &dyn Fn(Bitboard, Square) -> bool, defect: fn(Square) -> Defect| {
        let weak = |now: &Position| -> Bitboard {
            let pawns = now.pieces(side, Role::Pawn);
            pawns
                .into_iter()
                .filter(|&it| is_weak(pawns, it) && !is_passed(now, it, side))
                .collect()
        };
        let old = weak(it.start());
        let flaw = it.lasting(|now| {
            let new = (weak(now) & !old)
                .into_iter()
                .min_by_key(|it| (2 * it.file()).abs_diff(7))
                .filter(|_| weak(now).count() > old.count());
            new.map(defect)
        });
        // A pawn that is isolated because its neighbour was simply taken is not the point.
        flaw.filter(|flaw| {
            it.bad.trade(flaw.plies, side).points() == 0
                && it.bad.positions[flaw.plies].side_to_move() != side
        })
    };
    find(&doubled, Defect::DoubledPawn).or_else(|| find(&isolated, Defect::IsolatedPawn))
}

/// The enemy's first move puts a pawn in the centre, which gives more ground there to the end of the
/// line.
pub(super) fn centre(it: &Contrast) -> Option<Flaw> {
    let ((ply, mv), owner) = (it.enemy_move(), !it.side);
    let ground = |now: &Position, side: Color| -> i32 {
        let pawns = now.pieces(side, Role::Pawn) & (Bitboard::file(3) | Bitboard::file(4));
        pawns.into_iter().map(|it| i32::from(it.relative_to(side).rank().saturating_sub(2))).sum()
    };
    let lead = |now: &Position| ground(now, owner) - ground(now, !owner);
    let is_push = it.bad.positions[ply].mover(mv).role == Role::Pawn && CENTRE.contains(mv.to());
    let stays = it.bad.follow(mv.from(), 0..it.bad.moves.len()).is_some();
    let is_gain = lead(it.bad.end()) > lead(it.good.end()).max(lead(it.start()));
    (is_push && stays && is_gain && GamePhase::of(it.start()) != GamePhase::Endgame)
        .then(|| Flaw { defect: Defect::Centre(mv.to()), plies: ply + 1 })
}

/// The enemy's first move pushes a pawn against one on the four middle files. In the good line the
/// enemy never gets to make that push.
pub(super) fn pawn_break(it: &Contrast) -> Option<Flaw> {
    let (ply, mv) = it.enemy_move();
    let now = &it.bad.positions[ply + 1];
    let is_push = now.role_on(mv.to()) == Some(Role::Pawn) && !mv.is_capture();
    let mut targets = (now.attacks_from(mv.to()) & now.pieces(it.side, Role::Pawn)).into_iter();
    let target = targets.find(|it| (2..=5).contains(&it.file()))?;
    (is_push && !it.good.moves.contains(&mv))
        .then_some(Flaw { defect: Defect::Break { pawn: mv.to(), target }, plies: ply + 1 })
}
