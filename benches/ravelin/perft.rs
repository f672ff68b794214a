//! Benchmarks perft on each CPU level, and cozy-chess's perft for comparison.

use crate::harness::group;
use criterion::{Criterion, SamplingMode};
use ravelin::internals::{Counter, Level, Method, Settings, Token};
use ravelin::{Position, Variant};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn bench(criterion: &mut Criterion) {
    perft(criterion, "perft-start-5", &Position::start(), 5);
    let kiwipete = Position::from_fen(KIWIPETE, Variant::Standard).expect("the FEN is legal");
    perft(criterion, "perft-kiwipete-4", &kiwipete, 4);
}

pub fn cozy(position: &Position) -> cozy_chess::Board {
    position.to_fen().parse().expect("both libraries read FEN")
}

pub fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                nodes += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    nodes
}

fn perft(criterion: &mut Criterion, name: &str, position: &Position, depth: u32) {
    let board = cozy(position);
    let nodes = cozy_perft(&board, depth);
    let mut group = group(criterion, name, nodes as usize);
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("cozy-chess", |bencher| bencher.iter(|| cozy_perft(&board, depth)));
    let mut enter = |name: &str, settings| {
        let counter = Counter::new(settings).expect("the level is available");
        let count = || counter.count(position, depth).expect("the depth is small");
        assert_eq!(count(), nodes.into(), "{name} is wrong");
        group.bench_function(name, |bencher| bencher.iter(count));
    };
    enter("bulk", Settings { method: Method::Bulk, ..Settings::default() });
    enter("stats", Settings { stats: true, ..Settings::default() });
    // The `popcnt` level is skipped, because it runs the same perft code as `portable`.
    for level in Token::available().into_iter().filter(|level| level.level() != Level::Popcnt) {
        enter(&level.level().to_string(), Settings { level: Some(level), ..Settings::default() });
    }
}
