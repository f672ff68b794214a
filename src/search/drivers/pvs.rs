//! Principal variation search in an aspiration window: a narrow window around the last score is
//! cheap, and is widened on the side where it fails.

use super::{Kind, Line, Search, Stopped, Window};
use crate::search::params;
use crate::types::{Bound, Depth, Score};

/// Earlier iterations are too unsettled for a narrow window.
const ASPIRATION_FROM: i32 = 4;

pub(super) fn find_line(search: &mut Search, previous: &Line) -> Result<Line, Stopped> {
    let (depth, guess) = (search.root.depth, previous.score);
    // Large scores swing more.
    let mut width = params::aspiration_width() + guess.get().pow(2) / 12_000;
    let below = |score: Score, width: i32| (score - width).max(Window::FULL.alpha);
    let above = |score: Score, width: i32| (score + width).min(Window::FULL.beta);
    let mut window = if depth >= ASPIRATION_FROM {
        Window { alpha: below(guess, width), beta: above(guess, width) }
    } else {
        Window::FULL
    };
    // A move that fails high is good enough; confirming by how much needs less depth.
    let mut discount = 0;
    loop {
        let score = search.search_root((depth - discount).max(Depth::ONE), window, Kind::Pv)?;
        search.root.failed_low = None;
        match Bound::of(score, window.alpha, window.beta) {
            Bound::Exact => return search.root.found.take().ok_or(Stopped),
            Bound::Upper => {
                window = Window {
                    alpha: below(score, width),
                    beta: window.alpha.towards(window.beta, 1, 2).max(window.alpha + 1),
                };
                discount = 0;
                let line = search.root.found.as_ref().unwrap_or(previous);
                let line = Line { score, bound: Bound::Upper, depth, ..line.clone() };
                search.root.failed_low = Some(line.clone());
                search.report_bound(line);
            }
            Bound::Lower => {
                window.beta = above(score, width);
                if score.is_win() {
                    // The win is proved, and only its line is missing: no lesser score matters.
                    window = Window { alpha: score - 1, beta: Window::FULL.beta };
                }
                discount = (discount + 1).min(3) * i32::from(search.prunes && !score.is_decisive());
                if let Some(line) = search.root.found.clone() {
                    search.report_bound(line);
                }
            }
        }
        width =
            (width + 1 + width * params::aspiration_growth() / 1024).min(2 * Score::INFINITE.get());
    }
}
