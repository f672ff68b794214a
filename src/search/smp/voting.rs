//! Thread voting.

use crate::search::deepening::Findings;
use crate::search::report::PvLine;

/// The thread whose move has the most support, where deeper and better results weigh more.
/// A proven win needs no support.
pub fn elect(results: &[Findings]) -> usize {
    let lines = || results.iter().map(|found| &found.lines[0]);
    // A thread that never finished an iteration has only a guess.
    let voters = || lines().filter(|line| line.seldepth.index() > 0);
    let Some(worst) = voters().map(|line| line.score).min() else { return 0 };
    let weight = |line: &PvLine| i64::from(line.depth * (line.score - worst + 12));
    let support = |line: &PvLine| -> i64 {
        voters().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum()
    };
    let rank =
        |line: &PvLine| (line.score.is_win().then_some(line.score), support(line), line.depth);
    let candidates = lines().enumerate().filter(|(_, line)| line.seldepth.index() > 0);
    // Reversed, so that a tie goes to the main thread.
    candidates.rev().max_by_key(|(_, line)| rank(line)).map_or(0, |(index, _)| index)
}
