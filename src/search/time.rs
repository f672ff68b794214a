//! Time management: a target that is looked at between iterations, and a limit that interrupts.

use super::{Clock, Limits, Line, params};
use crate::types::{Move, Score};
use std::time::{Duration, Instant};

/// Longer times are taken as this, which keeps the arithmetic in range.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
/// Where the increment does not cover the overhead, the shortfall of this many moves is held back.
const RESERVED_MOVES: u32 = 16;
/// A busy machine can stall any process for about this long, so it always stays on the clock.
const STALL: Duration = Duration::from_millis(50);
/// Lag seldom uses up what is held back for it, so above this time a little is always spent.
const LAST_RESERVE: Duration = Duration::from_millis(200);
/// No move may take more than this many times its target.
const LIMIT_PER_TARGET: u32 = 6;

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    target: Option<Duration>,
    limit: Option<Duration>,
}

impl Budget {
    pub fn new(limits: &Limits, overhead: Duration) -> Self {
        let overhead = overhead.min(LONGEST);
        let shares = limits.clock.map(|clock| share_of(clock, overhead));
        // The overhead comes off a fixed time too, but never takes most of it.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let limit = [shares.map(|(_, limit)| limit), fixed].into_iter().flatten().min();
        Self { target: shares.map(|(target, _)| target), limit }
    }

    /// Whether the search must end now.
    pub fn is_spent(&self, started: Instant) -> bool {
        self.limit.is_some_and(|limit| started.elapsed() >= limit)
    }

    /// Whether `factor` times the target has passed, so that no new iteration should start.
    pub fn is_enough(&self, started: Instant, factor: f64) -> bool {
        self.target.is_some_and(|target| started.elapsed() >= target.mul_f64(factor))
    }
}

/// The target and the limit for one move on `clock`.
fn share_of(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let part = |time: Duration, share: i32| time * share as u32 / 1024;
    let increment = clock.increment.min(LONGEST);
    // Without an increment the time has to last however long the game goes on.
    let horizon = params::time_horizon() as u32 * if increment.is_zero() { 3 } else { 2 } / 2;
    let moves =
        clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(horizon));
    let shortfall = overhead.saturating_sub(increment) * RESERVED_MOVES.min(moves - 1);
    let reserve = overhead + STALL + shortfall;
    let available = clock.remaining.min(LONGEST).saturating_sub(overhead);
    let spare = clock.remaining.min(LONGEST).saturating_sub(reserve);
    let spare = spare.max(available.saturating_sub(LAST_RESERVE) / 8);

    let target = spare / moves + part(increment, params::time_increment_share());
    // With nothing to spare only half the increment is spent, so that the reserve fills again.
    let affordable = part(spare, params::time_limit_share()) + increment / 2;
    let limit =
        part(available, params::time_limit_share()).min(affordable).min(target * LIMIT_PER_TARGET);
    (target.min(limit), limit)
}

/// How settled the search is, from one iteration to the next.
#[derive(Default)]
pub(super) struct Pace {
    best_move: Option<Move>,
    /// The iterations for which the best move has stayed.
    stable_for: i32,
    average: Option<Score>,
    /// How far the last score lies below the average of those before it.
    fall: i32,
}

impl Pace {
    /// Takes in an iteration's best line.
    pub fn note(&mut self, best: &Line) {
        let best_move = best.moves.first().copied();
        self.stable_for = if best_move == self.best_move { self.stable_for + 1 } else { 0 };
        self.best_move = best_move;
        let average = self.average.unwrap_or(best.score);
        self.fall = average - best.score;
        self.average = Some(average.towards(best.score, 1, 3));
    }

    /// What to multiply the target by. A move is easy if it took most of the nodes (`share`), so
    /// that its rivals were soon refuted; if it has stayed best; and if its score is not falling.
    pub fn factor(&self, share: f64) -> f64 {
        let effort =
            f64::from(params::time_effort_base()) - share * f64::from(params::time_effort_weight());
        let stability =
            params::time_unstable() - self.stable_for.min(8) * params::time_per_stable_iteration();
        let trend = 1024 + self.fall.clamp(-20, 70) * params::time_per_unit_fallen();
        effort.max(256.0) * f64::from(stability) * f64::from(trend) / 1024f64.powi(3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn no_clock_is_overdrawn() {
        let times = [0, 1, 9, 50, 1_000, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40), Some(u32::MAX)] {
                let (target, limit) =
                    share_of(Clock { remaining, increment, moves_to_go }, OVERHEAD);
                assert!(target <= limit && limit <= remaining.saturating_sub(OVERHEAD));
            }
        }
    }

    #[test]
    fn a_large_overhead_leaves_some_time_to_think() {
        let remaining = Duration::from_millis(1_700);
        let clock = Clock { remaining, increment: Duration::ZERO, moves_to_go: None };
        assert!(share_of(clock, 10 * OVERHEAD).0 >= Duration::from_millis(4));
    }

    #[test]
    fn an_endless_game_keeps_time_for_a_stall_even_if_each_move_runs_to_its_limit() {
        let latency = Duration::from_micros(400);
        for (start, increment) in [(500, 5), (1_000, 10), (3_000, 30), (60_000, 1_000)] {
            let [mut remaining, increment] = [start, increment].map(Duration::from_millis);
            for _ in 0..1000 {
                let clock = Clock { remaining, increment, moves_to_go: None };
                remaining -= share_of(clock, OVERHEAD).1 + latency;
                assert!(remaining >= STALL, "{start} ms");
                remaining += increment;
            }
        }
    }

    #[test]
    fn sudden_death_lasts_300_moves_even_if_each_runs_to_its_limit() {
        let latency = Duration::from_micros(400);
        for seconds in [1, 10, 300] {
            let mut remaining = Duration::from_secs(seconds);
            for _ in 0..300 {
                let clock = Clock { remaining, increment: Duration::ZERO, moves_to_go: None };
                let spent = share_of(clock, OVERHEAD).1 + latency;
                assert!(spent < remaining, "{seconds} s");
                remaining -= spent;
            }
        }
    }
}
