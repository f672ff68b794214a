//! What the engine itself does: moves generated and made, keys, perft and searches.

use crate::games::Turn;
use crate::{checksum, contest, group};
use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use ravelin::attacks::Backend;
use ravelin::board::{CheckSquares, Game, Key, Threats};
use ravelin::cpu::{Level, Token};
use ravelin::movegen::{self, EachMove, MoveList, Selection};
use ravelin::perft::{Counter, Method, Settings};
use ravelin::search::{Driver, Limits, Request, STACK_SIZE, Searcher};
use ravelin::types::Depth;
use ravelin::{Color, Position, Variant};
use std::cell::RefCell;
use std::hint::black_box;
use std::sync::Arc;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn bench(criterion: &mut Criterion, games: &[Turn]) {
    ravelin::with_backend!(|backend| positions(criterion, games, backend));
    perft(criterion, "perft-start-5", &Position::start(), 5);
    let kiwipete = Position::from_fen(KIWIPETE, Variant::Standard).expect("the FEN is legal");
    perft(criterion, "perft-kiwipete-4", &kiwipete, 4);
    // Criterion cannot move to another thread, and the search needs a larger stack than this one.
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
        thread.spawn_scoped(scope, || searches(&mut crate::criterion(), games)).expect("a thread");
    });
}

fn cozy(position: &Position) -> cozy_chess::Board {
    position.to_fen().parse().expect("both libraries read FEN")
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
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

#[inline(always)]
fn fresh_key(position: &Position) -> u64 {
    let mut key = Key::castling(position.castling_rooks());
    for square in position.occupied() {
        key ^= position.piece_on(square).map_or(Key(0), |piece| Key::piece(piece, square));
    }
    key ^= position.en_passant().map_or(Key(0), Key::en_passant);
    (if position.side_to_move() == Color::Black { key ^ Key::turn() } else { key }).0
}

/// One operation on each position of the games, on the level and sliders that the search uses.
fn positions(criterion: &mut Criterion, games: &[Turn], backend: impl Backend) {
    let (mut group, simd) = (group(criterion, "position", games.len()), backend.simd());
    macro_rules! enter {
        ($name:literal, $expected:expr, |$position:ident, $played:pat_param| $answer:expr) => {
            contest!(group, $name, simd, $expected, {
                checksum!(games, |&Turn { position: ref $position, played: $played }| $answer)
            })
        };
    }
    let counts = checksum!(games, |turn| cozy_perft(&cozy(&turn.position), 1));
    enter!("count-moves", counts, |position, _| {
        let mut counter = movegen::MoveCount::default();
        movegen::generate(position, Selection::All, backend, &mut counter);
        counter.0.into()
    });
    enter!("list-moves", counts, |position, _| {
        let mut moves = MoveList::new();
        movegen::generate(position, Selection::All, backend, &mut EachMove(|mv| moves.push(mv)));
        black_box(&moves).len() as u64
    });

    let keys = checksum!(games, |turn| fresh_key(&turn.position.play(turn.played)));
    enter!("make-move", keys, |position, played| black_box(&position.play(played)).key().0);
    enter!("key-afresh", checksum!(games, |turn| turn.position.key().0), |position, _| {
        fresh_key(position)
    });

    let is_direct_check = |Turn { position, played }: &Turn| {
        let is_plain = !played.is_promotion() && !played.is_castle();
        is_plain && position.play(*played).checkers().contains(played.to())
    };
    enter!(
        "check-squares",
        checksum!(games, |turn| is_direct_check(turn).into()),
        |position, mv| {
            let is_check = CheckSquares::new(position, backend).is_direct_check(position, mv);
            (is_check && !mv.is_promotion()).into()
        }
    );
    let checks = checksum!(games, |turn| turn.position.in_check().into());
    enter!("threats", checks, |position, _| {
        let threats = black_box(Threats::new(position, backend));
        threats.all.contains(position.king(position.side_to_move())).into()
    });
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
    // The popcnt level counts as the portable one does.
    for level in Token::available().into_iter().filter(|level| level.level() != Level::Popcnt) {
        enter(&level.level().to_string(), Settings { level: Some(level), ..Settings::default() });
    }
}

/// The same positions to the same depth under each root driver. The name gives the nodes needed.
fn searches(criterion: &mut Criterion, games: &[Turn]) {
    let searcher = RefCell::new(Searcher::new());
    let limits = Limits { depth: Some(Depth::new(9)), ..Limits::default() };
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
