//! Rule 20, and the options that name files.

use crate::client::*;
use crate::search::{assert_sound, game};
use ravelin::internals::{NetworkFile, Parameters};
use std::fs;
use tempfile::tempdir;

/// A Polyglot book with one entry: a2a3 in the start position.
fn tiny_book() -> Vec<u8> {
    let (key, a2a3, weight) = (0x463b_9618_1691_fc9c_u64, 8_u16 << 6 | 16, 1_u16);
    [&key.to_be_bytes()[..], &a2a3.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn rule_20_a_missing_or_damaged_file_is_named_and_play_goes_on() {
    let folder = tempdir().unwrap();
    let (missing, damaged) = (folder.path().join("missing"), folder.path().join("damaged"));
    fs::write(&damaged, "neither a book, a network nor a table").unwrap();
    let mut client = Client::new();
    client.set("OwnBook", "true");
    for path in [&missing, &damaged, folder.path()] {
        let name = path.to_str().unwrap();
        assert_tells(&client.set_path("BookFile", path), name);
        assert_tells(&client.set_path("EvalFile", path), name);
        client.set_path("HashFile", path);
        assert_tells(&client.ask("setoption name Load Hash"), name);
        assert_sound(&game(START, ""), &client.go("depth 3"));
    }
}

#[test]
#[cfg(feature = "syzygy")]
fn rule_20_missing_or_damaged_tablebases_are_named_and_play_goes_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [7; 80]).unwrap();
    let mut client = Client::new();
    assert_tells(&client.set_path("SyzygyPath", &folder.path().join("missing")), "missing");
    assert_tells(&client.set_path("SyzygyPath", folder.path()), "KRvK.rtbw");
    let fen = "8/8/4k3/8/8/3RK3/8/8 w - - 0 1";
    assert_sound(&game(fen, ""), &client.search(fen, "depth 4"));
}

#[test]
#[cfg(feature = "syzygy")]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn rule_14_tablebases_work_with_searchmoves_multipv_and_mate() {
    let data = std::path::PathBuf::from(std::env::var_os("RAVELIN_TEST_DATA").unwrap());
    let mut client = Client::new();
    client.set_path("SyzygyPath", &data.join("syzygy"));
    // Only the capture wins.
    let fen = "8/8/4k3/8/8/8/r7/R3K3 w - - 0 1";
    let won = client.search(fen, "depth 6");
    assert_eq!(won.best(), "a1a2");
    assert!(won.main_line().number("tbhits") > 0 && won.main_line().merit() > 10_000);
    assert_eq!(client.go("depth 6 searchmoves a1b1").best(), "a1b1");
    client.set("MultiPV", "3");
    crate::search::assert_complete_sets(&client.go("depth 6"), 3);
    // One move wins, and too slowly for the search to see.
    let ranked = client.search("8/K7/1R6/8/8/8/8/k5n1 w - - 0 1", "depth 4");
    crate::search::assert_complete_sets(&ranked, 3);
    assert_eq!(ranked.best(), "b6f6");
    let scores: Vec<_> = ranked.infos().iter().rev().take(3).map(|info| info.score()).collect();
    assert_eq!(scores, ["cp 0", "cp 0", "cp 19999"]);
    client.set("UCI_ShowWDL", "true");
    let level = client.search("3rk3/8/8/8/8/8/8/4K2R w - - 0 1", "depth 4");
    assert_eq!(level.main_line().after("wdl")[..3], ["0", "1000", "0"]);
    let mate = client.search("k7/8/2K5/8/8/8/8/7R w - - 0 1", "mate 2");
    assert_eq!(mate.main_line().score(), "mate 2");
    crate::search::assert_complete_sets(&mate, 3);
    for (option, off) in [("SyzygyProbeLimit", "0"), ("SyzygyPath", "<empty>")] {
        client.set("SyzygyProbeLimit", "7");
        client.set(option, off);
        assert_eq!(client.search(fen, "depth 6").main_line().number("tbhits"), 0);
    }
}

#[test]
#[cfg(feature = "syzygy")]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn tablebases_show_their_verdict_and_obey_the_probe_depth() {
    let data = std::path::PathBuf::from(std::env::var_os("RAVELIN_TEST_DATA").unwrap());
    let mut client = Client::new();
    client.set_path("SyzygyPath", &data.join("syzygy"));
    for (fen, note, verdict) in [
        (
            "k7/8/2K5/8/8/8/8/7R w - - 0 1",
            "tablebase win, DTZ 3 ",
            "Tablebases: White wins, DTZ 3 ",
        ),
        (
            "k7/2K5/8/8/8/8/8/7R b - - 0 1",
            "tablebase loss, DTZ 2 ",
            "Tablebases: White wins, DTZ 2 ",
        ),
    ] {
        assert_tells(&client.search(fen, "depth 1").0, note);
        assert_eq!(count(&client.ask("eval"), verdict), 1, "{fen}");
    }
    let too_late = client.ask("position fen k7/8/2K5/8/8/8/8/7R w - - 98 80\neval");
    assert_eq!(count(&too_late, "Tablebases: draw"), 1);
    assert_eq!(count(&client.ask("position startpos\neval"), "Tablebases"), 0);

    // Only a capture of the pawn reaches the tables within two plies.
    let hits = ["1", "100"].map(|depth| {
        client.ask(format!("setoption name SyzygyProbeDepth value {depth}\nucinewgame"));
        client.search("7k/r7/8/8/8/8/3p4/1R2K3 w - - 0 1", "depth 2").main_line().number("tbhits")
    });
    assert!(hits[0] > 0 && hits[1] == 0, "{hits:?}");
}

#[test]
#[cfg(feature = "syzygy")]
fn tablebases_are_scanned_again_only_after_a_change() {
    let folder = tempdir().unwrap();
    let mut client = Client::new();
    assert_tells(&client.set_path("SyzygyPath", folder.path()), "found 0 WDL");
    assert_eq!(client.set_path("SyzygyPath", folder.path()), [""; 0]);
    assert_eq!(client.set("SyzygyProbeLimit", "7"), [""; 0]);
    assert_tells(&client.set("SyzygyProbeLimit", "5"), "found 0 WDL");
}

#[test]
fn the_book_is_used_in_play_and_never_in_analysis() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("my  own book.bin");
    fs::write(&path, tiny_book()).unwrap();
    let mut client = Client::new();
    assert_eq!(client.set_path("BookFile", &path), [""; 0]);
    let searches = |client: &mut Client, go: &str| count(&client.go(go).0, "info string book") == 0;
    assert!(searches(&mut client, "depth 1"));

    client.set("OwnBook", "true");
    let from_book = client.go("wtime 1000 btime 1000");
    assert_sound(&game(START, ""), &from_book);
    assert_eq!(from_book.0[0], "info string book move a2a3");
    assert_eq!(from_book.0.last().unwrap(), "bestmove a2a3");
    assert!(searches(&mut client, "infinite\nstop"));
    assert!(searches(&mut client, "depth 1 searchmoves e2e4"));
    client.set("UCI_AnalyseMode", "true");
    assert!(searches(&mut client, "depth 1"));
    client.set("UCI_AnalyseMode", "false");
    client.set("BookFile", "<empty>");
    assert!(searches(&mut client, "depth 1"));
}

#[test]
#[cfg(target_os = "linux")]
fn rule_01_a_path_that_is_not_utf8_opens_its_file() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempdir().unwrap();
    let path = folder.path().join(std::ffi::OsStr::from_bytes(b"B\xfccher.bin"));
    fs::write(&path, tiny_book()).unwrap();
    let mut client = Client::new();
    client.set("OwnBook", "true");
    client.set_path("BookFile", &path);
    assert_tells(&client.go("depth 1").0, "book move a2a3");
}

#[test]
fn another_network_is_used_until_it_is_unset() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plain.nnue");
    fs::write(&path, NetworkFile::from(Parameters::plain()).to_bytes()).unwrap();
    let judge = |client: &mut Client| {
        let answer = client.search(KIWIPETE, "depth 5");
        (answer.main_line().number("nodes"), client.ask("eval"))
    };
    let mut client = Client::new();
    let built_in = judge(&mut client);
    assert_eq!(client.set_path("EvalFile", &path), [""; 0]);
    let other = judge(&mut client);
    assert!(other.0 != built_in.0 && other.1 != built_in.1);
    assert_tells(&client.set("EvalFile", "missing.nnue"), "keeping the network");
    assert_eq!(client.ask("eval"), other.1);
    client.set("EvalFile", "<empty>");
    assert_eq!(judge(&mut client), built_in);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_not_waited_for() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let mut client = Client::new();
    for option in ["EvalFile", "BookFile"] {
        assert_tells(&client.set_path(option, &path), "not a plain file");
    }
    client.set_path("HashFile", &path);
    for button in ["Load Hash", "Save Hash"] {
        assert_tells(&client.ask(format!("setoption name {button}")), "not a plain file");
    }
}

#[test]
fn the_debug_log_holds_both_directions_until_it_is_closed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("debug log.txt");
    let mut client = Client::new();
    assert_tells(&client.set_path("Debug Log File", folder.path()), "cannot open the debug log");
    client.set_path("Debug Log File", &path);
    client.go("depth 1");
    client.set("Debug Log File", "<empty>");
    client.go("depth 2");
    let log = fs::read_to_string(&path).unwrap();
    assert!(log.contains(">> go depth 1\n") && log.contains("<< bestmove"), "{log}");
    assert!(!log.contains("depth 2"), "{log}");
}
