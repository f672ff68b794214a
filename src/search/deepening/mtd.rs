//! The drivers that use only null windows: MTD(f), SSS* and Dual*.

use crate::search::report::PvLine;
use crate::search::time::Stopped;
use crate::search::tree::{Mode, NodeType, Search, Window};
use crate::types::{Bound, Score};

/// MTD(f): test the last iteration's score first, and then each score that comes back.
pub fn mtdf(search: &mut Search<impl Mode>, previous: &PvLine) -> Result<PvLine, Stopped> {
    converge(search, |_, last| last.unwrap_or(previous.score))
}

/// SSS*: always test the upper bound, which comes down until a move reaches it. It starts below the
/// mates, since a window among them prunes nothing.
pub fn sss(search: &mut Search<impl Mode>) -> Result<PvLine, Stopped> {
    converge(search, |known, last| if last.is_some() { known.beta } else { Score::MAX_EVAL })
}

/// Dual*: always try to beat the lower bound, which rises until no move can. It starts above the
/// mates.
pub fn dual(search: &mut Search<impl Mode>) -> Result<PvLine, Stopped> {
    converge(
        search,
        |known, last| if last.is_some() { known.alpha + 1 } else { -Score::MAX_EVAL + 1 },
    )
}

/// Closes in on the score with null windows. Each asks whether the value reaches the score that
/// `next_test` picks from what is known; the TT saves repeating the work of earlier passes.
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
