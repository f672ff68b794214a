//! Iterative deepening: each iteration orders the moves of the next, and any can be the last.

use super::node::Stopped;
use super::root::VERBOSE_AFTER;
use super::time::Pace;
use super::worker::Search;
use super::{Event, Line};
use crate::attacks::Magic;
use crate::endgame::Verdict;
use crate::types::{Bound, Depth, Move, Ply, Role, Score};
use std::cmp::Reverse;

/// A winning score that has not grown over this many iterations suggests a fortress.
const FORTRESS_ITERATIONS: usize = 8;
/// Shallower iterations are too short for that to mean anything.
const FORTRESS_FROM_DEPTH: i32 = 20;
const FORTRESS_MIN_SCORE: Score = Score::new(400);

impl Search<'_> {
    /// The best lines when a limit is reached.
    pub fn deepen(&mut self) -> Vec<Line> {
        let mut lines = self.unsearched_lines();
        if self.job.root_moves.is_empty() {
            return lines;
        }
        let (mut pace, mut scores, mut has_warned) = (Pace::default(), Vec::new(), false);
        for depth in (1..=self.last_depth().get()).map(Depth::new) {
            match self.iterate(depth, &lines) {
                Ok(deeper) => lines = deeper,
                Err(Stopped) => {
                    // An unfinished iteration counts if it has found a move, but proves no loss.
                    let found = self.root.found.take().filter(|line| !line.score.is_loss());
                    if let (Some(line), [only]) = (found, &mut lines[..]) {
                        *only = line;
                    } else if let (Some(line), Some(_)) =
                        (self.root.failed_low.take(), &self.listener)
                    {
                        self.job.ceiling.get_or_init(|| line);
                    }
                    break;
                }
            }
            if self.listener.is_none() {
                continue;
            }
            pace.note(&lines[0]);
            scores.push(lines[0].score);
            if !has_warned && self.looks_like_fortress(&lines[0], &scores) {
                has_warned = true;
                self.send(Event::FortressLikely);
            }
            if depth == self.last_depth() || self.is_enough(&lines[0], &pace) {
                break;
            }
            self.report(&lines);
        }
        lines
    }

    /// What is answered if not even the first iteration finishes.
    fn unsearched_lines(&mut self) -> Vec<Line> {
        let (job, position) = (self.job, self.job.request.game.position());
        let line = |score, depth, moves| Line {
            score,
            bound: Bound::Exact,
            depth,
            seldepth: Ply::ROOT,
            moves,
        };
        if job.root_moves.is_empty() {
            let score = if position.in_check() { Score::mated_at(Ply::ROOT) } else { Score::DRAW };
            return vec![line(score, Depth::ZERO, Vec::new())];
        }
        let stored = self.table.probe(position.key(), Ply::ROOT).and_then(|entry| entry.best_move);
        let mut moves = job.root_moves.clone();
        moves.sort_by_cached_key(|&mv| {
            (job.tier(mv), Some(mv) != stored, !position.see_ge(mv, 0, Magic))
        });
        moves.truncate(job.request.multi_pv.max(1));
        let score = crate::with_simd!(|simd| self.evaluator.evaluate(simd, position));
        moves.into_iter().map(|mv| line(score, Depth::ONE, vec![mv])).collect()
    }

    fn last_depth(&self) -> Depth {
        let limits = &self.job.request.limits;
        // Reductions can hide a mate well beyond its own length, but not for ever.
        let for_mate = limits.mate.map(|moves| Depth::new(6 * moves.min(100) as i32 + 12));
        let limit = [limits.depth, for_mate].into_iter().flatten().min();
        limit.unwrap_or(Depth::MAX).clamp(Depth::ONE, Depth::MAX)
    }

    /// Finds each line in turn, among the moves that the better lines have left.
    fn iterate(&mut self, depth: Depth, previous: &[Line]) -> Result<Vec<Line>, Stopped> {
        (self.root.depth, self.root.seldepth) = (depth, Ply::ROOT);
        self.root.taken.clear();
        if let Some(moves) = self.job.request.limits.mate {
            // Problems turn on zugzwang and sacrifice, so more and more plies keep all their moves.
            let plies = (2 * moves.min(100) as i32).min(depth.get() / 3);
            self.prunes_from = Ply::new(plies.max(1) as u8);
        }
        let mut lines = Vec::with_capacity(previous.len());
        while let Some(guide) = previous.iter().find(|line| self.root.is_open(line.moves[0]))
            && lines.len() < previous.len()
        {
            (self.root.first, self.root.found) = (Some(guide.moves[0]), None);
            let line = self.job.request.driver.find_line(self, guide)?;
            self.root.taken.push(line.moves[0]);
            lines.push(line);
        }
        lines.sort_by_key(|line| Reverse(line.score));
        Ok(lines)
    }

    /// Whether the mate that was asked for is found, or another iteration is not worth its time.
    fn is_enough(&self, best: &Line, pace: &Pace) -> bool {
        let job = self.job;
        let is_asked_for = |moves: u32| {
            let mut shown = best.clone();
            shown.tidy(self.table, &job.request.game);
            shown.score.moves_to_mate().is_some_and(|found| found > 0 && found as u32 <= moves)
        };
        if job.request.limits.mate.is_some_and(is_asked_for) {
            return true;
        } else if job.request.limits.clock.is_none() || job.signals.is_pondering() {
            return false;
        }
        // An only move is searched just far enough for a score and a move to ponder on.
        let is_forced = job.root_moves.len() == 1 && best.depth >= 6;
        let is_decided =
            best.score.plies_to_mate().is_some_and(|plies| best.depth >= 2 * plies + 8);
        let share = self.root.effort(best.moves[0]) as f64 / self.nodes.max(1) as f64;
        is_forced || is_decided || job.budget.is_enough(job.request.started, pace.factor(share))
    }

    /// Guid and Bratko's test: real advantages grow with depth, and their lines change something.
    fn looks_like_fortress(&self, best: &Line, scores: &[Score]) -> bool {
        let Some(recent) = scores.last_chunk::<FORTRESS_ITERATIONS>() else { return false };
        let size = |score: Score| score.get().abs();
        let stands_still =
            recent.iter().all(|&score| (score - best.score).abs() <= size(best.score) / 10)
                && size(best.score) <= size(recent[0]) + size(recent[0]) / 100;
        let mut position = *self.job.request.game.position();
        let is_idle = |&mv: &Move| {
            let is_idle = !mv.is_capture() && position.mover(mv).role != Role::Pawn;
            position = position.play(mv);
            is_idle
        };
        best.depth >= FORTRESS_FROM_DEPTH
            && (FORTRESS_MIN_SCORE.get()..Verdict::KNOWN_WIN.get()).contains(&size(best.score))
            && stands_still
            && best.moves.iter().all(is_idle)
    }

    fn report(&mut self, lines: &[Line]) {
        self.publish_nodes();
        self.send(Event::Progress(self.job.progress(lines.to_vec())));
    }

    /// Reports a score that has left its window, if the search is a long one for a single line.
    pub fn report_bound(&mut self, line: Line) {
        let request = &self.job.request;
        if self.listener.is_some()
            && request.multi_pv <= 1
            && request.started.elapsed() >= VERBOSE_AFTER
        {
            self.report(&[line]);
        }
    }
}
