//! A verdict on every legal move of a position, so that a reader can try it again.

use super::analyst::{self, Analyst, Opinion};
use super::judgement::{self, Judgement};
use crate::board::Game;
use crate::eval::Value;
use crate::search::Limits;
use crate::types::Move;
use std::io;

/// The depth at which all moves are compared.
const SURVEY_DEPTH: i32 = 6;

/// The moves that seem no worse than an inaccuracy get a second look, and so many at least and most.
const CANDIDATES: (usize, usize) = (3, 8);

/// A move that could have been played.
#[derive(Clone, PartialEq, Debug)]
pub struct Attempt {
    /// The move.
    pub mv: Move,
    /// The value after it, for its player.
    pub value: Value,
    /// How good it is.
    pub judgement: Judgement,
    /// The opponent's best answer.
    pub reply: Option<Move>,
}

/// Judges each legal move. The verdicts on `best` and on the move `played` are made already.
pub(super) fn attempts(
    analyst: &mut impl Analyst,
    game: &Game,
    best: &Opinion,
    played: Attempt,
    limits: Limits,
) -> io::Result<Vec<Attempt>> {
    let mut moves = game.position().legal_moves();
    moves.retain(|&mv| mv != played.mv);
    let survey = analyst.opinions(game, analyst::shallow(limits, SURVEY_DEPTH), &moves)?;
    let surveyed = judge(&survey, best);

    let plausible = surveyed.iter().filter(|it| it.judgement < Judgement::Mistake).count();
    let is_candidate = |&(rank, attempt): &(usize, &Attempt)| {
        rank < plausible.clamp(CANDIDATES.0, CANDIDATES.1) || attempt.judgement == Judgement::Best
    };
    let candidates: Vec<Move> =
        surveyed.iter().enumerate().filter(is_candidate).map(|(_, it)| it.mv).collect();
    let mut attempts = judge(&analyst.opinions(game, analyst::deeper(limits), &candidates)?, best);
    attempts.extend(surveyed.into_iter().filter(|it| !candidates.contains(&it.mv)));
    attempts.push(played);
    Ok(attempts)
}

/// Compares the moves of one search with what that search makes of the `best` one.
fn judge(opinions: &[Opinion], best: &Opinion) -> Vec<Attempt> {
    let is_best = |opinion: &Opinion| opinion.line.first() == best.line.first();
    // A shallow search may not see why the best move is best, so the lower value is no measure.
    let standard = match opinions.iter().find(|it| is_best(it)) {
        Some(it) if it.value.expectation() > best.value.expectation() => it.value,
        _ => best.value,
    };
    let attempt = |opinion: &Opinion| {
        let source = if is_best(opinion) { best } else { opinion };
        let value = source.value_after();
        let judgement = match is_best(opinion) || judgement::keeps_mate(best.value, value) {
            true => Judgement::Best,
            false => Judgement::of_loss(judgement::loss(standard, value)),
        };
        Some(Attempt {
            mv: *source.line.first()?,
            value,
            judgement,
            reply: source.line.get(1).copied(),
        })
    };
    opinions.iter().filter_map(attempt).collect()
}
