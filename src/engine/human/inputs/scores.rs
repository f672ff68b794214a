//! The inputs from the evaluation: how a move compares with the others, and what refutes it.

use super::{AMOUNTS, Cue, InputWriter, MoveFacts};
use crate::engine::human::turn::Impression;
use crate::types::Role;

/// The centipawns at which the ranges of a move's loss begin.
pub(super) const LOSSES: &[i32] = &[1, 15, 35, 65, 110, 180, 300, 500, 900, 3_000];
/// The centipawns at which the ranges of a player's standing begin.
pub(super) const STANDINGS: &[i32] = &[-3_000, -700, -350, -150, -50, 50, 150, 350, 700, 3_000];

/// All amounts but the first three, which belong to the position.
pub(super) fn amounts(option: &MoveFacts) -> [f32; AMOUNTS] {
    let (now, impression) = (option.situation.now, option.impression);
    let squashed = |centipawns: i32, unit: f32| {
        let ratio = centipawns as f32 / unit;
        ratio / (1.0 + ratio.abs())
    };
    let (settled, at_once) = (i32::from(impression.settled), i32::from(impression.at_once));
    let loss = now.loss(impression);
    let others = now.impressions.iter().filter(|it| it.mv != option.mv);
    let lead = others.map(|it| settled - i32::from(it.settled)).min().unwrap_or(0).max(0);
    [
        0.0,
        0.0,
        0.0,
        2.0 * squashed(loss, 50.0) - 1.0,
        2.0 * squashed(loss, 300.0) - 0.5,
        2.0 * (squashed(now.best, 300.0) - squashed(settled, 300.0)),
        2.0 * squashed(lead, 150.0),
        2.0 * squashed(at_once - now.best, 200.0),
        2.0 * squashed(at_once - settled, 200.0),
        2.0 * squashed(best_of_piece(option) - settled, 100.0),
    ]
}

pub(super) fn describe(option: &MoveFacts, inputs: &mut InputWriter) {
    let (now, impression) = (option.situation.now, option.impression);
    inputs.add(Cue::range(now.loss(impression), LOSSES));
    let rank = |is_rival: &dyn Fn(&Impression) -> bool| {
        now.impressions.iter().filter(|it| it.settled > impression.settled && is_rival(it)).count()
    };
    inputs.add(Cue::range(rank(&|_| true) as i32, &[1, 2, 3, 5, 8, 13]));
    inputs.add(option.mover().and(Cue::up_to(3, rank(&|it| it.mv.from() == option.from))));
    inputs.add(Cue::range(now.best - best_of_piece(option), LOSSES));
    let is_capture = Cue::flag(option.mv.is_capture());
    inputs.add(Cue::up_to(2, rank(&|it| it.mv.to() == option.mv.to())).and(is_capture));
    let is_sound = |it: &&Impression| it.mv.from() == option.from && now.loss(it) < 150;
    inputs.add(Cue::range(now.impressions.iter().filter(is_sound).count() as i32, &[1, 2, 3, 5]));

    let (position, reply) = (&option.after.position, impression.reply.unwrap_or(option.mv));
    let is_refuted = impression.reply.is_some() && !position.in_check();
    let role = |square| Cue::role(position.role_on(square).unwrap_or(Role::Pawn));
    let takes_mover = Cue::flag(reply.to() == option.to);
    inputs.add_if(is_refuted, role(reply.from()).and(takes_mover));
    inputs.add_if(is_refuted, Cue::role_or_none(position.role_on(reply.to())).and(takes_mover));
    let goes_back =
        reply.to().relative_to(option.us).rank() > reply.from().relative_to(option.us).rank();
    let distance = Cue::up_to(4, reply.from().distance(reply.to()));
    inputs.add_if(is_refuted, distance.and(Cue::flag(goes_back)));
    let last = option.situation.moves.last();
    inputs.add_if(is_refuted && last.is_some_and(|it| it.to() == reply.from()), takes_mover);
}

/// The settled evaluation of the moving piece's best move.
fn best_of_piece(option: &MoveFacts) -> i32 {
    let own = option.situation.now.impressions.iter().filter(|it| it.mv.from() == option.from);
    own.map(|it| it.settled).fold(option.impression.settled, i16::max).into()
}
