//! Trades that suit one side: when it is ahead, into a pawn ending, or of a knight for a bishop.

use super::king::{besiegers, can_castle, cover};
use super::{Contrast, Defect, Flaw};
use crate::board::Position;
use crate::types::{Color, Role};

pub(super) fn pawn_ending(it: &Contrast) -> Option<Flaw> {
    let has_no_pieces =
        |now: &Position| now.occupied() == now.role(Role::Pawn) | now.role(Role::King);
    let flaw = it.soon(4, |now| has_no_pieces(now).then_some(Defect::PawnEnding));
    flaw.filter(|_| !it.good.positions.iter().any(has_no_pieces))
}

/// The side that is behind in material has fewer chances with each pair of pieces that goes.
pub(super) fn when_behind(it: &Contrast) -> Option<Flaw> {
    let (side, start) = (it.side, it.start());
    let is_behind = |now: &Position| now.material_lead(!side) >= 1;
    if !is_behind(start) || !is_behind(it.bad.end()) || !is_behind(it.good.end()) {
        return None;
    }
    let kinds: [&[Role]; 3] = [&[Role::Queen], &[Role::Rook], &[Role::Bishop, Role::Knight]];
    kinds.into_iter().find_map(|roles| {
        let count = |now: &Position, side| {
            roles.iter().map(|&it| now.pieces(side, it).count()).sum::<u32>()
        };
        let is_traded =
            |now: &Position| Color::ALL.iter().all(|&it| count(now, it) < count(start, it));
        let flaw = it.lasting(|now| is_traded(now).then_some(Defect::TradeWhenBehind(roles[0])));
        flaw.filter(|flaw| flaw.plies <= 3)
    })
}

/// The queens go, although the enemy king is under attack or lacks shelter.
pub(super) fn when_attacking(it: &Contrast) -> Option<Flaw> {
    let (enemy, start) = (!it.side, it.start());
    let is_bare = cover(start, enemy) + 3 <= cover(start, it.side) && !can_castle(start, enemy);
    let is_exposed = is_bare || besiegers(start, enemy).count() >= 2;
    let flaw = it.lasting(|now| {
        now.role(Role::Queen).is_empty().then(|| Defect::TradeWhenAttacking(now.king(enemy)))
    });
    flaw.filter(|flaw| is_exposed && it.is_mover() && it.bad.trade(flaw.plies, enemy).points() <= 1)
}

pub(super) fn bishop_pair(it: &Contrast) -> Option<Flaw> {
    let side = it.side;
    let count = |now: &Position, side, role| now.pieces(side, role).count();
    let is_given_up = |now: &Position| {
        count(now, side, Role::Bishop) == 1
            && count(now, !side, Role::Bishop) == count(it.start(), !side, Role::Bishop)
            && count(now, !side, Role::Knight) < count(it.start(), !side, Role::Knight)
    };
    let has_pair =
        [it.start(), it.good.end()].iter().all(|now| count(now, side, Role::Bishop) == 2);
    it.lasting(|now| is_given_up(now).then_some(Defect::BishopPair))
        .filter(|flaw| has_pair && flaw.plies <= 3)
}
