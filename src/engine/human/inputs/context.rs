//! The inputs that all moves of a position share.

use super::scores::{LOSSES, STANDINGS};
use super::{AMOUNTS, Cue, InputWriter, Situation};
use crate::engine::human::rating_scale;
use crate::engine::human::turn::threatens_mate;
use crate::types::{Color, Role};

/// The first three amounts. The others belong to the moves.
pub(super) fn amounts(situation: &Situation) -> [f32; AMOUNTS] {
    let mut amounts = [0.0; AMOUNTS];
    amounts[0] = rating_scale(situation.rating);
    amounts[1] = (situation.now.best as f32 / 400.0).tanh();
    amounts[2] = situation.position().occupied().count() as f32 / 12.0 - 2.0;
    amounts
}

pub(super) fn describe(situation: &Situation, inputs: &mut InputWriter) {
    let (now, position) = (situation.now, situation.position());
    let us = position.side_to_move();
    let (ours, theirs) = (position.side(us), position.side(!us));
    inputs.add_each(position.occupied(), |square| {
        let role = Cue::role(position.role_on(square).unwrap_or(Role::Pawn));
        role.and(Cue::flag(ours.contains(square))).and(Cue::square(square, us))
    });
    inputs.add(Cue::flag(us == Color::White).and(Cue::up_to(2, situation.earlier.len())));
    for color in [us, !us] {
        let rooks = position.castling_rooks() & position.side(color);
        inputs.add(Cue::up_to(2, rooks.count()));
        let has_queen = Cue::flag(position.pieces(color, Role::Queen).any());
        inputs.add(Cue::up_to(7, position.non_pawn_material(color).count()).and(has_queen));
    }
    inputs.add(Cue::range(position.material_lead(us), &[-8, -4, -2, -1, 0, 1, 2, 3, 5, 9]));
    inputs.add(Cue::range(now.best, STANDINGS));

    let checker = position.checkers().first().and_then(|square| position.role_on(square));
    inputs.add(Cue::role_or_none(checker));
    inputs.add(Cue::flag(threatens_mate(position)));
    inputs.add(Cue::stake(now.map.highest_stake(ours)));
    inputs.add(Cue::stake(now.map.highest_stake(theirs)));
    let good_moves = now.impressions.iter().filter(|it| now.loss(it) < 80).count();
    inputs.add(Cue::range(good_moves as i32, &[2, 3, 5, 9, 17]));
    describe_last_moves(situation, inputs);
}

/// What each player did last, and how much it seemed to lose.
fn describe_last_moves(situation: &Situation, inputs: &mut InputWriter) {
    let us = situation.position().side_to_move();
    for plies in [1, 2] {
        let played = situation.played(plies);
        let mover = played.map(|(mv, turn)| turn.map.position.mover(mv).role);
        let victim = played.and_then(|(mv, turn)| turn.map.position.victim(mv));
        let loss = played.and_then(|(mv, turn)| Some(turn.loss(turn.find(mv)?)));
        inputs.add(Cue::role_or_none(mover));
        inputs.add(Cue::role_or_none(victim));
        inputs.add_if(played.is_some(), Cue::range(loss.unwrap_or(0), LOSSES));
        let square = played.map(|(mv, _)| mv.landing().bitboard()).unwrap_or_default();
        inputs.add_each(square, |square| Cue::square(square, us));
    }
}
