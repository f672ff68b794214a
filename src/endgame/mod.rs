//! What is known about a position without searching it: recognizers, fortresses and tablebases.
//!
//! The search calls [`recognize`] and [`adjust`] at every node. So each starts with an inlined test
//! of a few instructions, and calls the slow code only if the position might qualify.

mod bishop_knight;
mod bitbase;
mod ending;
mod mating;
mod queen_rook;
mod repetition;
mod retrograde;
mod suspects;
mod tablebases;
mod verdict;
mod wall;

pub use queen_rook::best_in_queen_against_rook;
pub use tablebases::{Interrupts, RootRanking, Tablebases, Wdl};
pub use verdict::Verdict;
#[cfg(feature = "train")]
pub(crate) use wall::blocked_pairs;

use crate::board::{Game, Position};
use crate::types::{Color, Move, Score};
use ending::Ending;
use suspects::Suspect;

/// A proved bound on the score of `position`, if there is one. Checkmate is left to the search.
#[inline(always)]
pub fn recognize(position: &Position) -> Option<Verdict> {
    if Ending::is_possible(position) || wall::is_possible(position) {
        prove(position)
    } else {
        None
    }
}

/// Corrects the static evaluation `score` of `position` for known endings and for fortresses.
#[inline(always)]
pub fn adjust(position: &Position, score: Score) -> Score {
    if Ending::is_possible(position)
        || Suspect::is_possible(position)
        || wall::is_possible(position)
    {
        correct(position, score)
    } else {
        score
    }
}

/// Looks for moves that would win against a lone king, but that draw in this game because the
/// defender can force a threefold repetition. If there are any, returns the stronger side and all
/// of `moves` that draw, for this or any other reason.
pub fn drawn_by_history(
    game: &Game,
    moves: &[Move],
    should_hurry: &dyn Fn() -> bool,
) -> Option<(Color, Vec<Move>)> {
    let root = game.position();
    let may_win = |position: &Position| recognize(position) != Some(Verdict::DRAW);
    let winner = Ending::of(root)?.attacker().filter(|_| may_win(root))?;
    let (winning, drawn): (Vec<_>, Vec<_>) =
        moves.iter().partition(|&&mv| may_win(&root.after(mv)));
    let spoilt = repetition::spoilt_wins(game, &winning, winner, &may_win, should_hurry);
    (!spoilt.is_empty()).then(|| (winner, [spoilt, drawn].concat()))
}

/// Names the recognizer or fortress that applies to `position`, and what follows from it.
pub fn describe(position: &Position) -> Option<String> {
    let proved = |name: &str, verdict: Verdict| {
        format!("{name}: {}", verdict.in_words(position.side_to_move()))
    };
    if let Some(ending) = Ending::of(position) {
        return Some(match ending.verdict(position) {
            Some(verdict) => proved(ending.name(), verdict),
            None => format!("{}: left to the search", ending.name()),
        });
    }
    if let Some(verdict) = wall::verdict(position) {
        return Some(proved("fortress, locked pawn chain", verdict));
    }
    Color::ALL.into_iter().find_map(|attacker| {
        let name = Suspect::against(attacker, position)?.name();
        Some(format!("suspected fortress, {name}: {attacker}'s advantage is scaled down"))
    })
}

/// Solves the bitbases and the KBNK table now. Otherwise their first use would do that during a
/// search, while the clock runs.
pub fn warm_up() {
    bishop_knight::warm_up();
    bitbase::warm_up();
}

#[cold]
#[inline(never)]
fn prove(position: &Position) -> Option<Verdict> {
    match Ending::of(position) {
        Some(ending) => ending.verdict(position),
        None => wall::verdict(position),
    }
}

#[cold]
#[inline(never)]
fn correct(position: &Position, score: Score) -> Score {
    if let Some(ending) = Ending::of(position) {
        return ending.evaluate(position).unwrap_or(score);
    }
    let score = suspects::scale(position, score);
    wall::verdict(position).map_or(score, |verdict| verdict.limit(score))
}
