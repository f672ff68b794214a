//! Benchmarks the search under each root driver: PVS, MTD(f), SSS* and Dual*.

use crate::games::Turn;
use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use ravelin::internals::{Driver, Request, Searcher, on_search_stack};
use ravelin::{Game, Limits};
use std::cell::RefCell;
use std::sync::Arc;

pub fn bench(games: &[Turn]) {
    // The search needs a larger stack than the main thread has. A `Criterion` cannot be sent to
    // another thread, so the search thread creates its own.
    on_search_stack(|| searches(&mut crate::harness::criterion(), games)).expect("a thread");
}

/// Searches the same positions to the same depth with each root driver. Each benchmark's name
/// includes the number of nodes that the driver needed.
fn searches(criterion: &mut Criterion, games: &[Turn]) {
    let searcher = RefCell::new(Searcher::new());
    let limits = Limits::new().depth(9);
    let search_all = |driver| {
        let search = |turn: &Turn| {
            let request = Request { driver, ..Request::new(Game::new(turn.position), limits) };
            searcher.borrow_mut().search(request, &Arc::default(), &mut |_| ()).nodes
        };
        games.iter().skip(20).step_by(games.len() / 12).map(search).sum::<u64>()
    };
    let clear = || searcher.borrow_mut().clear();
    let mut group = criterion.benchmark_group("search");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for driver in Driver::ALL {
        clear();
        let nodes = search_all(driver);
        group.throughput(Throughput::Elements(nodes));
        group.bench_function(format!("{}/{nodes}-nodes", driver.name()), |bencher| {
            let search = |()| assert_eq!(search_all(driver), nodes, "the search is repeatable");
            bencher.iter_batched(clear, search, BatchSize::PerIteration);
        });
    }
}
