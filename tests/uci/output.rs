//! Rules 17 to 19: what a search reports.

use crate::client::*;
use crate::search::{assert_complete_sets, assert_sound, game, play};

const DRIVERS: [&str; 4] = ["PVS", "MTDf", "SSS", "Dual"];

#[test]
fn rule_17_every_pv_is_sound_under_every_driver() {
    let perpetual = "6k1/6p1/8/7Q/8/8/qr6/5K2 w - - 0 1";
    let cases = [
        (KIWIPETE, ""),
        (MATE_IN_TWO, ""),
        (MATE_IN_TWO, "d5f6"),
        (perpetual, "h5e8 g8h7 e8h5 h7g8"),
        ("8/8/4k3/8/8/3RK3/8/8 w - - 96 80", ""),
        ("8/8/4k3/8/3p4/2B1K3/8/8 w - - 0 1", ""),
        // Only one move is legal.
        ("7k/8/8/8/8/8/5Pq1/7K w - - 0 1", ""),
    ];
    let mut client = Client::new();
    for driver in DRIVERS {
        assert_eq!(client.set("Driver", driver), [""; 0]);
        for (fen, moves) in cases {
            // The second search finds the first one's results in the table.
            for limits in ["depth 7", "nodes 3000", "wtime 60 btime 60"] {
                let answer = client.search(&format!("{fen} moves {moves}"), limits);
                assert_sound(&game(fen, moves), &answer);
            }
        }
    }
}

#[test]
fn rule_17_pvs_stay_sound_through_a_whole_game_on_two_threads() {
    let mut client = Client::new();
    client.set("Threads", "2");
    let fen = "6k1/5pp1/8/8/8/8/5PPP/R5K1 w - - 0 1";
    let (mut game, mut moves) = (game(fen, ""), String::new());
    while game.position().has_legal_move() && !game.is_drawn_by_rule() {
        let answer = client.search(&format!("{fen} moves{moves}"), "nodes 4000");
        assert_sound(&game, &answer);
        play(&mut game, answer.best());
        moves += &format!(" {}", answer.best());
    }
}

#[test]
fn rule_17_multipv_sets_are_complete_distinct_and_sorted() {
    let mut client = Client::new();
    for (driver, threads) in DRIVERS.map(|driver| (driver, "1")).into_iter().chain([("PVS", "2")]) {
        client.set("Driver", driver);
        client.set("Threads", threads);
        client.set("MultiPV", "4");
        for limits in ["depth 5", "nodes 1", "nodes 5000"] {
            let answer = client.search(KIWIPETE, limits);
            assert_complete_sets(&answer, 4);
            assert_sound(&game(KIWIPETE, ""), &answer);
        }
        client.set("MultiPV", "99");
        assert_complete_sets(&client.search(START, "depth 3"), 20);
    }
}

#[test]
fn rule_17_an_unfinished_iteration_gives_a_bound_and_then_an_exact_line() {
    let mut client = Client::new();
    let mut unseen = vec![" lowerbound ", " upperbound "];
    for nodes in (1_000..100_000).step_by(700) {
        client.send("ucinewgame");
        let answer = client.search(KIWIPETE, &format!("nodes {nodes}"));
        assert_sound(&game(KIWIPETE, ""), &answer);
        let infos = answer.infos();
        let [earlier @ .., bounded, last] = &infos[..] else { panic!("{answer:#?}") };
        if !bounded.is_exact() && earlier.last().unwrap().pv()[0] == last.pv()[0] {
            let result = |info: &Info| (info.number("depth"), info.score());
            assert_eq!(result(last), result(earlier.last().unwrap()), "{answer:#?}");
        }
        unseen.retain(|bound| !bounded.0.contains(bound));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("no search ended with {unseen:?}");
}

#[test]
fn rule_17_a_search_that_ends_in_a_fail_high_has_a_line_and_a_move_to_ponder_on() {
    let gambit = "rnbqkbnr/pppp1p1p/8/8/2B1Ppp1/5N2/PPPP2PP/RNBQK2R w KQkq - 0 5";
    let italian = "r1bqk2r/pppp1ppp/2n2n2/8/1bBPP3/2N2N2/PP3PPP/R1BQK2R b KQkq - 2 7";
    let isolani = "r2q1rk1/1b2bppp/p3pn2/1p6/3P4/1BN2N2/PP3PPP/R2QR1K1 w - - 0 1";
    let attack = "r1bq1rk1/pp1nbppp/2n1p3/3pP3/3P3P/2NB1N2/PP3PP1/R1BQK2R w KQ - 0 1";
    let mut client = Client::new();
    client.set("Hash", "1");
    let (mut same_moves, mut new_moves) = (0, 0);
    // Which limits end in a fail high depends on the network, so they rise until both cases are met.
    for nodes in (500..=40_000).step_by(250) {
        if nodes > 8_000 && same_moves > 0 && new_moves > 0 {
            break;
        }
        for fen in [gambit, KIWIPETE, START, italian, isolani, attack] {
            client.send("ucinewgame");
            let answer = client.search(fen, &format!("nodes {nodes}"));
            assert_sound(&game(fen, ""), &answer);
            let [.., full, bounded, last] = answer.infos()[..] else { continue };
            let [best, reply, ..] = last.pv()[..] else { panic!("{answer:#?}") };
            assert_eq!(answer.0.last().unwrap(), &format!("bestmove {best} ponder {reply}"));
            if bounded.0.contains("lowerbound") && full.pv()[0] == best {
                assert_eq!(last.pv(), full.pv());
                same_moves += 1;
            } else if bounded.0.contains("lowerbound") {
                new_moves += 1;
            }
        }
    }
    assert!(same_moves > 0 && new_moves > 0, "{same_moves}, {new_moves}");
}

#[test]
fn rule_17_mates_are_counted_in_moves() {
    let mut client = Client::new();
    for (moves, score) in [("", "mate 2"), ("d5f6", "mate -1"), ("d5f6 g7f6", "mate 1")] {
        let answer = client.search(&format!("{MATE_IN_TWO} moves {moves}"), "depth 12");
        assert_eq!(answer.main_line().score(), score);
    }
}

#[test]
fn rule_18_a_finished_game_has_a_score_and_no_move() {
    let mut client = Client::new();
    let mated = client.search(&format!("{MATE_IN_ONE} moves a1a8"), "depth 5");
    assert_eq!(mated.0, ["info depth 0 score mate 0", "bestmove 0000"]);
    let stalemated = client.search("k7/2Q5/8/8/8/8/8/K7 b - - 0 1", "wtime 100 btime 100");
    assert_eq!(stalemated.0, ["info depth 0 score cp 0", "bestmove 0000"]);
}

#[test]
fn rule_18_an_unclaimed_draw_is_still_searched() {
    let mut client = Client::new();
    let threefold = format!("{MATE_IN_ONE} moves{}", " a1b1 g8h8 b1a1 h8g8".repeat(2));
    assert_eq!(client.search(&threefold, "depth 4").best(), "a1a8");
    for fen in ["4k3/8/8/8/8/8/4P3/4K3 w - - 120 90", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"] {
        assert_sound(&game(fen, ""), &client.search(fen, "depth 4"));
    }
}

#[test]
fn rule_18_mate_on_the_hundredth_half_move_is_mate() {
    let mut client = Client::new();
    let in_time = client.search("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "depth 4");
    assert_eq!(in_time.main_line().score(), "mate 1");
    let too_late = client.search("k7/8/2K5/8/8/8/8/7R w - - 98 80", "depth 6");
    assert_eq!(too_late.main_line().score(), "cp 0");
}

#[test]
fn rule_19_info_carries_every_field() {
    let answer = Client::new().search(KIWIPETE, "depth 8");
    for info in answer.infos() {
        for field in ["depth", "seldepth", "multipv", "nodes", "nps", "tbhits", "time"] {
            assert!(info.number(field) >= 0);
        }
        assert!((0..=1000).contains(&info.number("hashfull")));
        assert!(info.score().starts_with("cp"));
    }
    let pv = answer.main_line().pv();
    assert_eq!(answer.0.last().unwrap(), &format!("bestmove {} ponder {}", pv[0], pv[1]));
}

#[test]
fn rule_19_a_game_is_not_flooded_with_iterations() {
    let dead_draw = "8/8/8/4k3/8/8/2B5/4K3 w - - 0 1";
    let mut client = Client::new();
    for (fen, ponder) in [(MATE_IN_ONE, "ponder"), (dead_draw, "ponder"), (dead_draw, "")] {
        client.send(format!("position fen {fen}\ngo {ponder} depth 100 wtime 900000 btime 900000"));
        let mut lines = client.until("info depth 100");
        client.send("ponderhit");
        client.answer();
        lines.pop();
        let answer = Answer(lines);
        for pair in answer.infos().windows(2).filter(|pair| pair[1].number("depth") > 16) {
            assert!(pair[1].number("time") >= pair[0].number("time") + 10, "{:#?}", answer.0);
        }
    }
    assert_eq!(client.search(dead_draw, "depth 100").infos().len(), 100);
}

#[test]
fn rule_19_currmove_comes_after_three_seconds() {
    let mut client = Client::new();
    let begun = std::time::Instant::now();
    client.send("go infinite");
    let line = loop {
        let line = client.until("info").pop().unwrap();
        if line.contains("currmove") {
            break line;
        }
    };
    assert!(begun.elapsed().as_secs() >= 3);
    assert!((1..=20).contains(&Info(&line).number("currmovenumber")));
    play(&mut game(START, ""), Info(&line).after("currmove")[0]);
}

#[test]
fn rule_19_one_thread_is_reproducible() {
    let fingerprint = |client: &mut Client, limits| {
        client.send("ucinewgame");
        let answer = client.search(KIWIPETE, limits);
        let describe = |info: &Info| (info.number("nodes"), info.score(), info.pv().join(" "));
        answer.infos().iter().map(describe).collect::<Vec<_>>()
    };
    let mut used = Client::new();
    used.go("depth 6");
    for limits in ["depth 8", "nodes 20000"] {
        assert_eq!(fingerprint(&mut used, limits), fingerprint(&mut Client::new(), limits));
    }
}

#[test]
fn rule_19_a_likely_fortress_is_announced_once_in_a_search() {
    let mut client = Client::new();
    let mut warnings = |fen| {
        let Answer(lines) = client.search(fen, "depth 28 nodes 400000");
        lines.iter().filter(|line| line.starts_with("info string a fortress is likely")).count()
    };
    // A queen against two minor pieces. Whether one score settles depends on the network, so
    // there are several positions, and the test ends at the first that is announced.
    let fortresses = [
        "1k6/1b6/8/3n4/8/4K3/4Q3/8 w - - 0 1",
        "7k/5Qb1/8/4n3/8/8/8/3K4 w - - 0 1",
        "k7/1b6/8/3n4/8/8/4Q3/4K3 w - - 0 1",
        "6k1/6b1/8/4n3/8/8/8/3QK3 w - - 0 1",
    ];
    assert_eq!(fortresses.into_iter().map(&mut warnings).find(|&count| count > 0), Some(1));
    assert_eq!(warnings(START), 0);
}
