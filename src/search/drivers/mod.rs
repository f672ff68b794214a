//! Root drivers: ways to find one iteration's score with the same search and the same table.

mod dual;
mod mtdf;
mod pvs;
mod sss;

use super::Line;
use super::node::{Kind, Stopped, Window};
use super::worker::Search;
use crate::types::{Bound, Score};

/// How an iteration finds its score.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Driver {
    /// Principal variation search in an aspiration window.
    #[default]
    Pvs,
    /// Null windows that start at the last score.
    Mtdf,
    /// Null windows that come down from above.
    Sss,
    /// Null windows that come up from below.
    Dual,
}

impl Driver {
    /// All drivers, the default first.
    pub const ALL: [Self; 4] = [Self::Pvs, Self::Mtdf, Self::Sss, Self::Dual];

    /// The name in the `Driver` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pvs => "PVS",
            Self::Mtdf => "MTDf",
            Self::Sss => "SSS",
            Self::Dual => "Dual",
        }
    }

    /// The best line among the open root moves. `previous` is that of the last iteration.
    pub(super) fn find_line(self, search: &mut Search, previous: &Line) -> Result<Line, Stopped> {
        match self {
            Self::Pvs => pvs::find_line(search, previous),
            Self::Mtdf => mtdf::find_line(search, previous),
            Self::Sss => sss::find_line(search),
            Self::Dual => dual::find_line(search),
        }
    }
}

/// Closes in on the score with null windows. Each asks whether the value reaches the score that
/// `next_test` picks from what is known; the table saves repeating the work of earlier passes.
fn converge(
    search: &mut Search,
    mut next_test: impl FnMut(Window, Option<Score>) -> Score,
) -> Result<Line, Stopped> {
    let (mut known, mut last) = (Window::FULL, None);
    while known.alpha < known.beta {
        let test = next_test(known, last).clamp(known.alpha + 1, known.beta);
        let score = search.search_root(search.root.depth, Window::reaching(test), Kind::All)?;
        if score >= test {
            known.alpha = score;
        } else {
            known.beta = score;
        }
        last = Some(score);
    }
    // A null window collects no line, so it is read from the table.
    let mut line = Line { bound: Bound::Exact, ..search.root.found.take().ok_or(Stopped)? };
    let len = line.score.plies_to_mate().unwrap_or(line.depth.get());
    line.extend_from(search.table, &search.job.request.game, len as usize);
    Ok(line)
}
