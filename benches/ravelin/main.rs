//! `cargo bench`: the engine's building blocks, and the classic techniques side by side.
//!
//! Every contestant is checked against a reference before it is timed.

mod fills;
mod games;
mod perft;
mod popcount;
mod position;
mod rotated;
mod scans;
mod search;
mod sliders;
mod transformations;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use std::time::Duration;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group in which each run does `elements` operations.
fn group<'a>(criterion: &'a mut Criterion, name: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(elements as u64));
    group
}

/// Checks that `work` gives `expected`, and then times it, with the instructions of `simd`.
macro_rules! contest {
    ($group:expr, $name:expr, $simd:expr, $expected:expr, $work:expr) => {{
        let run = || {
            ravelin::cpu::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            )
        };
        assert_eq!(run(), $expected, "{} is wrong", $name);
        $group.bench_function($name, |bencher| bencher.iter(run));
    }};
}
use contest;

/// Folds `$answer` over `$inputs` into a number that depends on every answer and on their order.
/// The inputs are hidden one by one, or the compiler would turn a scalar contestant into vectors.
macro_rules! checksum {
    ($inputs:expr, |$input:pat_param| $answer:expr) => {{
        let mut sum = 0u64;
        for input in $inputs.iter() {
            let $input = std::hint::black_box(input);
            sum = sum.rotate_left(1).wrapping_add($answer);
        }
        sum
    }};
}
use checksum;

fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(2000)
        .configure_from_args()
}

fn main() {
    let mut criterion = criterion();
    let games = games::load();
    let sets = games::sets(&games);
    popcount::bench(&mut criterion, &sets);
    scans::bench(&mut criterion, sets.as_flattened());
    transformations::bench(&mut criterion, sets.as_flattened());
    sliders::bench(&mut criterion, &games);
    fills::bench(&mut criterion, &games);
    position::bench(&mut criterion, &games);
    perft::bench(&mut criterion);
    search::bench(&games);
    criterion.final_summary();
}
