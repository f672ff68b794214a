//! Our processor time over a peer's, for the table in `docs/library.md`.
//!
//! `cargo bench -- ratio` prints only these rows, and `cargo bench -- ratio/fen` only those whose
//! names start with `fen`.

use cpu_time::ProcessTime;
use std::hint::black_box;
use std::time::Duration;

/// How often the two sides take turns. Other work on the machine then disturbs both alike.
const ROUNDS: usize = 7;
/// The least processor time of one side's turn.
const TURN: Duration = Duration::from_millis(15);

/// The first word on the command line that is not a flag.
fn filter() -> String {
    std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default()
}

/// Whether the command line asks for nothing but ratios.
pub fn is_only_wish() -> bool {
    filter().starts_with("ratio")
}

/// Whether the command line asks for the row `name`. Ask before preparing a large input.
pub fn is_wanted(name: &str) -> bool {
    format!("ratio/{name}").contains(&filter())
}

/// Prints the processor time of `ours` over that of `theirs`, as the median of several rounds.
/// One call of either performs `operations` operations, and the two must return the same answer.
pub fn compare<T: PartialEq + std::fmt::Debug>(
    name: &str,
    peer: &str,
    operations: usize,
    mut ours: impl FnMut() -> T,
    mut theirs: impl FnMut() -> T,
) {
    if is_wanted(name) {
        assert_eq!(ours(), theirs(), "{name}: the answer is not that of {peer}");
        let each = |seconds: f64| seconds / operations as f64;
        report(
            name,
            peer,
            || each(seconds_per_call(&mut ours)),
            || each(seconds_per_call(&mut theirs)),
        );
    }
}

/// Like [`compare`], for sides that measure themselves. Each returns the seconds of one operation.
pub fn report(
    name: &str,
    peer: &str,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) {
    if is_wanted(name) {
        let mut rounds = [(); ROUNDS].map(|()| (ours(), theirs()));
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (ours, theirs) = rounds[ROUNDS / 2];
        let (ratio, ours, theirs) = (ours / theirs, ours * 1e9, theirs * 1e9);
        println!("ratio/{name:34}{ratio:7.3}  {ours:12.1} ns, over {theirs:12.1} ns of {peer}");
    }
}

/// The processor time of one call of `work`, on all threads, user and system time together.
pub fn seconds_per_call<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut calls) = (ProcessTime::now(), 0);
    // The clock is slow to read, so the calls between two readings double.
    while calls == 0 || start.elapsed() < TURN {
        (0..=calls).for_each(|_| drop(black_box(work())));
        calls = 2 * calls + 1;
    }
    start.elapsed().as_secs_f64() / f64::from(calls)
}
