//! The options that change how the engine plays.

use crate::client::*;
use crate::search::{assert_complete_sets, assert_sound, game, play};
use std::collections::HashSet;

fn at_elo(elo: &str) -> Client {
    let mut client = Client::new();
    client.set("Hash", "1");
    client.set("UCI_LimitStrength", "true");
    assert_eq!(client.set("UCI_Elo", elo), [""; 0]);
    client
}

#[test]
fn the_manual_names_every_option() {
    let manual = include_str!("../../docs/uci.md");
    let lines = script("uci");
    let options = lines.iter().filter_map(|line| line.strip_prefix("option name "));
    let names = options.map(|option| option.split_once(" type ").unwrap().0);
    // The parameters that a tuning build adds are in lower case.
    for name in names.filter(|name| name.starts_with(char::is_uppercase)) {
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn a_weak_level_does_not_share_its_nodes_with_other_threads() {
    let mut client = Client::new();
    for (name, value) in [("UCI_LimitStrength", "true"), ("UCI_Elo", "2200"), ("MultiPV", "4")] {
        client.set(name, value);
    }
    let mut search = |threads| {
        client.set("Threads", threads);
        client.set("Clear Hash", "");
        client.go("depth 5").main_line().number("nodes")
    };
    assert_eq!(search("4"), search("1"));
}

#[test]
fn wdl_is_shown_on_request_and_adds_up() {
    let mut client = Client::new();
    assert!(!client.go("depth 2").main_line().0.contains("wdl"));
    client.set("UCI_ShowWDL", "true");
    let mut chances = |fen| {
        let answer = client.search(fen, "depth 3");
        let words = answer.main_line().after("wdl");
        words[..3].iter().map(|word| word.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(chances(START).iter().sum::<u32>(), 1000);
    assert_eq!(chances(MATE_IN_ONE), [1000, 0, 0]);
}

#[test]
fn wdl_gives_no_chances_in_a_proved_draw() {
    let mut client = Client::new();
    client.set("UCI_ShowWDL", "true");
    let is_certain = |info: &Info| info.after("wdl")[..3] == ["0", "1000", "0"];
    for contempt in ["0", "50"] {
        client.set("Contempt", contempt);
        for (fen, is_proved) in [
            ("4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/R3K2R b - - 0 1", true),
            ("k7/8/8/8/P7/8/8/K1B5 w - - 0 1", true),
            ("r3k3/8/8/8/8/8/8/4K2R w - - 99 80", true),
            ("3rk3/8/8/8/8/8/8/4K2R w - - 0 1", false),
        ] {
            assert_eq!(is_certain(&client.search(fen, "depth 6").main_line()), is_proved, "{fen}");
        }
    }
    // Each line has its own chances: one move mates, and one stalemates.
    client.set("MultiPV", "2");
    let answer = client.search("k7/2K5/8/8/8/8/8/1Q6 w - - 0 1", "depth 1 searchmoves b1b7 b1b6");
    assert_eq!(answer.infos().iter().map(is_certain).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn contempt_lowers_a_draw_in_play_but_not_in_analysis() {
    let draw_score = |settings: &str| {
        let every_move_draws = "r3k3/8/8/8/8/8/8/4K2R w - - 99 80";
        let answer =
            Answer(script(format!("{settings}\nposition fen {every_move_draws}\ngo depth 3")));
        answer.main_line().number("cp")
    };
    let contempt = "setoption name Contempt value 50";
    assert!((-55..=-45).contains(&draw_score(contempt)));
    assert_eq!(draw_score(&format!("{contempt}\nsetoption name UCI_AnalyseMode value true")), 0);

    let mut client = Client::new();
    client.set("Contempt", "50");
    client.send("position fen r3k3/8/8/8/8/8/8/4K2R w - - 99 80\ngo infinite");
    let lines = client.until("info depth 3");
    assert!(lines[lines.len() - 1].contains("score cp 0 "), "{lines:?}");
}

#[test]
fn many_threads_come_and_go() {
    let mut client = Client::new();
    for threads in ["32", "2", "1"] {
        assert_eq!(client.set("Threads", threads), [""; 0]);
        assert_sound(&game(KIWIPETE, ""), &client.search(KIWIPETE, "depth 4"));
    }
}

#[test]
fn a_weak_level_varies_its_games_and_shows_the_line_that_it_plays() {
    let mut client = at_elo("1200");
    let mut first_moves = HashSet::new();
    // Seven games in eight open with e4 or d4, so it takes many to be sure of a third move.
    for _ in 0..120 {
        client.send("ucinewgame");
        let answer = client.go("wtime 600000 btime 600000");
        assert_sound(&game(START, ""), &answer);
        assert_complete_sets(&answer, 1);
        first_moves.insert(answer.best().to_owned());
    }
    assert!(first_moves.len() >= 3, "{first_moves:?}");
    client.set("MultiPV", "2");
    assert_complete_sets(&client.go("movetime 600000"), 2);
}

#[test]
fn the_weakest_level_still_recaptures_a_queen_and_mates_in_one() {
    let mut client = at_elo("600");
    let queen_taken = format!("{START} moves e2e4 e7e5 d2d4 d8f6 d1f3 f6f3");
    let mut recaptures = 0;
    for _ in 0..40 {
        client.send("ucinewgame");
        assert_eq!(client.search(MATE_IN_ONE, "movetime 600000").best(), "a1a8");
        recaptures +=
            usize::from(client.search(&queen_taken, "movetime 600000").best().ends_with("f3"));
    }
    assert!(recaptures >= 30, "{recaptures} of 40");
}

#[test]
fn a_weak_level_misses_the_deep_mate_that_a_strong_one_sees() {
    let quiet_mate = "k7/8/2K5/8/7p/8/8/6R1 w - - 0 1";
    let always_mates = |elo, tries| {
        let mut client = at_elo(elo);
        (0..tries).all(|_| client.search(quiet_mate, "depth 8").main_line().score() == "mate 2")
    };
    assert!(!always_mates("600", 200) && always_mates("3000", 2));
}

#[test]
fn a_weak_level_keeps_to_searchmoves_and_plays_one_of_the_lines_shown() {
    let mut client = at_elo("1400");
    assert_eq!(client.go("depth 3 searchmoves h2h4").best(), "h2h4");
    client.set("MultiPV", "2");
    for _ in 0..10 {
        let answer = client.go("nodes 1");
        assert_complete_sets(&answer, 2);
        let played = format!(" pv {}", answer.best());
        assert!(answer.0.iter().any(|line| line.contains(&played)));
    }
}

#[test]
fn a_weak_level_mates_a_bare_king() {
    for (elo, fen) in [("600", "8/8/8/4k3/8/8/8/3QK3 w"), ("1400", "8/8/8/4k3/8/8/8/3RK3 w")] {
        let (mut client, fen) = (at_elo(elo), format!("{fen} - - 0 1"));
        let (mut game, mut moves) = (game(&fen, ""), String::new());
        while game.position().has_legal_move() && !game.is_drawn_by_rule() {
            let answer = client.search(&format!("{fen} moves{moves}"), "movetime 600000");
            play(&mut game, answer.best());
            moves += &format!(" {}", answer.best());
        }
        assert!(game.position().is_checkmate(), "{moves}");
    }
}

#[test]
#[cfg(feature = "tune")]
fn a_tuning_build_offers_every_parameter_and_obeys_them() {
    let mut client = Client::new();
    let options = client.ask("uci");
    let before = client.go("depth 7").main_line().number("nodes");
    for parameter in ravelin::internals::SEARCH_PARAMETERS {
        let (name, default) = (parameter.name, parameter.default);
        assert_eq!(count(&options, &format!("option name {name} type spin default {default} ")), 1);
        assert_eq!(client.set(name, &((default + parameter.max) / 2).to_string()), [""; 0]);
    }
    client.send("ucinewgame");
    assert_ne!(client.go("depth 7").main_line().number("nodes"), before);
}
