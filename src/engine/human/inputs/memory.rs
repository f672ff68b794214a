//! The inputs that relate a move to the moves before it. People answer what has just happened,
//! follow up their own last move, and seldom find a move that they passed over a turn ago.

use super::scores::LOSSES;
use super::{Cue, InputWriter, MoveFacts};
use crate::attacks;
use crate::types::{Bitboard, Move, Square};

/// How many of its own moves back a player remembers which piece moved.
const REMEMBERED: usize = 6;

pub(super) fn describe(option: &MoveFacts, inputs: &mut InputWriter) {
    describe_answer(option, inputs);
    describe_follow_up(option, inputs);
    describe_second_thoughts(option, inputs);
}

/// How the move relates to the opponent's last one.
fn describe_answer(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { us, from, to, before, ref after, .. } = option;
    let played = option.situation.played(1);
    let (last, turn) = played.unwrap_or((option.mv, option.situation.now));
    let (is_known, arrived, earlier) = (played.is_some(), last.landing(), &turn.map);
    let mover = option.mover();
    let is_safe = Cue::flag(option.exchange() >= 0);
    inputs.add_if(is_known && to == arrived, Cue::flag(last.is_capture()).and(is_safe));
    inputs.add_if(is_known && to == last.from(), is_safe);
    inputs.add_if(is_known && after.reach(to).contains(arrived), mover.and(is_safe));
    inputs.add_if(is_known, Cue::up_to(5, from.distance(arrived)));
    inputs.add_if(is_known, Cue::up_to(5, to.distance(arrived)));
    let mirrors = last.from().flip() == from && last.to().flip() == option.mv.to();
    inputs.add_if(is_known && mirrors, Cue::up_to(0, 0));

    let aimed_at = if is_known { before.reach(arrived) } else { Bitboard::EMPTY };
    inputs.add_if(aimed_at.contains(from), mover.and(Cue::flag(before.stake(from) > 0)));
    inputs.add_if(aimed_at.contains(to), is_safe);
    let targets = aimed_at & before.position.side(us) & !from.bitboard();
    inputs.add_each(targets, |square| {
        let defends = Cue::flag(after.reach(to).contains(square));
        let blocks = Cue::flag(attacks::between(arrived, square).contains(to));
        defends.and(blocks).and(Cue::flag(before.stake(square) > 0))
    });

    // A threat that has stood for a move was overlooked once, and will probably be again.
    let is_old = |square| Cue::flag(earlier.en_prise.contains(square));
    let in_danger = before.en_prise & before.position.side(us);
    inputs.add_each(if is_known { in_danger } else { Bitboard::EMPTY }, |square| {
        let is_solved = Cue::flag(square == from || after.stake(square) == 0);
        is_old(square).and(Cue::flag(aimed_at.contains(square))).and(is_solved)
    });
    inputs.add_if(is_known && option.mv.is_capture(), is_old(to).and(is_safe));
}

/// How the move relates to the player's own earlier moves.
fn describe_follow_up(option: &MoveFacts, inputs: &mut InputWriter) {
    let &MoveFacts { from, to, before, ref after, situation, .. } = option;
    let own_moves = || situation.moves.iter().rev().skip(1).step_by(2).take(REMEMBERED);
    let moved = own_moves().enumerate().find(|(_, mv)| mv.landing() == from);
    let age = moved.map_or(0, |(age, _)| age as i32);
    inputs.add_if(moved.is_some(), option.mover().and(Cue::range(age, &[1, 2, 3])));
    let goes_back = moved.is_some_and(|(_, mv)| mv.from() == to);
    inputs.add_if(goes_back, Cue::up_to(2, age).and(Cue::flag(before.stake(from) > 0)));

    let last = own_moves().next().copied();
    let (left, arrived) = last.map_or((from, from), |mv| (mv.from(), mv.landing()));
    let is_other_piece = arrived != from;
    inputs.add_if(is_other_piece, Cue::up_to(5, from.distance(arrived)));
    inputs.add_if(is_other_piece, Cue::up_to(5, to.distance(arrived)));
    let uses_square =
        |square: Square| to == square || attacks::between(from, option.mv.to()).contains(square);
    inputs.add_if(is_other_piece && uses_square(left), option.mover().and(Cue::flag(to == left)));
    let is_capture = Cue::flag(option.mv.is_capture());
    inputs.add_if(
        is_other_piece && before.reach(arrived).contains(to),
        option.mover().and(is_capture),
    );
    let shared = before.reach(arrived) & after.reach(to) & after.position.side(!option.us);
    inputs.add_if(is_other_piece && shared.any(), is_capture);

    let (key, clock) = (after.position.key(), after.position.halfmove_clock().into());
    let repeats = |in_tree| situation.history.is_repetition(key, clock, in_tree);
    let standing = Cue::range(situation.now.best, &[-100, 100]);
    inputs.add_if(repeats(usize::MAX), standing.and(Cue::flag(repeats(0))));
}

/// How the same move looked on the player's last turn, when another one was chosen.
fn describe_second_thoughts(option: &MoveFacts, inputs: &mut InputWriter) {
    let played = option.situation.played(2);
    let (last, turn) = played.unwrap_or((option.mv, option.situation.now));
    let then = turn.find(option.mv).filter(|_| played.is_some());
    let is_capture = Cue::flag(option.mv.is_capture());
    let loss = Cue::range(then.map_or(0, |it| turn.loss(it)), LOSSES);
    inputs.add_if(then.is_some(), loss.and(is_capture));
    inputs.add_if(played.is_some() && then.is_none(), option.mover().and(is_capture));

    let score = |mv: Move| turn.find(mv).map_or(0, |it| i32::from(it.settled));
    let missed = Cue::range(score(option.mv) - score(last), &[-150, -40, 0, 40, 150]);
    inputs.add_if(then.is_some(), missed);
    let was_hanging = Cue::flag(turn.map.en_prise.contains(option.from));
    inputs.add_if(played.is_some() && option.before.stake(option.from) > 0, was_hanging);
    let was_unsafe = then.is_some_and(|it| it.reply.is_some_and(|reply| reply.to() == option.to));
    inputs.add_if(was_unsafe, Cue::flag(option.exchange() >= 0));
}
