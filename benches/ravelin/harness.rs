//! What all benchmarks share: Criterion's settings, and checking a result before timing it.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use std::time::Duration;

pub type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Starts a benchmark group in which one iteration performs `elements` operations.
pub fn group<'a>(criterion: &'a mut Criterion, name: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(elements as u64));
    group
}

/// Asserts that `$work` gives `$expected`, and then times it. Both run with the instructions of the
/// CPU level `$simd` enabled.
macro_rules! contest {
    ($group:expr, $name:expr, $simd:expr, $expected:expr, $work:expr) => {{
        let run = || {
            ravelin::internals::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            )
        };
        assert_eq!(run(), $expected, "{} is wrong", $name);
        $group.bench_function($name, |bencher| bencher.iter(run));
    }};
}
pub(crate) use contest;

/// Folds `$answer` over `$inputs` into a number that depends on every answer and on their order.
/// Each input goes through `black_box`, or the compiler would vectorise the scalar techniques.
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
pub(crate) use checksum;

pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(2000)
        .configure_from_args()
}
