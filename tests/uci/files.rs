//! Rule 20, and the options that name files.

use crate::client::*;
use crate::search::{assert_sound, game};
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
fn another_network_is_used_until_it_is_unset_or_a_load_fails() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plain.nnue");
    fs::write(&path, ravelin::eval::nnue::Parameters::plain().to_bytes()).unwrap();
    let judge = |client: &mut Client| {
        let answer = client.search(KIWIPETE, "depth 5");
        (answer.main_line().number("nodes"), client.ask("eval"))
    };
    let mut client = Client::new();
    let built_in = judge(&mut client);
    for back in ["<empty>", "missing.nnue"] {
        assert_eq!(client.set_path("EvalFile", &path), [""; 0]);
        let other = judge(&mut client);
        assert!(other.0 != built_in.0 && other.1 != built_in.1);
        client.set("EvalFile", back);
        assert_eq!(judge(&mut client), built_in);
    }
}

#[test]
fn analysis_survives_a_restart_in_the_hash_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let mut first = Client::new();
    first.set("Hash", "2");
    first.set_path("HashFile", &path);
    let fresh = first.search(KIWIPETE, "depth 10").main_line().number("nodes");
    first.send("setoption name Save Hash\nquit");
    assert_tells(&first.rest(), "saved 2 MB");

    let saved = fs::read(&path).unwrap();
    let mut second = Client::new();
    second.set_path("HashFile", &path);
    assert_tells(&second.ask("setoption name Load Hash\nucinewgame"), "its 2 MB");

    // Neither the new game nor a damaged file takes the loaded table away.
    let mut damaged = saved.clone();
    damaged[1000] ^= 1;
    fs::write(&path, damaged).unwrap();
    assert_tells(&second.ask("setoption name Load Hash"), "checksum");
    second.ask("setoption name Save Hash");
    assert!(fs::read(&path).unwrap() == saved);

    assert_ne!(second.search(KIWIPETE, "depth 10").main_line().number("nodes"), fresh);
    second.send("ucinewgame");
    assert_eq!(second.go("depth 10").main_line().number("nodes"), fresh);
}

#[test]
#[cfg(unix)]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    fs::write(&path, "RAVLHASH old").unwrap();
    // A limit on the size of files stands in for a full disk.
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\"", env!("CARGO_BIN_EXE_ravelin")]);
    let mut client = Client::spawn(command);
    client.set_path("HashFile", &path);
    assert_tells(&client.ask("setoption name Save Hash"), "cannot save");
    assert_eq!(fs::read(&path).unwrap(), b"RAVLHASH old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_keeps_every_file_that_its_table_did_not_come_from() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let files = || fs::read_dir(folder.path()).unwrap().count();
    let engine = || {
        let mut client = Client::new();
        client.set("Hash", "1");
        client.set_path("HashFile", &path);
        client
    };
    let search_and_save = |client: &mut Client| {
        client.go("depth 5");
        client.ask("setoption name Save Hash")
    };
    let mut first = engine();
    search_and_save(&mut first);
    search_and_save(&mut first);
    let mut second = engine();
    second.ask("setoption name Load Hash");
    search_and_save(&mut second);
    assert_eq!(files(), 1);

    let mut cases = vec![(first, ""), (engine(), "")];
    let forgetting = ["ucinewgame", "setoption name Clear Hash", "setoption name Hash value 2"];
    cases.extend(forgetting.map(|command| (engine(), command)));
    for (number, (mut client, forget)) in (1..).zip(cases) {
        if !forget.is_empty() {
            client.ask("setoption name Load Hash");
            client.go("depth 1");
            client.ask(forget);
        }
        let old = fs::read(&path).unwrap();
        assert_tells(&search_and_save(&mut client), &format!("night.hash.{number}"));
        assert!(fs::read(folder.path().join(format!("night.hash.{number}"))).unwrap() == old);
        assert_eq!(files(), number + 1);
    }
}

#[test]
fn a_save_passes_an_endless_search_and_waits_for_a_bounded_one() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let mut client = Client::new();
    client.send("go infinite\nsetoption name MultiPV value 2");
    client.until("info depth 5");
    client.set_path("HashFile", &path);
    let lines = client.ask("setoption name Save Hash");
    assert_tells(&lines, "saved 16 MB");
    assert_eq!(count(&lines, "bestmove"), 0);
    client.assert_holds();
    let mut other = Client::new();
    other.set_path("HashFile", &path);
    assert_tells(&other.ask("setoption name Load Hash"), "its 16 MB");

    client.send("stop");
    client.answer();
    client.send("go depth 8\nsetoption name Save Hash");
    assert_eq!(count(&client.until("info string saved"), "bestmove"), 1);
}

#[test]
fn a_hash_file_that_cannot_be_written_is_named_when_it_is_set() {
    let folder = tempdir().unwrap();
    let mut client = Client::new();
    assert_eq!(client.set_path("HashFile", &folder.path().join("night.hash")), [""; 0]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    for path in [folder.path(), &folder.path().join("missing/night.hash")] {
        assert_tells(&client.set_path("HashFile", path), "cannot be saved");
    }
    assert_tells(&client.set("Hash Autosave", "10"), "cannot be saved");
}

#[test]
fn a_save_replaces_only_a_hash_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, "1. e4").unwrap();
    let mut client = Client::new();
    client.set_path("HashFile", &path);
    assert_tells(&client.ask("setoption name Save Hash"), "not a Ravelin hash file");
    assert_eq!(fs::read(&path).unwrap(), b"1. e4");
}

#[test]
fn emptying_a_table_that_was_just_loaded_is_reported() {
    let folder = tempdir().unwrap();
    let mut client = Client::new();
    client.set("Hash", "1");
    client.set_path("HashFile", &folder.path().join("night.hash"));
    client.ask("setoption name Save Hash\nsetoption name Load Hash");
    assert_tells(&client.set("Hash", "2"), "load it again");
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

#[test]
fn naming_the_same_network_again_keeps_the_hash_table() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("plain.nnue");
    fs::write(&path, ravelin::eval::nnue::Parameters::plain().to_bytes()).unwrap();
    let [untouched, named_again] = [false, true].map(|names_it_again| {
        let mut client = Client::new();
        client.set_path("EvalFile", &path);
        client.go("depth 8");
        if names_it_again {
            client.set_path("EvalFile", &path);
        }
        client.go("depth 8").main_line().number("nodes")
    });
    assert_eq!(named_again, untouched);
}

#[test]
fn a_persistent_hash_comes_back_without_a_button_in_any_order_of_options() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let file = format!("setoption name HashFile value {}", path.display());
    let options =
        [&file, "setoption name Persistent Hash value true", "setoption name Hash value 2"];
    let nodes = |options: &[&str], end: &str| {
        let mut client = Client::new();
        client.ask(options.join("\n") + "\nucinewgame");
        // Deeper, the stored moves would be extended, which may cost more than the table saves.
        let nodes = client.search(KIWIPETE, "depth 4").main_line().number("nodes");
        client.send(end);
        client.close();
        nodes
    };
    let fresh = nodes(&[options[0], options[2]], "quit");
    assert!(!path.exists());
    assert_eq!(nodes(&options, "ucinewgame\nquit"), fresh);
    assert!(nodes(&[options[2], options[1], options[0]], "") < fresh);
    assert!(nodes(&options, "quit") < fresh);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_persistent_hash_does_not_destroy_a_file_that_it_cannot_load() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    fs::write(&path, "my notes").unwrap();
    let mut client = Client::new();
    client.set("Persistent Hash", "true");
    client.set_path("HashFile", &path);
    assert_tells(&client.go("depth 4").0, "notes.txt");
    client.close();
    let mut files = fs::read_dir(&folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    assert!(files.any(|bytes| bytes == b"my notes"));
}
