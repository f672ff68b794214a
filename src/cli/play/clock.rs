//! The chess clock.

use crate::notation::pgn::command::clock_text;
use std::str::FromStr;
use std::time::{Duration, Instant};

/// The longest time that `--clock` takes, for the game or for a move.
const LONGEST: Duration = Duration::from_hours(24);

/// The time for the game, and the time that each move adds.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Allowance {
    pub base: Duration,
    pub increment: Duration,
}

/// Reads `10+5`, which is minutes and seconds, or `10` without an increment.
impl FromStr for Allowance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let time = |number: &str, unit: f64| {
            let seconds = number.trim().replace(',', ".").parse::<f64>().ok()? * unit;
            Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= LONGEST)
        };
        // PGN's `TimeControl` counts whole seconds.
        let base =
            time(minutes, 60.0).map(|it| Duration::from_secs(it.as_secs_f64().round() as u64));
        let increment = time(seconds, 1.0).filter(|it| it.subsec_nanos() == 0);
        match base.filter(|it| !it.is_zero()).zip(increment) {
            Some((base, increment)) => Ok(Self { base, increment }),
            None => Err("a clock is minutes and whole seconds a move, as in 10+5 or 0.5+0, \
                         and runs from one second to 24 hours"),
        }
    }
}

/// The clocks of both players. That of the side to move is running.
pub(super) struct ChessClock {
    pub allowance: Allowance,
    /// For each half-move, the time that its player had left after it.
    pub readings: Vec<Duration>,
    turn_began: Instant,
}

impl ChessClock {
    pub fn start(allowance: Allowance) -> Self {
        Self { allowance, readings: Vec::new(), turn_began: Instant::now() }
    }

    /// The time that the side to move has left.
    pub fn running(&self) -> Duration {
        self.reading(1).saturating_sub(self.turn_began.elapsed())
    }

    /// The time that the other side has left.
    pub fn waiting(&self) -> Duration {
        self.reading(0)
    }

    fn reading(&self, plies_back: usize) -> Duration {
        self.readings.iter().nth_back(plies_back).copied().unwrap_or(self.allowance.base)
    }

    /// Ends a move, and starts the other player's clock.
    pub fn press(&mut self) {
        self.readings.push(self.running() + self.allowance.increment);
        self.turn_began = Instant::now();
    }

    /// Sets both clocks back to where they stood after so many half-moves.
    pub fn rewind(&mut self, plies: usize) {
        self.readings.truncate(plies);
        self.turn_began = Instant::now();
    }
}

/// A time in whole seconds as `[%clk]` has it, such as `0:09:58`.
pub(super) fn dial(time: Duration) -> String {
    clock_text(Duration::from_secs(time.as_secs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_minutes_and_seconds() {
        let read = |text: &str| {
            text.parse().map(|it: Allowance| [it.base, it.increment].map(|it| it.as_secs()))
        };
        for (text, seconds) in
            [("10+5", [600, 5]), ("3", [180, 0]), ("0.5 + 1", [30, 1]), ("2|1", [120, 1])]
        {
            assert_eq!(read(text), Ok(seconds));
        }
        for text in
            ["", "+5", "0+5", "-1", "5+-1", "5+", "5+0.5", "nan", "inf", "1e9", "5+3+1", "5:00"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn each_player_pays_for_their_own_moves() {
        let mut clock = ChessClock::start("10+5".parse().unwrap());
        clock.turn_began -= Duration::from_millis(2_500);
        clock.press();
        assert_eq!(dial(clock.waiting()), "0:10:02");
        clock.press();
        assert!(clock.waiting() > clock.running() && clock.running() > clock.allowance.base);
        clock.rewind(0);
        assert_eq!(dial(clock.waiting()), "0:10:00");
    }
}
