//! The loop of iterative deepening. Each iteration improves the move ordering of the next, and the
//! search can end after any of them.

use super::mate_search::MateSearch;
use super::pace::Pace;
use super::{aspiration, fortress, mtd};
use crate::attacks::Magic;
use crate::search::job::Job;
use crate::search::report::{PvLine, Report};
use crate::search::request::Driver;
use crate::search::time::Stopped;
use crate::search::tree::{Mode, Search};
use crate::types::{Bound, Depth, Ply, Score};
use std::cmp::Reverse;

/// The result of one thread's search.
#[derive(Default)]
pub struct Findings {
    /// The best lines, best first.
    pub lines: Vec<PvLine>,
    /// The line that had failed low in the unfinished iteration, with its upper bound.
    pub failed_low: Option<PvLine>,
    /// The best line of the last full iteration.
    pub finished: Option<PvLine>,
}

impl Findings {
    /// The unfinished iteration's line, if that has shown the score of the only line to be too high.
    pub fn refutation(&self) -> Option<&PvLine> {
        let (Some(failed_low), [only]) = (&self.failed_low, &self.lines[..]) else { return None };
        let is_refuted = failed_low.moves.first() == only.moves.first()
            && failed_low.depth > only.depth
            && failed_low.score < only.score
            && !failed_low.score.is_decisive()
            && !only.score.is_decisive();
        is_refuted.then_some(failed_low)
    }
}

/// Searches deeper and deeper until a limit is reached.
pub fn deepen(search: &mut Search<impl Mode>) -> Findings {
    let job = search.job;
    let mut found = Findings { lines: unsearched_lines(search), ..Findings::default() };
    if job.tiers.moves().is_empty() {
        return found;
    }
    let mut pace = Pace::new(search);
    let (mut scores, mut has_warned) = (Vec::new(), false);
    let mut mate_search = MateSearch::new(job);
    let last_depth = job.request.limits.depth.unwrap_or(Depth::MAX).clamp(Depth::ONE, Depth::MAX);
    for depth in (1..=last_depth.get()).map(Depth::new) {
        let Ok(deeper) = iterate(search, depth, &found.lines, &mut pace) else {
            // A move from the unfinished iteration is used, unless its score is a proven loss: a
            // move that has not been searched yet may avoid that.
            let line = search.root.found().filter(|line| !line.score.is_loss());
            match (line, &mut found.lines[..]) {
                (Some(line), [only]) => *only = line.clone(),
                _ => found.failed_low = search.root.failed_low().cloned(),
            }
            break;
        };
        (found.finished, found.lines) = (deeper.first().cloned(), deeper);
        search.counter.end_grace();
        let best = &found.lines[0];
        pace.stability.note(best, search.root.take_changes());
        let is_time_up = pace.is_time_up(search, best);
        if !search.reporter.is_main() {
            continue;
        }
        scores.push(best.score);
        if !has_warned && fortress::is_likely(job.request.game.position(), best, &scores) {
            has_warned = true;
            search.reporter.send(Report::FortressLikely);
        }
        let is_done = depth == last_depth || is_time_up || is_settled(job, best);
        let follow = |it: &mut MateSearch| it.follow(&mut found.lines, &mut search.counter);
        if mate_search.as_mut().is_some_and(follow) || is_done {
            break;
        }
        search.counter.publish();
        search.reporter.send_iteration(depth, &found.lines);
    }
    search.counter.publish();
    *search.last_score = pace.stability.average();
    found
}

/// The lines to report if not even the first iteration finishes: the TT move first, and then moves
/// that lose no material.
fn unsearched_lines(search: &mut Search<impl Mode>) -> Vec<PvLine> {
    let (job, position) = (search.job, search.job.request.game.position());
    let line = |score, depth, moves| PvLine {
        score,
        bound: Bound::Exact,
        depth,
        seldepth: Ply::ROOT,
        moves,
    };
    let mut moves = job.tiers.moves().to_vec();
    if moves.is_empty() {
        let score = if position.in_check() { Score::mated_at(Ply::ROOT) } else { Score::DRAW };
        return vec![line(score, Depth::ZERO, Vec::new())];
    }
    let stored = job.tt.probe(job.tt.key(position), Ply::ROOT).and_then(|entry| entry.best_move);
    moves.sort_by_cached_key(|&mv| {
        (job.tiers.tier_of(mv), Some(mv) != stored, !position.see_ge(mv, 0, Magic))
    });
    moves.truncate(job.request.multi_pv.max(1));
    let score = search.root_eval();
    moves.into_iter().map(|mv| line(score, Depth::ONE, vec![mv])).collect()
}

/// Runs one iteration. With MultiPV it finds the lines one after another, each among the root moves
/// that the better lines have not taken.
fn iterate(
    search: &mut Search<impl Mode>,
    depth: Depth,
    previous: &[PvLine],
    pace: &mut Pace,
) -> Result<Vec<PvLine>, Stopped> {
    search.root.begin_iteration(depth);
    let mut lines = Vec::with_capacity(previous.len());
    while let Some(guide) = previous.iter().find(|line| search.root.is_open(line.moves[0]))
        && lines.len() < previous.len()
    {
        search.root.begin_line(guide.moves[0]);
        let line = match search.job.request.driver {
            Driver::Pvs => aspiration::find_line(search, guide, lines.is_empty().then_some(pace)),
            Driver::Mtdf => mtd::mtdf(search, guide),
            Driver::Sss => mtd::sss(search),
            Driver::Dual => mtd::dual(search),
        }?;
        search.root.end_line(&line);
        lines.push(line);
    }
    debug_assert_eq!(lines.len(), previous.len());
    lines.sort_by_key(|line| Reverse(line.score));
    Ok(lines)
}

/// Whether the move is so clear that the clock should not run on.
fn is_settled(job: &Job, best: &PvLine) -> bool {
    if !job.clock.is_running() {
        return false;
    }
    // The only legal move is searched just deep enough for a score and a move to ponder on.
    let is_forced = job.tiers.moves().len() == 1 && best.depth >= 6;
    let is_decided = best.score.plies_to_mate().is_some_and(|plies| best.depth >= 2 * plies + 8);
    is_forced || is_decided
}
