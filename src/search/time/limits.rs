//! The time limits of a move. The soft limit is checked between searches of the root, and the hard
//! limit interrupts one.

use crate::search::limits::{GameClock, Limits};
use crate::search::params;
use std::time::Duration;

/// Times are capped at this, so that the arithmetic cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
/// If the increment is less than the move overhead, the difference is kept in reserve for this many
/// moves.
const RESERVED_MOVES: u32 = 16;
/// A busy machine can stall any process for about this long, so this much time is always kept in
/// reserve.
const STALL: Duration = Duration::from_millis(50);
/// With more than this on the clock, an eighth of the excess is available even if the reserves
/// would claim it all. Lag seldom uses up the reserves.
const LAST_RESERVE: Duration = Duration::from_millis(200);
/// Without an increment, the remaining time is always spread over this many moves, since it has to
/// last however long the game goes on.
const SUDDEN_DEATH_HORIZON: u32 = 42;
/// From this move number on, the time is spread over the fewest moves.
const LATE_MOVE: u32 = 50;
/// No move may take more than this many times its soft limit.
const HARD_PER_SOFT: u32 = 6;

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    pub soft: Option<Duration>,
    pub hard: Option<Duration>,
}

impl TimeLimits {
    pub fn new(limits: &Limits, overhead: Duration, move_number: u32) -> Self {
        let overhead = overhead.min(LONGEST);
        let shares = limits.clock.map(|clock| share_of(clock, overhead, move_number));
        // The move overhead is also taken off a fixed time, but at least half of that time is kept.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let hard = [shares.map(|(_, hard)| hard), fixed].into_iter().flatten().min();
        Self { soft: shares.map(|(soft, _)| soft), hard }
    }
}

/// The number of moves over which the remaining time is spread. With an increment it shrinks as the
/// game goes on: the game is likely to be decided sooner, and the increment pays for any later
/// moves.
fn horizon(increment: Duration, move_number: u32) -> u32 {
    if increment.is_zero() {
        return SUDDEN_DEATH_HORIZON;
    }
    let (first, last) = (params::time_first_horizon() as u32, params::time_last_horizon() as u32);
    let played = move_number.min(LATE_MOVE);
    (first * (LATE_MOVE - played) + last * played) / LATE_MOVE
}

/// The soft and the hard limit for one move on `clock`.
fn share_of(clock: GameClock, overhead: Duration, move_number: u32) -> (Duration, Duration) {
    let part = |time: Duration, share: i32| time * share as u32 / 1024;
    let increment = clock.increment.min(LONGEST);
    let horizon = horizon(increment, move_number);
    let moves =
        clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(horizon));
    let shortfall = overhead.saturating_sub(increment) * RESERVED_MOVES.min(moves - 1);
    let reserve = overhead + STALL + shortfall;
    let available = clock.remaining.min(LONGEST).saturating_sub(overhead);
    let spare = clock.remaining.min(LONGEST).saturating_sub(reserve);
    let spare = spare.max(available.saturating_sub(LAST_RESERVE) / 8);

    let soft = spare / moves + part(increment, params::time_increment_share());
    // With nothing to spare only half the increment is spent, so that the reserve fills again.
    let affordable = part(spare, params::time_limit_share()) + increment / 2;
    let hard =
        part(available, params::time_limit_share()).min(affordable).min(soft * HARD_PER_SOFT);
    (soft.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    /// From nothing to centuries, with every order of magnitude about as likely.
    fn times() -> impl Strategy<Value = Duration> {
        (any::<u64>(), 20..64).prop_map(|(ms, shift)| Duration::from_millis(ms >> shift))
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_limits_fit_the_clock_and_grow_with_it(
            [remaining, increment, overhead, more] in [times(), times(), times(), times()],
            moves_to_go in prop::option::of(0..100u32),
            move_time in prop::option::of(times()),
            move_number in 0..2 * LATE_MOVE,
        ) {
            let limits_with = |remaining| {
                let clock = Some(GameClock { remaining, increment, moves_to_go });
                TimeLimits::new(&Limits { clock, move_time, ..Limits::default() }, overhead, move_number)
            };
            let (now, richer) = (limits_with(remaining), limits_with(remaining + more));
            let hard = now.hard.unwrap();
            prop_assert!(hard <= remaining.saturating_sub(overhead.min(LONGEST)));
            prop_assert!(move_time.map_or(now.soft <= now.hard, |fixed| hard <= fixed));
            prop_assert!(now.soft <= richer.soft && now.hard <= richer.hard);
        }
    }

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn no_clock_is_overdrawn() {
        let times = [0, 1, 9, 50, 1_000, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40), Some(u32::MAX)] {
                let (soft, hard) =
                    share_of(GameClock { remaining, increment, moves_to_go }, OVERHEAD, u32::MAX);
                assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD));
            }
        }
    }

    #[test]
    fn a_large_overhead_leaves_some_time_to_think() {
        let remaining = Duration::from_millis(1_700);
        let clock = GameClock { remaining, increment: Duration::ZERO, moves_to_go: None };
        assert!(share_of(clock, 10 * OVERHEAD, 1).0 >= Duration::from_millis(4));
    }

    #[test]
    fn an_endless_game_keeps_time_for_a_stall_even_if_each_move_runs_to_its_limit() {
        let latency = Duration::from_micros(400);
        for (start, increment) in [(500, 5), (1_000, 10), (3_000, 30), (60_000, 1_000)] {
            let [mut remaining, increment] = [start, increment].map(Duration::from_millis);
            for move_number in 1..=1000 {
                let clock = GameClock { remaining, increment, moves_to_go: None };
                remaining -= share_of(clock, OVERHEAD, move_number).1 + latency;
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
            for move_number in 1..=300 {
                let clock = GameClock { remaining, increment: Duration::ZERO, moves_to_go: None };
                let spent = share_of(clock, OVERHEAD, move_number).1 + latency;
                assert!(spent < remaining, "{seconds} s");
                remaining -= spent;
            }
        }
    }
}
