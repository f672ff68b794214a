//! The public library, used as another crate uses it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ravelin::{Engine, Epd, Game, Limits, Pgn, Position, Square, Stopper, Value, Variant};
use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

fn game_of(start: &str, choices: &[usize]) -> Game {
    let mut game = Game::new(start.parse().unwrap());
    for choice in choices {
        let moves = game.position().legal_moves();
        let Some(&mv) = moves.get(choice % moves.len().max(1)) else { break };
        game.play(mv).unwrap();
    }
    game
}

fn games() -> impl Strategy<Value = Game> {
    let starts = proptest::sample::select(vec![
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "1r2k1r1/pPp4p/8/3pP3/8/8/P1P3pP/1R2K1R1 b GBgb - 3 17",
    ]);
    (starts, proptest::collection::vec(0..999_usize, 0..80))
        .prop_map(|(start, choices)| game_of(start, &choices))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_and_its_tags_come_back_from_pgn(game in games(), name in r#"[a-zé"\\\[\]{}%;]{1,12}"#) {
        let mut pgn = Pgn::from(&game);
        pgn.set_tag("White", &name).unwrap();
        let read: Pgn = pgn.to_string().parse().unwrap();
        prop_assert_eq!((read.game(), read.tag("White")), (game, Some(name.as_str())));
    }

    #[test]
    fn a_position_comes_back_from_fen_and_epd(game in games()) {
        let position = *game.position();
        let epd: Epd = format!("{position} id \"a; b\"; acd 3;").parse().unwrap();
        prop_assert_eq!(epd.position(), &position);
        prop_assert_eq!(epd.to_string().parse::<Epd>().unwrap(), epd);
        prop_assert!(HashSet::from([position]).contains(&position.to_fen().parse().unwrap()));
    }

    #[test]
    fn a_move_of_another_position_is_legal_or_changes_nothing(mut game in games(), other in games()) {
        for mv in other.position().legal_moves() {
            let before = game.clone();
            let is_legal = before.position().legal_moves().contains(&mv);
            prop_assert!(!before.position().to_san(mv).is_empty());
            prop_assert_eq!(game.play(mv).is_ok(), is_legal);
            prop_assert_eq!(game == before, !is_legal);
        }
    }

    #[test]
    fn noise_is_an_error_with_a_message(text in "[ -~é½♞]{0,20}[\u{1}§]x") {
        let start = Position::start();
        let errors = [
            text.parse::<Position>().unwrap_err().to_string(),
            text.parse::<Epd>().unwrap_err().to_string(),
            text.parse::<Square>().unwrap_err().to_string(),
            start.parse_san(&text).unwrap_err().to_string(),
            start.parse_uci(&text, Variant::Chess960).unwrap_err().to_string(),
            format!("1. e5 {text}").parse::<Pgn>().unwrap_err().to_string(),
        ];
        prop_assert!(errors.iter().all(|it| !it.is_empty()));
    }
}

#[test]
fn a_refused_option_leaves_the_engine_usable() {
    let mut engine = Engine::new();
    for (name, value) in [
        ("Hash", "0"),
        ("Hash", "99999999999999999999"),
        ("Threads", "-1"),
        ("EvalFile", "no such file"),
        ("Debug Log File", "log"),
        ("", ""),
    ] {
        assert!(engine.set_option(name, value).is_err(), "{name} {value}");
    }
    assert!(engine.search(&Game::default(), Limits::new().depth(2)).unwrap().best_move.is_some());
}

#[test]
fn every_extreme_limit_gives_a_move() {
    let (mut engine, none) = (Engine::new(), Limits::new());
    for limits in [
        none.depth(0),
        none.nodes(0),
        none.time(Duration::ZERO),
        none.clock(Duration::ZERO, Duration::MAX),
        none.depth(u32::MAX).time(Duration::MAX).clock(Duration::MAX, Duration::MAX).nodes(500),
    ] {
        let analysis = engine.search(&Game::default(), limits).unwrap();
        assert!(analysis.best_move.is_some() && !analysis.lines.is_empty(), "{limits:?}");
    }
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    for (fen, value) in [
        ("R3k3/8/4K3/8/8/8/8/8 b", Value::IsMated(0)),
        ("k7/2Q5/8/8/8/8/8/4K3 b", Value::Centipawns(0)),
    ] {
        let analysis = Engine::new().search(&game_of(fen, &[]), Limits::new().depth(3)).unwrap();
        assert_eq!((analysis.best_move, analysis.lines[0].value), (None, value));
    }
}

#[test]
fn a_panic_of_the_caller_comes_back_to_it_and_the_engine_goes_on() {
    let (mut engine, game) = (Engine::new(), Game::default());
    engine.set_option("Threads", 2).unwrap();
    let search = || engine.search_with(&game, Limits::new(), &Stopper::new(), |_| panic!("mine"));
    let payload = panic::catch_unwind(AssertUnwindSafe(search)).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"mine"));
    assert!(engine.search(&game, Limits::new().depth(3)).unwrap().best_move.is_some());
}

#[test]
fn a_file_in_the_wrong_encoding_names_the_way_out() {
    let file = &b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *"[..];
    let error = Pgn::read_encoded(file, "utf-8").unwrap().find_map(Result::err).unwrap();
    assert!(error.to_string().ends_with("with Pgn::read_encoded"), "{error}");
    assert!(Pgn::read_encoded(file, "klingon").is_err());
}

#[test]
fn a_stray_byte_does_not_end_the_read() {
    let game = "[White \"Réti\"]\n1. Nf3 *\n".as_bytes();
    // Past the first MiB, which is all that is at hand when the reading begins.
    let file = [game, &[b'\n'; 1 << 20], b"1. e4 {caf\xe9} *\n", game].concat();
    let games: Vec<Pgn> = Pgn::read(&file[..]).map(Result::unwrap).collect();
    assert_eq!((games.len(), &games[2], games[2].tag("White")), (3, &games[0], Some("Réti")));
    assert_eq!(games[1], "1. e4 {café} *".parse().unwrap());
    let guesses: Vec<_> = games.iter().map(Pgn::guessed_encoding).collect();
    assert_eq!(guesses, [None, Some("windows-1252"), None]);
    let strict = Pgn::read_encoded(&file[..], "utf-8").unwrap().map(|game| game.is_ok());
    assert_eq!(strict.collect::<Vec<_>>(), [true, false, true]);
}
