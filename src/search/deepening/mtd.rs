//! The drivers that use only null windows: MTD(f), SSS* and Dual*.

use crate::search::report::PvLine;
use crate::search::time::Stopped;
use crate::search::tree::{Mode, NodeType, Search, Window};
use crate::types::{Bound, Score};

/// MTD(f): tests the last iteration's score first, and then the score that each test returns.
pub fn mtdf(search: &mut Search<impl Mode>, previous: &PvLine) -> Result<PvLine, Stopped> {
    converge(search, |_, last| last.unwrap_or(previous.score))
}

/// SSS*: always tests the upper bound, which falls until a move reaches it. The first test is at
/// the largest evaluation, since a window among the mate scores allows no pruning.
pub fn sss(search: &mut Search<impl Mode>) -> Result<PvLine, Stopped> {
    converge(search, |known, last| if last.is_some() { known.beta } else { Score::MAX_EVAL })
}

/// Dual*: always tries to beat the lower bound, which rises until no move can. The first test is
/// just above the lowest evaluation, for the same reason as in [`sss`].
pub fn dual(search: &mut Search<impl Mode>) -> Result<PvLine, Stopped> {
    converge(
        search,
        |known, last| if last.is_some() { known.alpha + 1 } else { -Score::MAX_EVAL + 1 },
    )
}

/// Narrows the bounds on the root's score with null-window searches, until they meet. `next_test`
/// picks the score to test from the known bounds and the last result. The TT saves each pass from
/// repeating the work of earlier ones.
fn converge(
    search: &mut Search<impl Mode>,
    mut next_test: impl FnMut(Window, Option<Score>) -> Score,
) -> Result<PvLine, Stopped> {
    let (mut known, mut last) = (Window::FULL, None);
    while known.alpha < known.beta {
        let test = next_test(known, last).clamp(known.alpha + 1, known.beta);
        let score =
            search.search_root(search.root.depth(), Window::reaching(test), NodeType::All)?;
        if score >= test {
            known.alpha = score;
        } else {
            known.beta = score;
        }
        last = Some(score);
    }
    // A null window collects no line, so it is read from the TT.
    let mut line = PvLine { bound: Bound::Exact, ..search.root.found().cloned().ok_or(Stopped)? };
    let len = line.score.plies_to_mate().unwrap_or(line.depth.get());
    line.extend_from(&search.job.tt, &search.job.request.game, len as usize);
    Ok(line)
}
