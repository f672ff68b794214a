//! Judges every legal move of a position, so that the page's "try it again" mode can answer
//! whatever the reader plays without an engine.

use super::analyst::{Adviser, Effort, Opinion};
use super::judgement::Judgement;
use super::scale;
use crate::board::Game;
use crate::eval::Value;
use crate::types::Move;
use std::io;

/// The depth of the first, quick search, which ranks all legal moves.
const SKIM_DEPTH: i32 = 5;

/// At most this many of the moves that look good in the quick search are searched again.
const MOST_CANDIDATES: usize = 4;

/// The search for a good move among those that look bad is repeated at most this often.
const MOST_APPEALS: usize = 4;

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

impl Attempt {
    /// Judges the first move of `opinion` by how far it falls short of `best`.
    fn new(opinion: &Opinion, best: &Opinion) -> Self {
        let (mv, reply) = (opinion.line[0], opinion.line.get(1).copied());
        let mut attempt =
            Self { mv, value: opinion.value_after(), judgement: Judgement::Best, reply };
        if mv != best.line[0] && !attempt.is_new_mate(best) {
            attempt.cap(best.value_after(), best);
        }
        attempt
    }

    /// Whether the move mates although the main search found no mate.
    fn is_new_mate(&self, best: &Opinion) -> bool {
        matches!(self.value, Value::Mates(_)) && !matches!(best.value, Value::Mates(_))
    }

    /// Lowers the value to `most`, which a deeper search has shown to be the best that can be had.
    fn cap(&mut self, most: Value, best: &Opinion) {
        self.value = std::cmp::min_by_key(self.value, most, |&it| scale::rank(it));
        self.judgement = Judgement::of(best.value, self.value);
    }
}

/// Judges each legal move. The main review has already searched `best`, the move that was `played`
/// and the `sacrifices`, and those results are reused.
pub(super) fn attempts(
    adviser: &mut Adviser,
    game: &Game,
    best: &Opinion,
    played: Attempt,
    sacrifices: &[Opinion],
) -> io::Result<Vec<Attempt>> {
    let judge = |opinions: &[Opinion]| -> Vec<Attempt> {
        opinions.iter().map(|it| Attempt::new(it, best)).collect()
    };
    let mut settled = vec![Attempt::new(best, best)];
    settled.extend(judge(sacrifices).into_iter().filter(|it| it.mv != best.line[0]));
    settled.push(played);

    let mut moves = game.position().legal_moves();
    moves.retain(|&mv| settled.iter().all(|it| it.mv != mv));
    let (mut good, mut bad): (Vec<_>, Vec<_>) = judge(&adviser.skim(game, SKIM_DEPTH, &moves)?)
        .into_iter()
        .partition(|it| !it.judgement.is_mark());

    let candidates: Vec<Move> = good.iter().take(MOST_CANDIDATES).map(|it| it.mv).collect();
    let checked = judge(&adviser.each(game, Effort::Check, &candidates)?);
    good.retain(|it| checked.iter().all(|known| known.mv != it.mv));
    settled.extend(checked);
    settled.append(&mut good);

    // One search of all the moves that look bad finds the best of them. If that is bad too, so are
    // the others. A puzzle depends on this verdict, so it gets the greatest effort.
    for _ in 0..MOST_APPEALS {
        let moves: Vec<Move> = bad.iter().map(|it| it.mv).collect();
        if moves.is_empty() {
            break;
        }
        let mut appeal = Attempt::new(&adviser.best(game, Effort::Check, &moves)?, best);
        let is_puzzle =
            settled[1..].iter().chain([&appeal]).all(|it| it.judgement >= Judgement::Mistake);
        if is_puzzle && appeal.judgement == Judgement::Mistake {
            appeal = Attempt::new(&adviser.best(game, Effort::Study, &moves)?, best);
        }
        bad.retain(|it| it.mv != appeal.mv);
        settled.push(appeal.clone());
        if appeal.judgement.is_mark() {
            bad.iter_mut().for_each(|it| it.cap(appeal.value, best));
            break;
        }
    }
    settled.append(&mut bad);
    settled.sort_by_key(|it| (it.judgement, std::cmp::Reverse(scale::rank(it.value))));
    Ok(settled)
}
