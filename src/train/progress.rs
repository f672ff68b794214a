//! Shows how far a long job is: a bar on a terminal, and a line now and then in a log.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

const TICKS: u64 = 1000;
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Prints a line of results. A closed pipe must not end hours of work, so it ignores errors.
pub(super) fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// The progress of a job, on standard error.
pub(super) struct Meter {
    bar: Option<ProgressBar>,
    started: Instant,
    /// The share of the job, from 0 to 1, that was done before this process resumed it.
    resumed_at: f64,
    logged: Mutex<Instant>,
}

impl Meter {
    pub fn new(resumed_at: f64) -> Self {
        let style =
            ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is sound");
        let bar = stderr().is_terminal().then(|| ProgressBar::new(TICKS).with_style(style));
        Self { bar, started: Instant::now(), resumed_at, logged: Mutex::new(Instant::now()) }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// `done` is the share of the whole job, from 0 to 1.
    pub fn update(&self, done: f64, status: impl FnOnce() -> String) {
        let line = || {
            let left = self.seconds() * (1.0 - done) / (done - self.resumed_at);
            let left = FormattedDuration(Duration::try_from_secs_f64(left).unwrap_or_default());
            format!("{:5.1}%, {left} left: {}", 100.0 * done, status())
        };
        if let Some(bar) = &self.bar {
            bar.set_position((done * TICKS as f64) as u64);
            bar.set_message(line());
        } else if let Ok(mut logged) = self.logged.try_lock()
            && logged.elapsed() >= LOG_INTERVAL
        {
            *logged = Instant::now();
            let _ = writeln!(stderr(), "{}", line());
        }
    }

    /// Prints a line of results above the bar.
    pub fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(line)),
            None => say(line),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
