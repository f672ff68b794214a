//! Judges every legal move of a position, so that the page's "try it again" mode can answer
//! whatever the reader plays without an engine.

use super::analyst::{self, Analyst, Opinion};
use super::judgement::{self, Judgement};
use crate::board::Game;
use crate::eval::Value;
use crate::search::Limits;
use crate::types::Move;
use std::io;

/// The depth of the first, quick search, which ranks all legal moves.
const SURVEY_DEPTH: i32 = 6;

/// The least and the greatest number of moves that are searched again more deeply. Within these
/// bounds, it is the number of moves that the quick search rated better than a mistake.
const CANDIDATES: (usize, usize) = (3, 8);

/// A legal move that the reader might try, with its judgement.
#[derive(Clone, PartialEq, Debug)]
pub struct Attempt {
    /// The move.
    pub mv: Move,
    /// The evaluation after the move, from the mover's point of view.
    pub value: Value,
    /// How good the move is.
    pub judgement: Judgement,
    /// The opponent's best answer.
    pub reply: Option<Move>,
}

/// Judges each legal move. The main review has already judged `best` and the move that was
/// `played`, and those two verdicts are reused.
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

/// Judges the moves of one multi-PV search by how far each falls short of the `best` move.
fn judge(opinions: &[Opinion], best: &Opinion) -> Vec<Attempt> {
    let is_best = |opinion: &Opinion| opinion.line.first() == best.line.first();
    // This search may be too shallow to see why the best move is best. So the other moves are
    // compared with the higher of its two evaluations: this search's, or the main review's.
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
