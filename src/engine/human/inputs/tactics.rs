//! The inputs for what a move captures, attacks, defends and leaves hanging.

use super::{Cue, InputWriter, MoveFacts};
use crate::attacks::{self, Magic, Sliders};
use crate::engine::human::attack_map::AttackMap;
use crate::engine::human::turn::threatens_mate;
use crate::types::{Bitboard, Color, Role, Square};

pub(super) fn describe(option: &MoveFacts, inputs: &mut InputWriter) {
    describe_exchange(option, inputs);
    describe_check(option, inputs);
    describe_targets(option, inputs);
    describe_stakes(option, inputs);
    describe_lines(option, inputs);
}

/// The capture, and the attackers and defenders of both squares.
fn describe_exchange(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { mv, us, from, to, before, ref after, .. } = option;
    let (mover, victim) = (option.mover(), before.position.victim(mv));
    inputs.add_if(victim.is_some(), mover.and(Cue::role(victim.unwrap_or(Role::Pawn))));
    let exchange = Cue::range(option.exchange(), &[-5, -3, -2, -1, 0, 1, 2, 3, 4, 6]);
    inputs.add(exchange.and(Cue::flag(victim.is_some())));
    let is_cheapest = Cue::flag(before.cheapest_attacker(us, to) == Some(option.role));
    let has_rival = Cue::flag(before.attackers(us, to).several());
    inputs.add_if(victim.is_some(), is_cheapest.and(has_rival));

    for (map, square) in [(before, from), (after, to)] {
        let [attackers, defenders] = [!us, us].map(|color| map.attackers(color, square));
        let attacker = Cue::role_or_none(map.cheapest_attacker(!us, square));
        inputs.add(mover.and(attacker).and(Cue::flag(defenders.any())));
        let defender = Cue::role_or_none(map.cheapest_attacker(us, square));
        let surplus = defenders.count() as i32 - attackers.count() as i32;
        inputs.add_if(attackers.any(), defender.and(Cue::range(surplus, &[0, 1])));
        // A distant attacker is easy to overlook.
        let nearest = attackers.into_iter().map(|it| it.distance(square)).min().unwrap_or(0);
        inputs.add_if(map.stake(square) > 0, Cue::up_to(5, nearest));
    }
    inputs.add_if(before.stake(from) > 0, Cue::stake(before.stake(from)));
}

fn describe_check(option: &MoveFacts, inputs: &mut InputWriter) {
    let (position, is_safe) = (&option.after.position, Cue::flag(option.exchange() >= 0));
    let is_check = position.in_check();
    let is_discovered = Cue::flag(position.checkers() != option.to.bitboard());
    inputs.add_if(is_check, option.mover().and(is_safe));
    let replies = if is_check { position.move_count() } else { 0 };
    inputs.add_if(is_check, Cue::up_to(4, replies).and(is_discovered));
    inputs.add_if(threatens_mate(position), is_safe);
    inputs.add_if(option.before.position.in_check(), option.mover().and(is_safe));
}

/// The pieces that the move begins or ceases to attack or defend.
fn describe_targets(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, from, to, before, ref after, .. } = option;
    let (ours, theirs) = (after.position.side(us), after.position.side(!us));
    let (old, new) = (before.reach(from), after.reach(to));
    let target = |map: &AttackMap, square| {
        role_on(map, square).and(Cue::flag(map.en_prise.contains(square)))
    };
    inputs.add_each(new & theirs, |square| option.mover().and(target(after, square)));
    inputs.add_each(old & theirs & !new, |square| target(before, square));
    let discovered = after.attacks(us) & !before.attacks(us) & !new;
    inputs.add_each(discovered & theirs, |square| target(after, square));

    let danger = |map: &AttackMap, square| {
        let is_attacked = map.attacks(!us).contains(square);
        Cue::up_to(2, usize::from(is_attacked) + usize::from(map.en_prise.contains(square)))
    };
    let others = ours & !to.bitboard();
    inputs.add_each(new & others & !old, |it| role_on(after, it).and(danger(before, it)));
    let deserted = old & others & !new & (after.attacks(!us) | !after.attacks(us));
    inputs.add_each(deserted, |square| role_on(after, square).and(danger(after, square)));
}

/// What each side could win by a capture, before and after the move.
fn describe_stakes(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, to, before, ref after, .. } = option;
    let others = after.position.side(us) & !to.bitboard();
    for men in [others, after.position.side(!us)] {
        let [was, is] = [before, after].map(|map| map.highest_stake(men));
        inputs.add_if(was + is > 0, Cue::stake(was).and(Cue::stake(is)));
    }
    let threatened = after.en_prise & !before.en_prise & after.position.side(!us);
    let threats = threatened.count() + u32::from(after.position.in_check());
    let is_safe = Cue::flag(after.stake(to) == 0);
    inputs.add_if(threats > 0, Cue::up_to(2, threats).and(is_safe));
    inputs.add_each(others & before.en_prise & !after.en_prise, |it| role_on(after, it));
    inputs.add_each(others & after.en_prise, |square| {
        role_on(after, square).and(Cue::flag(before.en_prise.contains(square)))
    });

    // What the piece could do on its next move: give check, or fork with a knight.
    let position = &after.position;
    let next = after.reach(to) & !position.side(us) & !after.attacks(!us);
    let checks = Magic.piece(option.role.of(!us), position.king(!us), position.occupied());
    inputs.add_if(option.role != Role::King && (next & checks).any(), option.mover());
    let majors = (position.straight_sliders() | position.role(Role::King)) & position.side(!us);
    let forks = option.role == Role::Knight && (next & attacks::fills::knight_forks(majors)).any();
    inputs.add_if(forks, is_safe);
}

/// Pins, skewers and batteries that the move makes, and the pins that it enters or leaves.
fn describe_lines(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, from, to, before, ref after, .. } = option;
    let position = &after.position;
    let behind = x_rayed(after, to, option.role, us) & position.side(!us);
    inputs.add_each(behind, |square| {
        let screen = (attacks::between(to, square) & position.occupied()).first().unwrap_or(to);
        let is_ours = Cue::flag(position.side(us).contains(screen));
        role_on(after, screen).and(is_ours).and(role_on(after, square))
    });
    for (map, square) in [(before, from), (after, to)] {
        inputs.add_each(shielded(map, square, us), |it| role_on(map, it));
    }
    let pinned = |map: &AttackMap| {
        let mut men = (map.position.non_pawn_material(us) & map.attacks(!us)).into_iter();
        let dear = map.position.role(Role::King) | map.position.role(Role::Queen);
        men.any(|square| (shielded(map, square, us) & dear).any())
    };
    let (was, is) = (pinned(before), pinned(after));
    inputs.add_if(was || is, Cue::flag(was).and(Cue::flag(is)));
}

/// The pieces that the slider on `square` would attack, were the first piece on each ray gone.
fn x_rayed(map: &AttackMap, square: Square, role: Role, color: Color) -> Bitboard {
    let (occupied, reach) = (map.position.occupied(), map.reach(square));
    Magic.piece(role.of(color), square, occupied & !reach) & !reach & occupied
}

/// The pieces of `us` that the piece on `square` shields from an enemy slider.
fn shielded(map: &AttackMap, square: Square, us: Color) -> Bitboard {
    let position = &map.position;
    let sliders = position.diagonal_sliders() | position.straight_sliders();
    let seen = Magic.queen(square, position.occupied()) & position.side(us);
    let attackers = (map.attackers(!us, square) & sliders).into_iter();
    attackers.fold(Bitboard::EMPTY, |found, it| found | (attacks::line(it, square) & seen))
}

fn role_on(map: &AttackMap, square: Square) -> Cue {
    Cue::role(map.position.role_on(square).unwrap_or(Role::Pawn))
}
