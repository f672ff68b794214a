//! Rules 1 to 9: what the engine reads.

use crate::client::*;
use crate::search::{assert_sound, game};

#[test]
fn rule_01_any_bytes_and_any_spacing_are_read() {
    let mut client = Client::new();
    assert_tells(&client.ask(b"setoption name BookFile value C:\\B\xfccher\\\xff.bin\r"), "book");
    client.ask(b"\x00\xff\xfe\x80");
    client.send("\u{feff} \tposition \t startpos   moves\te2e4 \r\n\r\ngo\tdepth   2\r");
    assert_sound(&game(START, "e2e4"), &client.answer());
}

#[test]
fn rule_02_unknown_words_are_skipped() {
    let lines = script("xboard\nprotover 2\nuci\njoho isready\ndebug on\nfoo go bar depth 1 baz");
    assert!(lines[0].starts_with("id name Ravelin"), "{lines:#?}");
    for answer in ["uciok", "readyok", "bestmove"] {
        assert_eq!(count(&lines, answer), 1, "{lines:#?}");
    }
    assert_tells(&script("castle"), "unknown command `castle`");
}

#[test]
fn rule_03_option_names_ignore_case_and_numbers_are_clamped() {
    let mut client = Client::new();
    assert_eq!(client.set("mOVE   overHEAD", "50"), [""; 0]);
    assert_eq!(client.ask("setoption name clear hash"), [""; 0]);
    assert_tells(&client.set("Move Overhead", "99999999999999999999999"), "clamped to 10000");
    client.set("multipv", "3");
    assert_eq!(client.go("depth 1").infos().len(), 3);
    assert_tells(&client.set("MultiPV", "-4"), "clamped to 1");
    assert_eq!(client.go("depth 1").infos().len(), 1);
    assert_tells(&client.set("Hash", "big"), "Hash takes a number, not `big`");
    assert_tells(&client.set("Ponder", "maybe"), "true or false");
    assert_tells(&client.set("Colour", "red"), "no option `Colour`");
}

#[test]
fn rule_03_every_option_is_well_formed_and_takes_its_own_default() {
    let mut client = Client::new();
    let lines = client.ask("uci");
    assert_tells(&client.set("UCI_Elo", "1500"), "no effect until UCI_LimitStrength is on");
    assert!(lines.contains(&"option name BookFile type string default <empty>".to_owned()));
    for option in lines.iter().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, kind) = option.split_once(" type ").unwrap();
        let info = Info(kind);
        if kind.starts_with("spin") {
            assert!((info.number("min")..=info.number("max")).contains(&info.number("default")));
        }
        if kind != "button" && name != "UCI_Elo" {
            assert_eq!(client.set(name, info.after("default")[0]), [""; 0], "{name}");
        }
    }
}

#[test]
fn rule_04_an_impossible_hash_keeps_the_old_table() {
    let mut client = Client::new();
    assert_eq!(client.set("Hash", "3"), [""; 0]);
    let fresh = client.go("depth 7").main_line().number("nodes");
    assert_tells(&client.set("Hash", "33554432"), "keeping the old table of 3 MB");
    // If the hash table had been emptied, the second search would repeat the first exactly.
    assert_ne!(client.go("depth 7").main_line().number("nodes"), fresh);
    client.send("ucinewgame");
    assert_tells(&client.set("Hash", "33554432"), "keeping the old table of 3 MB");
}

#[test]
#[cfg(target_os = "linux")]
fn rule_04_a_hash_that_overcommit_would_grant_is_refused() {
    let memory = std::fs::read_to_string("/proc/meminfo").unwrap();
    let installed: u64 = memory.split_whitespace().nth(1).unwrap().parse().unwrap();
    let lines = Client::new().set("Hash", &(installed / 1024 - 8).to_string());
    assert_tells(&lines, "MB of memory are available");
}

#[test]
fn rule_05_short_and_very_long_positions_load() {
    let mut client = Client::new();
    assert_eq!(
        client.fen_after("fen 4k3/8/8/8/8/8/8/R3K3 b Q -"),
        "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"
    );
    assert_eq!(client.fen_after("startpos moves"), START);
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ".repeat(500);
    assert!(client.fen_after(&format!("startpos moves {shuffle}")).ends_with(" 2000 1001"));
    assert_sound(&game(START, &shuffle), &client.go("depth 4"));
}

#[test]
fn rule_06_impossible_rights_are_dropped() {
    let mut client = Client::new();
    let kept = client.fen_after("fen r3k3/8/8/3P4/8/8/8/3K3R w KQkq e6 0 1");
    assert_eq!(kept, "r3k3/8/8/3P4/8/8/8/3K3R w q - 0 1");
    client.set("UCI_Chess960", "true");
    let board = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w";
    for rights in ["KQkq", "GBgb"] {
        let fen = client.fen_after(&format!("fen {board} {rights} - 0 1"));
        assert_eq!(fen, format!("{board} GBgb - 0 1"));
    }
}

#[test]
fn rule_06_composed_positions_are_searched() {
    let crowded = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    let triple_check = "4k3/8/3N1N2/8/8/8/8/K3R3 b - - 0 1";
    assert!(game(crowded, "").position().legal_moves().len() > 256);
    let mut client = Client::new();
    for fen in [crowded, triple_check] {
        assert_sound(&game(fen, ""), &client.search(fen, "depth 3"));
    }
}

#[test]
fn rule_07_an_unusable_position_is_named_and_never_searched() {
    let mut client = Client::new();
    for (position, cause) in [
        ("fen 8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("fen P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn stands on a8"),
        ("fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check"),
        ("startpos moves e2e4 e7e4", "e7e4 is an illegal move"),
        ("startpos moves e2", "`e2` is not a move"),
        ("startpos e2e4", "`moves`"),
        ("startpos fen 4K3/8/8/8/8/8/8/4k3 w - - 0 1", "`startpos` or `fen FEN`"),
        ("", "`startpos`"),
    ] {
        assert_ne!(client.search(START, "depth 1").best(), "0000");
        assert_tells(&client.ask(format!("position {position}")), cause);
        let answer = client.go("depth 1");
        assert_eq!((answer.best(), answer.infos().len()), ("0000", 0));
    }
}

#[test]
fn rule_08_castling_follows_the_variant() {
    let mut client = Client::new();
    let (fen, castled) = ("4k3/8/8/8/8/8/7P/4K2R w K - 0 1", "4k3/8/8/8/8/8/7P/5RK1 b - - 1 1");
    for (chess960, castle) in [("false", "e1g1"), ("true", "e1h1")] {
        client.set("UCI_Chess960", chess960);
        assert_eq!(client.fen_after(&format!("fen {fen} moves {castle}")), castled);
        assert_eq!(client.search(fen, &format!("depth 2 searchmoves {castle}")).best(), castle);
        let rook_move = client.fen_after("fen k7/8/8/8/8/8/8/K3R3 w - - 0 1 moves e1g1");
        assert_eq!(rook_move, "k7/8/8/8/8/8/8/K5R1 b - - 1 1");
    }
}

#[test]
fn rule_09_a_position_that_is_too_long_is_not_replaced_by_the_last() {
    let mut client = Client::new();
    assert_tells(&client.ask(format!("position startpos{}", " ".repeat(2 << 20))), "too long");
    assert_eq!(client.go("depth 1").best(), "0000");
}

#[test]
fn rule_09_an_endless_line_is_skipped_and_not_held() {
    let mut client = Client::new();
    client.ask("");
    #[cfg(target_os = "linux")]
    let before = client.peak_memory();
    let lines = client.ask(format!("quit {} quit", "x".repeat(48 << 20)));
    assert_tells(&lines, "too long");
    assert_eq!(lines.len(), 1);
    #[cfg(target_os = "linux")]
    assert!(client.peak_memory() - before < 8 << 10);
}
