//! The inputs for where a move goes: its squares, its direction, and the pieces around it.

use super::{Cue, InputWriter, MoveFacts};
use crate::attacks::{self, fills};
use crate::engine::human::attack_map::AttackMap;
use crate::types::{Bitboard, Role, Square};

pub(super) fn describe(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { mv, us, from, to, .. } = option;
    let (position, mover) = (&option.before.position, option.mover());
    inputs.add(mover.and(Cue::square(from, us)));
    inputs.add(mover.and(Cue::square(to, us)));
    let advance = i32::from(to.relative_to(us).rank()) - i32::from(from.relative_to(us).rank());
    let distance = Cue::up_to(4, from.distance(to) - u8::from(from != to));
    inputs.add(mover.and(Cue::range(advance, &[0, 1])).and(distance));
    inputs.add_if(mv.is_promotion(), Cue::flag(mv.promotion() == Some(Role::Queen)));
    inputs.add_if(mv.is_castle(), Cue::flag(mv.to() > from));
    inputs.add_if(mv.is_en_passant(), Cue::up_to(0, 0));
    let rights = |map: &AttackMap| (map.position.castling_rooks() & position.side(us)).count();
    let (had, has) = (rights(option.before), rights(&option.after));
    let is_king = Cue::flag(option.role == Role::King);
    inputs.add_if(had > has && !mv.is_castle(), is_king.and(Cue::flag(has == 0)));

    let is_ending = Cue::flag(position.non_pawn_count() <= 4);
    for king in [position.king(us), position.king(!us)] {
        let approach = i32::from(from.distance(king)) - i32::from(to.distance(king));
        inputs.add(mover.and(Cue::up_to(5, to.distance(king).saturating_sub(1))));
        inputs.add(mover.and(Cue::range(approach, &[0, 1])).and(is_ending));
    }
    describe_neighbours(option, inputs);
    describe_pawns(option, inputs);
    describe_activity(option, inputs);
}

/// The pieces on the eight squares around the destination.
fn describe_neighbours(option: &MoveFacts, inputs: &mut InputWriter) {
    let (position, us) = (&option.after.position, option.us);
    let to = option.to.relative_to(us);
    let is_pawn = Cue::flag(option.role == Role::Pawn);
    inputs.add_each(attacks::king(option.to) & position.occupied(), |square| {
        let seen = square.relative_to(us);
        let ahead = Cue::range(i32::from(seen.rank()) - i32::from(to.rank()), &[0, 1]);
        let role = Cue::role(position.role_on(square).unwrap_or(Role::Pawn));
        let piece = role.and(Cue::flag(position.side(us).contains(square)));
        is_pawn.and(piece).and(ahead).and(Cue::flag(seen.file() == to.file()))
    });
}

/// Open files, passed pawns and outposts.
fn describe_pawns(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, from, to, .. } = option;
    let (position, mover) = (&option.after.position, option.mover());
    let [ours, theirs] = [us, !us].map(|color| position.pieces(color, Role::Pawn));
    for square in [from, to] {
        let file = Bitboard::file(square.file()) & !to.bitboard();
        let has = |pawns: Bitboard| Cue::flag((pawns & file).any());
        inputs.add(mover.and(has(ours)).and(has(theirs)));
    }
    // The squares that the pawns of `color` stand on or could come to block or attack.
    let spans = |color, pawns| {
        let files = fills::pawn_fill(color, pawns, Bitboard::FULL);
        files | attacks::pawns(color, files)
    };
    let is_passed = option.role == Role::Pawn && !spans(!us, theirs).contains(to);
    inputs.add_if(is_passed, Cue::up_to(5, to.relative_to(us).rank().saturating_sub(2)));
    let can_be_chased = attacks::pawns(!us, theirs.forward(!us) & !position.occupied());
    inputs.add_if(can_be_chased.contains(to), mover);

    let approach = |targets: Bitboard| {
        let distance = |square: Square| targets.into_iter().map(|it| it.distance(square)).min();
        i32::from(distance(from).unwrap_or(0)) - i32::from(distance(to).unwrap_or(0))
    };
    let passers = [theirs & !spans(us, ours), ours & !spans(!us, theirs)];
    for targets in [passers[0], passers[1], theirs & !option.after.pawn_attacks(!us)] {
        let applies = option.role == Role::King && targets.any();
        inputs.add_if(applies, Cue::range(if applies { approach(targets) } else { 0 }, &[0, 1]));
    }
    let stops_passer = fills::pawn_fill(!us, passers[0], Bitboard::FULL) & !passers[0];
    let watches = |map: &AttackMap, square| (map.reach(square) & stops_passer).any();
    let watch = Cue::flag(watches(option.before, from))
        .and(Cue::flag(watches(&option.after, to)))
        .and(Cue::flag(stops_passer.contains(to)));
    inputs.add_if(stops_passer.any(), watch);
}

/// How freely the piece moves before and after, and the pressure around both kings.
fn describe_activity(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, from, to, before, ref after, .. } = option;
    for (map, square) in [(before, from), (after, to)] {
        let free = map.reach(square) & !map.position.side(us) & !map.attacks(!us);
        let mobility = Cue::range(free.count() as i32, &[1, 2, 4, 6, 9]);
        inputs.add_if(option.role != Role::Pawn, option.mover().and(mobility));
    }
    let gain = |count: &dyn Fn(&AttackMap) -> u32| count(after) as i32 - count(before) as i32;
    inputs.add(Cue::range(gain(&|it| it.attacks(us).count()), &[-4, -2, 0, 1, 3, 5]));
    for color in [us, !us] {
        let zone = |map: &AttackMap| attacks::king(map.position.king(color));
        let pressure = gain(&|it| (zone(it) & it.attacks(!color)).count());
        inputs.add_if(pressure != 0, Cue::range(pressure, &[-1, 0, 2]));
    }
    let zone = attacks::king(after.position.king(!us));
    let aimed_at = after.reach(to) & zone;
    let is_joint = aimed_at.into_iter().any(|square| after.attackers(us, square).several());
    inputs.add_if(aimed_at.any(), option.mover().and(Cue::flag(is_joint)));
    let flights = zone & !after.attacks(us) & !after.position.side(!us);
    inputs.add(Cue::up_to(4, flights.count()).and(Cue::flag(after.position.in_check())));
}
