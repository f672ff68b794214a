//! The engine, PGN and EPD as the library of version 0.1.0 documented them. Every later version
//! must pass these tests, so add to them, but never change them.

use ravelin::{
    Analysis, Color, Engine, EngineError, Epd, EpdError, FenError, Game, GameResult, Goal, Limits,
    Line, Move, Pgn, PgnError, Position, SanError, Stopper, Value, Variant,
};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

type Checked = Result<(), Box<dyn Error>>;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

#[test]
fn the_types_keep_their_traits() {
    fn is_movable<T: Default + Debug + Send + 'static>() {}
    fn is_shared<T: Clone + Default + Debug + Send + Sync>() {}
    fn is_copied<T: Copy + Eq + Default + Debug + Send + Sync>() {}
    fn is_key<T: Clone + Eq + Hash + Debug + Send + Sync>() {}
    fn is_text<T: Clone + Eq + Debug + Display + std::str::FromStr + Send + Sync>() {}
    fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
    let _ = [is_movable::<Engine>, is_shared::<Stopper>, is_shared::<Analysis>, is_shared::<Goal>];
    let _ = [is_copied::<Limits>, is_copied::<GameResult>, is_text::<Pgn>, is_text::<Epd>];
    let _ = [is_key::<Analysis>, is_key::<Line>, is_key::<Goal>, is_key::<GameResult>];
    let _ = [is_error::<EngineError>, is_error::<PgnError>, is_error::<EpdError>];
}

#[test]
fn the_engine_searches_and_evaluates() -> Checked {
    let (mut engine, game) = (Engine::new(), Game::new(BACK_RANK.parse()?));
    let Analysis { best_move, lines, nodes, elapsed, .. } =
        engine.search(&game, Limits::new().depth(4))?;
    let Line { moves, value, depth, .. } = &lines[0];
    let _: (Option<Move>, u64, Duration, &Vec<Move>) = (best_move, nodes, elapsed, moves);
    assert_eq!((lines.len(), *value, *depth), (1, Value::Mates(1), 4u32));
    assert_eq!((best_move, moves[0].to_string()), (Some(moves[0]), "a1a8".into()));

    let rook_down: Position = "4k3/pppp4/8/8/8/8/PPPP4/R3K3 b".parse()?;
    let value = engine.evaluate(&rook_down);
    assert!(matches!(value, Value::Centipawns(..-200)));
    assert_eq!(value.for_white(Color::Black), -value);

    let (start, limits) = (Game::default(), Limits::new().depth(5));
    let first = Engine::default().search(&start, limits)?;
    engine.new_game();
    assert_eq!(engine.search(&start, limits)?.nodes, first.nodes);
    Ok(())
}

#[test]
fn each_limit_and_a_stopper_end_a_search() -> Checked {
    let (mut engine, game, none) = (Engine::new(), Game::default(), Limits::new());
    let moment = Duration::from_millis(5);
    for limits in
        [none.depth(2u32), none.nodes(0u64), none.time(moment), none.clock(moment, moment)]
    {
        assert!(engine.search(&game, limits)?.best_move.is_some());
    }
    assert!(engine.search(&game, Limits::default()).is_err());

    let (stopper, mut depths) = (Stopper::new(), Vec::new());
    let remote = stopper.clone();
    let analysis = engine.search_with(&game, none, &stopper, |progress: &Analysis| {
        depths.push(progress.lines[0].depth);
        if depths.len() == 3 {
            remote.stop();
        }
    })?;
    assert_eq!(depths[..3], [1, 2, 3]);
    assert!(analysis.lines[0].depth >= 3);
    // A stopper stays stopped.
    assert!(engine.search_with(&game, none, &stopper, |_| {})?.best_move.is_some());
    Ok(())
}

#[test]
fn the_engine_takes_the_options_of_uci() -> Checked {
    let mut engine = Engine::new();
    let remarks: Vec<String> = engine.set_option("MultiPV", 3)?;
    assert!(remarks.is_empty());
    assert_eq!(engine.search(&Game::default(), Limits::new().depth(3))?.lines.len(), 3);
    for (name, value) in [("Hash", "2"), ("Clear Hash", "ignored"), ("Ponder", "true")] {
        assert!(engine.set_option(name, value)?.is_empty(), "{name}");
    }
    assert_eq!(engine.set_option("UCI_Elo", 1800)?.len(), 1);
    for (name, value) in [("Hash", "plenty"), ("Hash", "0"), ("Hush", "1")] {
        assert!(engine.set_option(name, value).unwrap_err().to_string().contains(name));
    }
    assert!(engine.set_option("Debug Log File", "log").is_err());
    Ok(())
}

#[test]
fn pgn_is_read() -> Checked {
    let file = "1. e4 1-0\n\n1. e5 0-1\n\n1. d4 *".as_bytes();
    let games: Vec<Result<Pgn, PgnError>> = Pgn::read(file).collect();
    assert_eq!(games.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    let error = "1. e4 e4 *".parse::<Pgn>().unwrap_err();
    assert!(error.to_string().contains("e4 is an illegal move for Black"));
    assert!("".parse::<Pgn>().is_err() && "1. e4 *\n\n1. d4 *".parse::<Pgn>().is_err());

    let cyrillic = &b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *"[..];
    let pgn = Pgn::read_encoded(cyrillic, "windows-1251")?.next().ok_or("no game")??;
    assert_eq!(pgn.tag("white"), Some("Таль"));
    assert!(pgn.tags().any(|tag| tag == ("White", "Таль")));

    let pgn: Pgn = "1. e4 $1 (1. d4 d5) 1... c5 {Sicilian} 1-0".parse()?;
    let game: Game = pgn.game();
    assert_eq!((game.moves().len(), pgn.result()), (2, GameResult::WhiteWins));
    let text = pgn.to_string();
    assert!(["$1", "d4 d5", "Sicilian"].iter().all(|kept| text.contains(kept)), "{text}");
    Ok(())
}

#[test]
fn pgn_is_written() -> Checked {
    let mut game = Game::new(BACK_RANK.parse()?);
    assert_eq!(Pgn::from(&game).result(), GameResult::Unknown);
    game.play_san("Ra8#")?;
    let mut pgn = Pgn::from(&game);
    assert_eq!(pgn.result(), GameResult::WhiteWins);

    pgn.set_tag("Event", "Club night")?;
    for (name, value) in [("FEN", "x"), ("Result", "*"), ("two words", "x"), ("Site", "a\nb")] {
        assert!(pgn.set_tag(name, value).is_err(), "{name}");
    }
    pgn.set_result(GameResult::Draw);
    assert_eq!(pgn.tag("Result"), Some("1/2-1/2"));
    assert_eq!(GameResult::BlackWins.to_string(), "0-1");
    let text = pgn.to_string();
    assert!(text.starts_with(r#"[Event "Club night"]"#) && text.ends_with("\n\n"), "{text}");
    assert_eq!(text.parse::<Pgn>()?.game(), game);
    Ok(())
}

#[test]
fn epd_is_read_and_written() -> Checked {
    let epd: Epd = format!(r#"{BACK_RANK} 0 1 BM Ra8#; am Ra2; dm 1; id "back rank""#).parse()?;
    assert_eq!(epd.to_string(), format!(r#"{BACK_RANK} bm Ra8#; am Ra2; dm 1; id "back rank";"#));
    assert_eq!((epd.operands("ID"), epd.operands("c0")), (Some(vec!["back rank"]), None));
    let position: &Position = epd.position();
    let Goal { best, avoid, mate, .. } = epd.goal()?;
    assert_eq!([best, avoid], [[position.parse_san("Ra8")?], [position.parse_san("Ra2")?]]);
    assert_eq!(mate, Some(1i32));

    let counted: Epd = format!("{BACK_RANK} fmvn 40;").parse()?;
    assert_eq!((counted.position().fullmove_number(), counted.goal()?), (40, Goal::default()));
    let chess960 = Epd::parse("4k3/8/8/8/8/8/8/1K4R1 w K - bm O-O;", Variant::Chess960)?;
    assert!(chess960.goal()?.best[0].is_castle());
    Ok(())
}

#[test]
fn epd_keeps_its_errors() {
    let error = |operations| {
        format!("{BACK_RANK} {operations}").parse::<Epd>().and_then(|it| it.goal()).unwrap_err()
    };
    assert_eq!("8/8 w - -".parse::<Epd>(), Err(EpdError::Fen(FenError::RankCount(2))));
    assert_eq!(error(r#"id "open"#), EpdError::OpenQuote);
    assert_eq!(error("?x 1;"), EpdError::Opcode("?x".into()));
    assert_eq!(error("bm Ra8 am Ra2;"), EpdError::Semicolon("am"));
    assert_eq!(error("bm;"), EpdError::NoOperand("bm"));
    assert!(matches!(error("bm Qh5;"), EpdError::Move("bm", SanError::Illegal(..))));
    assert_eq!(error("dm soon;"), EpdError::Mate("soon".into()));
}
