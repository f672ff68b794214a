//! Parsers for the kinds of argument that several commands take.

use std::num::NonZero;
use std::thread;

use crate::search::STACK_SIZE;

const MAX_COUNT: f64 = 1e15;

/// A positive whole number, perhaps with a suffix: `500k`, `1.5M`, `2G`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let suffixed = |(suffix, unit)| Some((text.strip_suffix(suffix)?, unit));
    let (digits, unit) =
        [('k', 1e3), ('M', 1e6), ('G', 1e9)].into_iter().find_map(suffixed).unwrap_or((text, 1.0));
    match digits.parse::<f64>().map(|number| number * unit) {
        Ok(count) if (1.0..=MAX_COUNT).contains(&count) && (count - count.round()).abs() < 1e-3 => {
            Ok(count.round() as u64)
        }
        _ => Err(format!(
            "expected a whole number from 1 to {MAX_COUNT:e}, such as 5000, 500k, 1.5M or 2G"
        )),
    }
}

/// A [`count`] of at most `LIMIT`.
pub(super) fn count_up_to<const LIMIT: usize>(text: &str) -> Result<usize, String> {
    let count = usize::try_from(count(text)?).ok().filter(|&count| count <= LIMIT);
    count.ok_or_else(|| format!("the limit is {LIMIT}"))
}

/// A number above zero, and at most `LIMIT`.
pub(super) fn positive_up_to<const LIMIT: u32>(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= f64::from(LIMIT));
    number.ok_or_else(|| format!("expected a number above 0 and at most {LIMIT}"))
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count_up_to::<1024>)]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// Runs `work` with this many threads at the service of its parallel iterators.
    pub fn install(self, work: impl FnOnce() -> anyhow::Result<()> + Send) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).stack_size(STACK_SIZE);
        pool.build()?.install(work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_suffixes_and_nothing_else() {
        for (text, value) in
            [("7", 7), ("1.1k", 1100), ("330M", 330_000_000), ("2G", 2_000_000_000)]
        {
            assert_eq!(count(text), Ok(value));
        }
        for text in ["", "0", "-1", "1.5", "k", "1m", "inf", "NaN", "1e30"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
