//! The king: its safety while the enemy has a queen, and its activity in an ending.

use super::{Contrast, Defect, Flaw, castles};
use crate::attacks;
use crate::board::Position;
use crate::review::phase::GamePhase;
use crate::review::themes::board::Placed;
use crate::review::themes::course::Course;
use crate::types::{Bitboard, Color, Role};

fn faces_queen(position: &Position, side: Color) -> bool {
    position.pieces(!side, Role::Queen).any() && GamePhase::of(position) != GamePhase::Endgame
}

pub(super) fn can_castle(position: &Position, side: Color) -> bool {
    (position.castling_rooks() & position.side(side)).any()
}

pub(super) fn lost_castling(it: &Contrast) -> Option<Flaw> {
    let side = it.side;
    let is_kept = castles(it.good, side) || can_castle(it.good.end(), side);
    if !is_kept || castles(it.bad, side) || !faces_queen(it.bad.end(), side) {
        return None;
    }
    it.soon(4, |now| (!can_castle(now, side)).then(|| Defect::LostCastling(now.king(side))))
}

pub(super) fn uncastled(it: &Contrast) -> Option<Flaw> {
    let (side, end) = (it.side, it.bad.end());
    let stays = !castles(it.bad, side) && (2..=5).contains(&end.king(side).file());
    (it.is_mover() && it.good.moves[0].is_castle() && stays && faces_queen(end, side))
        .then(|| Flaw { defect: Defect::Uncastled(it.bad.positions[1].king(side)), plies: 1 })
}

/// The pawn cover of a king: two points for a pawn next to it, and one for a pawn a rank further.
pub(super) fn cover(position: &Position, side: Color) -> u32 {
    let king = position.king(side).bitboard();
    let near = (king | king.east() | king.west()).forward(side);
    let pawns = position.pieces(side, Role::Pawn);
    2 * (pawns & near).count() + (pawns & near.forward(side)).count()
}

pub(super) fn open_king(it: &Contrast) -> Option<Flaw> {
    let (side, king) = (it.side, it.start().king(it.side));
    let is_on_wing = !(3..=4).contains(&king.file()) && king.relative_to(side).rank() <= 1;
    if !is_on_wing || !faces_queen(it.bad.end(), side) {
        return None;
    }
    let home = attacks::king(king) | king.bitboard();
    let pawns = |now: &Position| now.pieces(side, Role::Pawn) & (home | home.forward(side));
    it.lasting(|now| {
        let is_open = cover(now, side) + 2 <= cover(it.start(), side)
            && pawns(now).count() < pawns(it.start()).count();
        is_open.then(|| Defect::OpenKing(now.king(side)))
    })
}

/// The enemy pieces, other than pawns and the king, that attack a square next to the king of `side`.
pub(super) fn besiegers(position: &Position, side: Color) -> Bitboard {
    let zone = attacks::king(position.king(side));
    let pieces = position.non_pawn_material(!side);
    pieces.into_iter().filter(|&it| (position.attacks_from(it) & zone).any()).collect()
}

/// More enemy pieces bear down on the king than ever do in the good line, and they stay for a while.
pub(super) fn attack(it: &Contrast) -> Option<Flaw> {
    let side = it.side;
    let count = |now: &Position| besiegers(now, side).count();
    let least = 1 + it.good.positions.iter().map(count).max()?.max(1);
    let flaw = it.soon(super::SOON, |now| {
        let attackers = Placed::all(now, besiegers(now, side));
        (count(now) >= least).then(|| Defect::KingAttack { king: now.king(side), attackers })
    })?;
    let mut next = it.bad.positions[flaw.plies..].iter().take(3);
    next.all(|now| count(now) >= least && now.pieces(!side, Role::Queen).any()).then_some(flaw)
}

pub(super) fn chase(it: &Contrast) -> Option<Flaw> {
    let checks = |course: &Course| {
        let later = course.positions[1..].iter();
        later.filter(|now| now.in_check() && now.side_to_move() == it.side).count()
    };
    let (ply, _) = it.enemy_move();
    let first = &it.bad.positions[ply + 1];
    let is_chase = first.in_check()
        && it.bad.positions.get(ply + 3).is_some_and(Position::in_check)
        && checks(it.bad) >= checks(it.good) + 2;
    (is_chase && it.bad.end().pieces(!it.side, Role::Queen).any())
        .then(|| Flaw { defect: Defect::KingChase(first.king(it.side)), plies: ply + 1 })
}

/// How far the king of `side` is from the centre and from the nearest enemy pawn, in king's moves.
fn remoteness(position: &Position, side: Color) -> u8 {
    let king = position.king(side);
    let distance = |squares: Bitboard| squares.into_iter().map(|it| king.distance(it)).min();
    let targets = [super::pawns::CENTRE, position.pieces(!side, Role::Pawn)];
    targets.into_iter().filter_map(distance).sum()
}

pub(super) fn activity(it: &Contrast) -> Option<Flaw> {
    let (side, start) = (it.side, it.start());
    if !it.is_mover() || GamePhase::of(start) != GamePhase::Endgame || start.role(Role::Queen).any()
    {
        return None;
    }
    let lag = |bad: &Position, good: &Position, side| {
        i32::from(remoteness(bad, side)) - i32::from(remoteness(good, side))
    };
    let differs = |plies: usize, side, sign: i32| {
        sign * lag(&it.bad.positions[plies], &it.good.positions[plies], side) >= 1
            && sign * lag(it.bad.end(), it.good.end(), side) >= 1
    };
    if differs(1, side, 1) {
        return Some(Flaw {
            defect: Defect::PassiveKing(it.bad.positions[1].king(side)),
            plies: 1,
        });
    }
    let advances = it.bad.moves[1].from() == start.king(!side)
        && remoteness(&it.bad.positions[2], !side) < remoteness(&it.bad.positions[1], !side);
    (advances && differs(2, !side, -1))
        .then(|| Flaw { defect: Defect::KingInvasion(it.bad.positions[2].king(!side)), plies: 2 })
}
