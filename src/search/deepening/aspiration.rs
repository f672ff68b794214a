//! Aspiration windows, the usual driver: a narrow window around the last score is cheap, and is
//! widened on the side where it fails.

use super::pace::Pace;
use crate::search::params;
use crate::search::report::{PvLine, Report};
use crate::search::time::Stopped;
use crate::search::tree::{Mode, NodeType, Search, Window};
use crate::types::{Bound, Depth, Score};

/// The first depth that uses a narrow window. Scores swing too much before it.
const ASPIRATION_FROM: i32 = 4;

/// Finds the best line among the root moves that no better MultiPV line has taken. `previous` is
/// the line of the last iteration, and only the best line is given the `pace`.
pub fn find_line<M: Mode>(
    search: &mut Search<M>,
    previous: &PvLine,
    mut pace: Option<&mut Pace>,
) -> Result<PvLine, Stopped> {
    let (depth, last) = (search.root.depth(), previous.score);
    let average = pace.as_ref().and_then(|pace| pace.stability.average());
    // Scores swing about their average, so that is the better guess, unless the score has jumped.
    let guess = match average.filter(|&it| (it - last).abs() < 100 && !last.is_decisive()) {
        Some(average) => last.towards(average, params::aspiration_average(), 1024),
        None => last,
    };
    // Large scores swing more, so they get a wider window.
    let mut delta = params::aspiration_width() + guess.get().pow(2) / 12_000;
    let below = |score: Score, delta: i32| (score - delta).max(Window::FULL.alpha);
    let above = |score: Score, delta: i32| (score + delta).min(Window::FULL.beta);
    let mut window = if depth >= ASPIRATION_FROM {
        Window { alpha: below(guess, delta), beta: above(guess, delta) }
    } else {
        Window::FULL
    };
    // Each fail high in a row takes a ply off the re-search, up to three, since the move is already
    // known to be good.
    let mut fail_highs = 0;
    loop {
        let score =
            search.search_root((depth - fail_highs).max(Depth::ONE), window, NodeType::Pv)?;
        search.root.set_failed_low(None);
        match Bound::of(score, window.alpha, window.beta) {
            Bound::Exact => return search.root.found().cloned().ok_or(Stopped),
            Bound::Upper => {
                window = Window {
                    alpha: below(score, delta),
                    beta: window.alpha.towards(window.beta, 1, 2).max(window.alpha + 1),
                };
                fail_highs = 0;
                let line = search.root.found().unwrap_or(previous);
                let line = PvLine { score, bound: Bound::Upper, depth, ..line.clone() };
                search.root.set_failed_low(Some(line.clone()));
                report_bound(search, line);
            }
            Bound::Lower => {
                let least = below(window.beta, delta * params::aspiration_raise() / 1024);
                window = Window { alpha: window.alpha.max(least), beta: above(score, delta) };
                if score.is_win() {
                    // The win is proved and only its PV is missing, so the window need not include
                    // any lower score.
                    window = Window { alpha: score - 1, beta: Window::FULL.beta };
                }
                fail_highs = (fail_highs + 1).min(3) * i32::from(M::PRUNES && !score.is_decisive());
                if let Some(line) = search.root.found().cloned() {
                    // The move to play has only got better, so its exact score is not worth overtime.
                    if line.moves[0] == previous.moves[0]
                        && !score.is_decisive()
                        && pace.as_mut().is_some_and(|pace| pace.is_time_up(search, &line))
                    {
                        return Err(Stopped);
                    }
                    report_bound(search, line);
                }
            }
        }
        delta =
            (delta + 1 + delta * params::aspiration_growth() / 1024).min(2 * Score::INFINITE.get());
    }
}

/// Reports a score that has left its window, if the search is a long one for a single line.
fn report_bound(search: &mut Search<impl Mode>, line: PvLine) {
    if search.job.request.multi_pv <= 1 && search.reporter.is_verbose() {
        search.counter.publish();
        search.reporter.send(Report::Progress(search.job.progress(vec![line])));
    }
}
