//! Works out how long each move took, from a game's clock comments and its time control.

use super::comments::command;
use crate::notation::pgn::{Record, command::duration};
use crate::types::Color;
use serde::{Serialize, Serializer};
use std::iter;
use std::time::Duration;

/// Clock readings are rounded, so a clock may appear to gain this much on a move although no new
/// period has begun.
const ROUNDING: Duration = Duration::from_secs(1);

/// The clock reading and the thinking time of one move, where the PGN gives enough to know them.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
pub struct MoveTimes {
    /// The time left on the mover's clock after the move.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "seconds")]
    pub clock: Option<Duration>,
    /// The time that the move took.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "seconds")]
    pub spent: Option<Duration>,
}

fn seconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|it| it.as_secs_f64()).serialize(serializer)
}

/// The times of each move of the main line, from `[%clk]`, `[%emt]` and the `TimeControl` tag.
pub fn times(record: &Record) -> Vec<MoveTimes> {
    let moves = &record.main_line.moves;
    let read = |name| moves.iter().map(move |it| command(it, name).and_then(duration));
    let mut times: Vec<MoveTimes> =
        read("clk").zip(read("emt")).map(|(clock, spent)| MoveTimes { clock, spent }).collect();
    let Some(control) = TimeControl::parse(record.tag("TimeControl").unwrap_or("?")) else {
        return times;
    };
    let first = usize::from(record.start.fullmove_number().max(1));
    let numbers = [first, first + usize::from(record.start.side_to_move() == Color::Black)];
    for (side, number) in numbers.into_iter().enumerate() {
        let clocks: Vec<_> = times.iter().skip(side).step_by(2).map(|it| it.clock).collect();
        let own = times.iter_mut().skip(side).step_by(2);
        for (times, spent) in own.zip(control.spent(&clocks, number)) {
            times.spent = times.spent.or(spent);
        }
    }
    times
}

/// One period of a time control, such as `40/5400+30`.
#[derive(Clone, Copy, Default)]
struct Period {
    /// The number of moves in the period, or `None` if it lasts to the end of the game.
    moves: Option<usize>,
    time: Duration,
    increment: Duration,
}

impl Period {
    fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (moves.trim().parse().ok().filter(|&it| it > 0), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let increment = duration(increment.trim_end_matches(|it: char| !it.is_ascii_digit()))?;
        Some(Self { moves, time: duration(time).unwrap_or_default(), increment })
    }
}

/// The periods of a time control. There is at least one, and the last one repeats.
struct TimeControl(Vec<Period>);

impl TimeControl {
    /// Reads a `TimeControl` tag. Returns `None` if an increment in it is not a number.
    fn parse(tag: &str) -> Option<Self> {
        let mut periods: Vec<Period> =
            tag.split([':', ',']).map(Period::parse).collect::<Option<_>>()?;
        let last = periods.pop()?;
        // A colon separates periods, but it also appears inside a time such as `1:30:00+30`. Only
        // the last period can lack a move count, so earlier parts without one are dropped.
        periods.retain(|it| it.moves.is_some());
        periods.push(last);
        Some(Self(periods))
    }

    /// Yields the time that is added to the clock for each move, starting at move 1: the increment
    /// and, if the move ends a period, the time of the next period.
    fn credits(&self) -> impl Iterator<Item = (Duration, Option<Duration>)> {
        let period = |index: usize| self.0[index.min(self.0.len() - 1)];
        (0..).flat_map(move |index| {
            let Period { moves, increment, .. } = period(index);
            let inner = iter::repeat_n((increment, None), moves.map_or(usize::MAX, |it| it - 1));
            inner.chain([(increment, Some(period(index + 1).time))])
        })
    }

    /// The time that each of one player's moves took, given the `clocks` after those moves. The
    /// first of them has the move number `number`.
    ///
    /// Clocks differ in when they add a new period's time: after the last move of the old period,
    /// one move later, or only when the old time has run out. So the new time is credited to the
    /// first move at which the clock reading rises.
    fn spent(&self, clocks: &[Option<Duration>], number: usize) -> Vec<Option<Duration>> {
        let mut spent = vec![None; clocks.len()];
        // A new period's time that no reading has shown yet, and the index of the move that earned
        // it.
        let mut due: Option<(Duration, usize)> = None;
        for (index, (increment, next)) in (0..clocks.len()).zip(self.credits().skip(number - 1)) {
            due = next.map(|time| (time, index)).or(due);
            let earlier = index.checked_sub(1).and_then(|it| clocks[it]);
            let (Some(earlier), Some(clock)) = (earlier, clocks[index]) else { continue };
            let had = earlier.saturating_add(increment);
            let added = due.take_if(|_| clock > had.saturating_add(ROUNDING));
            spent[index] = had.saturating_add(added.unwrap_or_default().0).checked_sub(clock);
        }
        // The reading never rose. Either the time has not been added yet, or the move that earned
        // it took longer than the time added. If both are possible, that move's time is unknown.
        if let Some((_, index)) = due.filter(|&(time, index)| clocks[index] >= Some(time)) {
            spent[index] = None;
        }
        spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_period_has_its_own_increment_and_adds_its_time() {
        for (tag, number, clocks, expected) in [
            ("300+2", 1, &[300, 290][..], &[Some(12)][..]),
            ("?", 1, &[300, 290], &[Some(10)]),
            ("1:30:00+30s", 1, &[5400, 5425], &[Some(5)]),
            ("40/6000:900+30", 1, &[5990, 5985], &[Some(5)]),
            ("40/6000:900+30", 39, &[100, 995, 1020], &[Some(5), Some(5)]),
            ("40/5400+30:1800+10", 39, &[100, 1925, 1930], &[Some(5), Some(5)]),
            ("40/5400:1800", 39, &[100, 95, 1890], &[Some(5), Some(5)]),
            ("40/5400:1800", 39, &[100, 95, 90, 1790], &[Some(5), Some(5), Some(100)]),
            ("40/7200:20/3600:900+30", 59, &[100, 995, 1020], &[Some(5), Some(5)]),
            ("2/60", 1, &[55, 110, 105, 160], &[Some(5); 3]),
            ("40/5400:1800", 39, &[3000, 2900, 2895], &[None, Some(5)]),
        ] {
            let clocks: Vec<_> = clocks.iter().map(|&it| Some(Duration::from_secs(it))).collect();
            let spent = TimeControl::parse(tag).unwrap().spent(&clocks, number);
            let seconds: Vec<_> = spent[1..].iter().map(|it| Some((*it)?.as_secs())).collect();
            assert_eq!(seconds, expected, "{tag} from move {number}");
        }
        assert!(TimeControl::parse("90+half a minute").is_none());
    }
}
