//! Rules 10 to 16: starting and stopping.

use crate::client::*;
use crate::search::{assert_complete_sets, assert_sound, game, play};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::io::Write;
use std::process::Stdio;

#[test]
fn rule_10_every_go_in_a_burst_has_one_best_move() {
    let commands = [
        "go infinite",
        "go depth 3",
        "go ponder wtime 50 btime 50",
        "go",
        "stop",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "position startpos moves e2e4",
        "position fen nonsense",
        "setoption name Threads value 3",
        "setoption name Threads value 1",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(10);
    let mut pick = || commands[random.next_u32() as usize % commands.len()].to_owned();
    let burst: Vec<String> = (0..400).map(|_| pick()).collect();
    let lines = script(format!("setoption name Hash value 1\n{}", burst.join("\n")));
    assert_eq!(count(&lines, "bestmove"), count(&burst, "go"));
    assert_eq!(count(&lines, "readyok"), count(&burst, "isready"));
}

#[test]
fn rule_10_options_wait_for_the_search_and_never_block_stop() {
    let mut client = Client::new();
    client.send("go infinite");
    // These are more commands than the queue holds.
    client.send("setoption name MultiPV value 2\n".repeat(3000));
    client.assert_holds();
    client.send("stop");
    assert!(client.answer().infos().iter().all(|info| info.number("multipv") == 1));
    assert_complete_sets(&client.go("depth 2"), 2);
}

#[test]
fn rule_10_stop_and_quit_pass_any_number_of_waiting_commands() {
    // Each script has more commands than the queue and the pipe hold together.
    let idle = "position startpos moves e2e4\nucinewgame\n".repeat(5000);
    let mut client = Client::new();
    client.send(format!("setoption name Hash value 64\ngo depth 200\n{idle}quit"));
    assert_eq!(count(&client.rest(), "bestmove"), 1);

    let idle = "position startpos moves e2e4\n".repeat(10_000);
    for (command, answer) in [
        ("go depth 200", "bestmove"),
        ("go perft 14", "info string the count was stopped"),
        ("bench 200", "info string the benchmark was stopped"),
    ] {
        let lines = script(format!("{command}\n{idle}{command}\nstop"));
        assert_eq!(count(&lines, answer), 2, "{command}");
    }
}

#[test]
fn rule_11_isready_stop_and_quit_reach_a_search() {
    let mut client = Client::new();
    for go in ["go infinite", "go depth 200", "go movetime 999999999"] {
        assert_eq!(count(&client.ask(go), "bestmove"), 0);
        client.assert_holds();
        client.send("stop");
        play(&mut game(START, ""), client.answer().best());
    }
    client.send("go depth 200\nquit");
    assert_eq!(count(&client.rest(), "bestmove"), 1);
}

#[test]
fn rule_12_infinite_and_ponder_hold_their_move() {
    let mut client = Client::new();
    for (go, release) in [
        ("infinite depth 2", "stop"),
        ("mate 1 infinite", "stop"),
        ("depth 2 ponder", "stop"),
        ("btime 10 ponder wtime 10", "ponderhit"),
    ] {
        client.send(format!("position fen {MATE_IN_ONE}\ngo {go}"));
        client.until("info depth");
        client.assert_holds();
        client.send(release);
        assert_eq!(client.answer().best(), "a1a8");
    }
}

#[test]
fn rule_12_an_early_ponderhit_is_not_lost() {
    let mut client = Client::new();
    for _ in 0..20 {
        client.send("go ponder wtime 20 btime 20\nponderhit");
        assert_sound(&game(START, ""), &client.answer());
    }
}

#[test]
fn rule_13_every_limit_gives_a_legal_move() {
    let mut client = Client::new();
    for limits in [
        "wtime 0 btime 0",
        "wtime -500 btime -500 winc -1",
        "wtime 1",
        "wtime 300",
        "btime 300",
        "winc 20",
        "wtime 50 btime 50 movestogo 1",
        "wtime 50 btime 50 movestogo 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "depth -3",
        "depth",
        "movetime 0",
        "mate 0",
        "nodes 18446744073709551615 depth 3",
        "depth 99999999999 mate 99999999999 nodes 100",
        "wtime 99999999999999999999 winc 99999999999999999999 movestogo 99999999999 depth 3",
        "movetime 99999999999999999999 depth 3",
    ] {
        assert_sound(&game(KIWIPETE, ""), &client.search(KIWIPETE, limits));
    }
    // Cut to 32 bits, this limit would be one node.
    assert_eq!(client.go("nodes 4294967297 depth 6").main_line().number("depth"), 6);
}

#[test]
fn rule_13_movetime_ends_a_search_whatever_the_clock() {
    let answer = Client::new().go("wtime 900000000 btime 900000000 movetime 30");
    assert!(answer.main_line().number("time") < 5000);
}

#[test]
fn rule_14_searchmoves_restricts_every_line() {
    let mut client = Client::new();
    client.set("MultiPV", "5");
    let answer = client.search(MATE_IN_ONE, "searchmoves e1e2 a1b1 e1e2 h2h4 depth 4");
    assert_tells(&answer.0, "h2h4 is an illegal move");
    assert_complete_sets(&answer, 2);
    assert!(answer.infos().iter().all(|info| ["e1e2", "a1b1"].contains(&info.pv()[0])));
    assert_eq!(client.go("depth 2 searchmoves h2h4").best(), "a1a8");
}

#[test]
fn rule_14_go_mate_finds_the_mate_or_gives_up() {
    for lines in [1, 3] {
        let mut client = Client::new();
        client.set("MultiPV", &lines.to_string());
        let answer = client.search(MATE_IN_TWO, "mate 2");
        assert_eq!((answer.best(), &*answer.main_line().score()), ("d5f6", "mate 2"));
        assert_complete_sets(&answer, lines);
    }
    let by_zugzwang = Client::new().search("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "mate 2");
    assert_eq!((by_zugzwang.best(), &*by_zugzwang.main_line().score()), ("a1a6", "mate 2"));
    assert_sound(&game(START, ""), &Client::new().go("mate 1"));
}

#[test]
fn rule_15_at_the_end_of_input_only_a_bounded_search_finishes() {
    assert_eq!(Answer(script("go depth 9")).main_line().number("depth"), 9);
    for go in ["go", "go infinite", "go ponder wtime 900000000 btime 900000000"] {
        assert_sound(&game(START, ""), &Answer(script(go)));
    }
}

#[test]
fn rule_15_a_closed_output_ends_the_process_quietly() {
    let mut child = ravelin().stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
#[cfg(unix)]
fn rule_16_deep_searches_need_no_default_stack() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -s 256; exec \"$0\"", env!("CARGO_BIN_EXE_ravelin")]);
    command.env("RUST_MIN_STACK", "32768");
    let mut client = Client::spawn(command);
    client.set("Threads", "2");
    let fine_70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";
    let answer = client.search(fine_70, "nodes 3000000");
    assert!(answer.infos().iter().any(|info| info.number("seldepth") >= 26), "{answer:#?}");
}

#[test]
fn a_mistyped_limit_is_named_before_an_endless_search() {
    assert_tells(&script("go dept 5"), "`dept` is not a limit");
}
