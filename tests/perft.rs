//! Every way of counting gives the same numbers, and those are the published ones.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use ravelin::internals::{
    Bookmark, Case, Count, Counter, Error, Method, Settings, Setup, SliderChoice, Token, Watcher,
};
use ravelin::{Color, Position, Role, Square, Variant};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap()
}

fn counter(settings: Settings) -> Counter {
    Counter::new(settings).unwrap()
}

fn by(method: Method) -> Settings {
    Settings { method, ..Settings::default() }
}

fn with_stats(settings: Settings) -> Settings {
    Settings { stats: true, ..settings }
}

fn hashed(hash_megabytes: usize, settings: Settings) -> Settings {
    Settings { hash_megabytes, ..settings }
}

fn on_every_level() -> Vec<Counter> {
    on_every_level_with(Settings::default())
}

fn on_every_level_with(settings: Settings) -> Vec<Counter> {
    let on = |level| counter(Settings { level: Some(level), ..settings });
    Token::available().into_iter().map(on).collect()
}

/// One side's king, the files of its castling rooks, and its other pieces, as White sees them.
type Army = (usize, Vec<u8>, Vec<(Role, usize)>);

/// Kings that can often castle, pawns that are often about to promote or to meet en passant, and
/// sliders enough for pins and checks.
fn army() -> impl Strategy<Value = Army> {
    let king = prop_oneof![Just(4), 0..8usize, 0..64usize];
    let rooks = prop_oneof![Just(vec![0, 7]), prop::collection::vec(0..8u8, 0..3)];
    let pawn = (Just(Role::Pawn), prop_oneof![8..16usize, 32..40usize, 8..56usize]);
    let piece = (prop::sample::select(&Role::PROMOTIONS[..]), 0..64usize);
    (king, rooks, prop::collection::vec(prop_oneof![3 => pawn, 2 => piece], 0..14))
}

fn positions() -> impl Strategy<Value = Position> {
    let parts = ([army(), army()], any::<bool>(), 0..8u8);
    parts.prop_filter_map("unplayable", |(armies, is_white, passed_file)| {
        let mut setup = Setup::EMPTY;
        for (color, (king, rooks, pieces)) in Color::ALL.into_iter().zip(armies) {
            let square = |index| Square::from_index(index).relative_to(color);
            pieces.iter().for_each(|&(role, at)| setup.put(role.of(color), square(at)));
            for rook in rooks.into_iter().map(|file| square(file.into())) {
                setup.put(Role::Rook.of(color), rook);
                setup.castling_rooks |= rook;
            }
            setup.put(Role::King.of(color), square(king));
        }
        setup.side_to_move = if is_white { Color::White } else { Color::Black };
        setup.en_passant = Some(Square::new(passed_file, 5).relative_to(setup.side_to_move));
        setup.into_position().ok()
    })
}

fn check_against(reference: Settings, fast: &[Counter], depths: &[u32], cases: u32) {
    let reference = counter(reference);
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(cases.into()),
        max_local_rejects: u32::MAX,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&positions(), |position| {
        for &depth in depths {
            let expected = reference.divide(&position, depth, Watcher::NONE).unwrap();
            for counter in fast {
                let divided = counter.divide(&position, depth, Watcher::NONE).unwrap();
                prop_assert_eq!(&divided, &expected, "{} at depth {}", position.to_fen(), depth);
                let total = counter.count(&position, depth).unwrap();
                prop_assert_eq!(total, expected.total.nodes, "{}", position.to_fen());
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_fast_counter_equals_making_every_move() {
    check_against(by(Method::EveryMove), &on_every_level(), &[1, 2, 3, 4], 80);
}

#[test]
fn the_fast_counter_equals_bulk_counting() {
    check_against(by(Method::Bulk), &on_every_level(), &[4], 300);
}

#[test]
fn the_fast_statistics_equal_those_from_making_every_move() {
    let fast = on_every_level_with(with_stats(Settings::default()));
    check_against(with_stats(by(Method::EveryMove)), &fast, &[1, 4], 40);
}

#[test]
fn merging_transpositions_changes_no_count() {
    let stats = with_stats(Settings::default());
    check_against(stats, &[counter(hashed(1, stats))], &[5], 12);
    check_against(
        Settings::default(),
        &on_every_level_with(hashed(1, Settings::default())),
        &[5],
        6,
    );
    let slow = counter(hashed(1, by(Method::Bulk)));
    let position = position("1r2k2r/2p5/8/3P4/5p2/8/4P3/4K2R w Kk -");
    assert_eq!(
        slow.count(&position, 5).ok(),
        counter(Settings::default()).count(&position, 5).ok()
    );
}

#[test]
#[ignore = "slow: 20,000 positions"]
fn exhaustive_random_positions() {
    check_against(by(Method::Bulk), &on_every_level(), &[4], 20_000);
    let stats = with_stats(Settings::default());
    check_against(with_stats(by(Method::Bulk)), &on_every_level_with(stats), &[4], 3000);
    check_against(stats, &[counter(hashed(2, stats))], &[5], 2000);
}

#[test]
fn published_counts_hold_on_every_level() {
    let lines = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - ;D0 1 ;D1 20 ;D2 400 ;D6 119060324",
        &format!("{KIWIPETE} ;D3 97862 ;D5 193690690"),
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - ;D6 11030083",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - ;D5 15833292",
        "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - ;D5 8146062",
        "4r3/3k4/8/8/8/8/6PP/qR1K1R2 w KQ - ;D4 405636",
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - ;D3 19073",
    ];
    for counter in on_every_level() {
        for line in lines {
            let case: Case = line.parse().unwrap();
            for (depth, nodes) in case.counts {
                assert_eq!(counter.count(&case.position, depth).unwrap(), nodes, "{line}");
            }
        }
    }
}

#[test]
fn positions_with_hundreds_of_moves_fit_in_the_queues() {
    let crowded = position("knQQQQQQ/pp5Q/Q6Q/Q6Q/Q6Q/Q3r2Q/B6Q/KBQQQQQQ b - -");
    for depth in [3, 4] {
        let expected = counter(by(Method::Bulk)).count(&crowded, depth).unwrap();
        assert!(expected > 0);
        for counter in on_every_level() {
            assert_eq!(counter.count(&crowded, depth).unwrap(), expected);
        }
    }
}

#[test]
fn every_slider_counts_the_same_or_names_the_level_that_it_needs() {
    for level in Token::available() {
        use SliderChoice::*;
        for sliders in [Magic, Pext, Pdep, Hyperbola, HyperbolaSimd, KoggeStone] {
            let settings =
                Settings { sliders: Some(sliders), level: Some(level), ..by(Method::Bulk) };
            match Counter::new(settings) {
                Ok(counter) => assert_eq!(counter.count(&position(KIWIPETE), 3).unwrap(), 97_862),
                Err(Error::SlidersUnavailable(_, needed)) => assert!(needed > level.level()),
                Err(error) => panic!("{error}"),
            }
        }
    }
}

#[test]
fn stats_are_those_of_the_published_tables() {
    let kinds = |position: &Position, depth| {
        counter(with_stats(Settings::default()))
            .divide(position, depth, Watcher::NONE)
            .unwrap()
            .total
            .kinds
    };
    assert_eq!(kinds(&Position::start(), 4), [1576, 0, 0, 0, 469, 8]);
    assert_eq!(kinds(&Position::start(), 5), [82_719, 258, 0, 0, 27_351, 347]);
    assert_eq!(kinds(&position(KIWIPETE), 1), [8, 0, 2, 0, 0, 0]);
    assert_eq!(kinds(&position(KIWIPETE), 2), [351, 1, 91, 0, 3, 0]);
    assert_eq!(kinds(&position(KIWIPETE), 4), [757_163, 1929, 128_013, 15_172, 25_523, 43]);
}

#[test]
fn threads_and_a_hash_that_needs_many_passes_change_nothing() {
    let shared = counter(Settings { threads: 4, hash_megabytes: 1, ..Settings::default() });
    assert_eq!(shared.count(&Position::start(), 7).unwrap(), 3_195_901_860);
    assert_eq!(shared.count(&position(KIWIPETE), 5).unwrap(), 193_690_690);
}

#[test]
fn parts_add_up_to_the_whole() {
    for (depth, whole) in [(0, 1), (1, 20), (2, 400), (3, 8902), (6, 119_060_324)] {
        for parts in [3, 25] {
            let share = |number: usize| {
                let part = format!("{number}/{parts}").parse().unwrap();
                let settings = Settings { part, threads: 1 + number % 2, ..Settings::default() };
                counter(hashed(number % 3, settings)).count(&Position::start(), depth).unwrap()
            };
            assert_eq!((1..=parts).map(share).sum::<u128>(), whole, "{parts} at depth {depth}");
        }
    }
}

#[test]
fn counts_pass_64_bits_and_are_refused_past_128() {
    let hashed = counter(hashed(32, Settings::default()));
    let kings = position("k7/8/8/8/8/8/8/7K w - -");
    let below = |mv| hashed.count(&kings.play(mv), 27).unwrap();
    let whole = hashed.count(&kings, 28).unwrap();
    assert!(whole > u64::MAX.into());
    assert_eq!(kings.legal_moves().into_iter().map(below).sum::<u128>(), whole);
    assert!(matches!(hashed.count(&kings, 64), Err(Error::Overflow)));
    assert!(matches!(hashed.count(&kings, 65), Err(Error::TooDeep(65))));
}

#[test]
fn an_endless_count_can_be_stopped() {
    let polls = AtomicU32::new(0);
    let is_stopped = || polls.fetch_add(1, Relaxed) > 100;
    let watcher = Watcher { is_stopped: &is_stopped, ..Watcher::NONE };
    let count = counter(Settings::default()).divide(&Position::start(), 20, watcher);
    assert!(matches!(count, Err(Error::Stopped)));
}

#[test]
fn a_count_resumes_from_any_bookmark_with_other_threads_and_memory() {
    let position = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -");
    for (depth, megabytes, is_divided) in [(6, 0, true), (8, 1, false), (7, 1, true)] {
        let (count, settings) =
            (Count { position: &position, depth, is_divided }, Settings::default());
        let bookmarks = Mutex::new(Vec::new());
        let on_progress =
            &|_, bookmark: &Bookmark| bookmarks.lock().unwrap().push(bookmark.clone());
        let (mut end, watcher) = (Bookmark::default(), Watcher { on_progress, ..Watcher::NONE });
        let first = counter(hashed(megabytes, Settings { threads: 3, ..settings }));
        let whole = first.resume(count, &mut end, watcher).unwrap();
        assert_eq!(whole.total.nodes, [11_030_083, 178_633_661, 3_009_794_393][depth as usize - 6]);

        let bookmarks = bookmarks.into_inner().unwrap();
        let some = bookmarks.iter().rev().step_by(bookmarks.len() / 7).take(4).cloned();
        for mut bookmark in some.chain([end]) {
            let second = counter(hashed(3 * megabytes, settings));
            assert_eq!(second.resume(count, &mut bookmark, Watcher::NONE).unwrap(), whole);
        }
    }
}

#[test]
#[ignore = "needs the suites in RAVELIN_TEST_DATA"]
fn the_suites_pass_on_every_level() {
    let data = std::path::PathBuf::from(std::env::var_os("RAVELIN_TEST_DATA").unwrap());
    let counters = on_every_level();
    for (name, lines) in [("standard", 128), ("chess960", 960), ("tricky", 26)] {
        let text = std::fs::read_to_string(data.join(format!("perft/{name}.epd"))).unwrap();
        assert_eq!(text.lines().count(), lines);
        for line in text.lines() {
            let case: Case = line.parse().unwrap();
            for (depth, nodes) in case.counts.into_iter().filter(|count| count.1 < 2_000_000) {
                for counter in &counters {
                    assert_eq!(counter.count(&case.position, depth).unwrap(), nodes, "{line}");
                }
            }
        }
    }
}
