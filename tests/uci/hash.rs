//! The hash file, and what the table keeps when an option changes.

use crate::client::*;
use ravelin::internals::{NetworkFile, Parameters};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::tempdir;

/// A draw that no recognizer knows, so that its score comes from the search and the table.
const DRAWN: &str = "8/8/3k4/3p4/3P4/3K4/8/8 w - - 0 1";

fn with_file(path: &Path, megabytes: &str) -> Client {
    let mut client = Client::new();
    client.set("Hash", megabytes);
    client.set_path("HashFile", path);
    client
}

/// The nodes of a shallow search, which are few if the table holds a deeper one.
fn effort(client: &mut Client) -> i64 {
    client.search(KIWIPETE, "depth 5").main_line().number("nodes")
}

/// Saves a search in a table of `megabytes`, and returns the [`effort`] without it.
fn save_analysis(path: &Path, megabytes: &str) -> i64 {
    let mut client = with_file(path, megabytes);
    let fresh = effort(&mut client);
    client.go("depth 9");
    assert_tells(&client.ask("setoption name Save Hash"), "saved");
    fresh
}

fn megabytes(path: &Path) -> u64 {
    fs::metadata(path).unwrap().len() >> 20
}

fn plain_network(folder: &Path) -> PathBuf {
    let path = folder.join("plain.nnue");
    fs::write(&path, NetworkFile::from(Parameters::plain()).to_bytes()).unwrap();
    path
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
    let engine = || with_file(&path, "1");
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
fn no_save_replaces_or_moves_a_file_of_another_kind() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    for text in ["1. e4", "R", "RAVL", "RAVELNET and some weights"] {
        let mut client = with_file(&path, "1");
        client.set("Persistent Hash", "true");
        client.go("depth 1");
        // The table has come from this file, but somebody has put another in its place.
        assert_tells(&client.ask("setoption name Save Hash"), "saved");
        fs::write(&path, text).unwrap();
        assert_tells(&client.ask("setoption name Save Hash"), "not a Ravelin hash file");
        client.go("depth 1");
        assert_tells(&client.close(), "not a Ravelin hash file");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn five_backups_are_kept_and_short_sessions_do_not_push_a_long_one_out() {
    let folder = tempdir().unwrap();
    let [path, notes, oldest] = ["night", "night.1", "night.2"].map(|it| folder.path().join(it));
    fs::write(&notes, "my notes").unwrap();
    save_analysis(&path, "1");
    let analysis = fs::read(&path).unwrap();
    let mut client = with_file(&path, "1");
    for session in 1..=9 {
        client.go("depth 3");
        let said = client.ask("setoption name Save Hash\nucinewgame");
        assert_eq!(said[0].contains("in place of"), session > 5, "{said:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 + session.min(5));
    }
    assert!(fs::read(oldest).unwrap() == analysis && fs::read(notes).unwrap() == b"my notes");
}

#[test]
fn a_loaded_table_outlasts_the_options_that_follow_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let fresh = save_analysis(&path, "2");
    let network = format!("EvalFile value {}", plain_network(folder.path()).display());
    for options in [
        &["Hash value 1"][..],
        &["Hash value 5"],
        &["EvalFile value missing.nnue"],
        &[&network, "EvalFile value missing.nnue", "EvalFile value <empty>"],
        &["UCI_LimitStrength value true", "UCI_LimitStrength value false"],
    ] {
        let mut client = with_file(&path, "2");
        client.ask("setoption name Load Hash");
        options.iter().for_each(|it| client.send(format!("setoption name {it}\nucinewgame")));
        assert!(effort(&mut client) < fresh, "{options:?}");
    }
}

#[test]
fn a_persistent_hash_keeps_the_size_that_was_set_and_the_analysis() {
    for (size, saved, backups) in [(Some("3"), 3, 0), (Some("1"), 1, 1), (None, 2, 0)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("night.hash");
        let fresh = save_analysis(&path, "2");
        let mut client = Client::new();
        client.set_path("HashFile", &path);
        client.set("Persistent Hash", "true");
        size.map(|size| client.set("Hash", size));
        assert_tells(&client.ask("ucinewgame"), &format!("{saved} MB"));
        assert!(effort(&mut client) < fresh);
        client.close();
        assert_eq!(megabytes(&path), saved);
        // A smaller table does not take the place of a larger one.
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + backups);
    }
}

#[test]
fn a_persistent_hash_takes_unsaved_analysis_along_to_a_new_size() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let mut client = with_file(&path, "1");
    client.set("Persistent Hash", "true");
    let fresh = effort(&mut client);
    client.go("depth 9");
    client.set("Hash", "2");
    client.close();
    let mut client = with_file(&path, "1");
    assert_tells(&client.ask("setoption name Load Hash"), "its 2 MB");
    assert!(effort(&mut client) < fresh);
}

#[test]
fn a_damaged_file_leaves_an_empty_table_empty() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let fresh = save_analysis(&path, "1");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    let mut client = with_file(&path, "1");
    assert_tells(&client.ask("setoption name Load Hash"), "checksum");
    assert_eq!(effort(&mut client), fresh);
}

#[test]
fn the_jobs_of_analyse_share_one_persistent_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n\n".repeat(4))
        .unwrap();
    for has_file in [false, true] {
        let mut command = ravelin();
        command.current_dir(&folder).args("analyse games.pgn --depth 3 --jobs 3".split(' '));
        let run = command.args(["--option", "Hash=1", "--option", "Persistent Hash=true"]);
        let said = String::from_utf8(run.output().unwrap().stderr).unwrap();
        assert_eq!(said.matches("saved 1 MB").count(), 1, "{said}");
        assert_eq!(said.contains("loaded ravelin.hash"), has_file, "{said}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn the_library_saves_a_persistent_hash_when_its_engine_is_dropped() {
    let folder = tempdir().unwrap();
    let (path, mut engine) = (folder.path().join("night.hash"), ravelin::Engine::new());
    engine.set_option("Hash", 1).unwrap();
    engine.set_option("HashFile", path.display()).unwrap();
    engine.set_option("Persistent Hash", true).unwrap();
    engine.search(&Default::default(), ravelin::Limits::new().depth(2)).unwrap();
    drop(engine);
    assert_eq!(megabytes(&path), 1);
}

/// Whether the score of [`DRAWN`] is nearer to a pawn's contempt than to equality.
fn shows_contempt(info: Info) -> bool {
    info.number("cp") < -50
}

#[test]
fn scores_made_under_contempt_reach_no_search_without_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let after_contempt = || {
        let mut client = with_file(&path, "1");
        client.set("Contempt", "100");
        assert!(shows_contempt(client.search(DRAWN, "depth 18").main_line()));
        client
    };
    for (option, value) in [("Contempt", "0"), ("Contempt", "10"), ("UCI_AnalyseMode", "true")] {
        let mut client = after_contempt();
        client.set(option, value);
        assert!(!shows_contempt(client.go("depth 10").main_line()), "{option} {value}");
    }

    let mut client = after_contempt();
    client.send("go infinite");
    assert!(!shows_contempt(Info(&client.until("info depth 10").pop().unwrap())));

    // Black does not inherit the draws that White has counted as Black's gain.
    let reply = after_contempt().search(&format!("{DRAWN} moves d3c3"), "depth 10");
    assert!(reply.main_line().number("cp") < 50, "{reply:#?}");

    after_contempt().ask("setoption name Save Hash");
    let mut client = with_file(&path, "1");
    assert_tells(&client.ask("setoption name Load Hash"), "loaded");
    assert!(!shows_contempt(client.search(DRAWN, "depth 10").main_line()));
}

#[test]
fn biased_play_neither_changes_nor_drops_earlier_analysis() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let fresh = save_analysis(&path, "16");
    let play = |client: &mut Client| {
        client.set("Contempt", "50");
        effort(client);
        client.set("Contempt", "0");
    };
    let mut client = with_file(&path, "16");
    client.ask("setoption name Load Hash");
    play(&mut client);
    assert!(effort(&mut client) < fresh);

    let own_file = folder.path().join("biased.hash");
    let mut client = with_file(&own_file, "16");
    play(&mut client);
    client.ask("setoption name Save Hash");
    assert_eq!(effort(&mut client), fresh);
    let mut client = with_file(&own_file, "16");
    client.ask("setoption name Load Hash");
    assert_eq!(effort(&mut client), fresh);
}

#[test]
#[cfg(feature = "syzygy")]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn scores_from_tablebases_do_not_outlast_them() {
    let tables = PathBuf::from(std::env::var_os("RAVELIN_TEST_DATA").unwrap()).join("syzygy");
    let folder = tempdir().unwrap();
    let path = folder.path().join("night.hash");
    let nodes = |client: &mut Client| {
        client.search("4k3/8/8/3p4/8/8/3PP3/4K3 w - - 0 1", "depth 10").main_line().number("nodes")
    };
    let saved_wins = |client: &mut Client| {
        client.ask("setoption name Save Hash");
        let bytes = fs::read(&path).unwrap();
        let buckets = bytes[48..].as_chunks::<32>().0.iter();
        let scores =
            buckets.flat_map(|it| [2, 10, 18].map(|at| i16::from_le_bytes([it[at], it[at + 1]])));
        scores
            .filter_map(|score| ravelin::internals::Score::new(score.into()).plies_to_tablebase())
            .count()
    };
    let mut client = with_file(&path, "1");
    let without = nodes(&mut client);
    client.set_path("SyzygyPath", &tables);
    let with = nodes(&mut client);
    client.send("ucinewgame");
    assert!(nodes(&mut client) == with && saved_wins(&mut client) > 0);
    client.set("SyzygyProbeLimit", "0");
    assert_eq!(nodes(&mut client), without);
    client.ask("setoption name Load Hash");
    nodes(&mut client);
    assert_eq!(saved_wins(&mut client), 0);
}

#[test]
fn naming_the_same_network_again_or_mistyping_it_keeps_the_hash_table() {
    let folder = tempdir().unwrap();
    let path = plain_network(folder.path());
    let [untouched, named_again] = [false, true].map(|names_it_again| {
        let mut client = Client::new();
        client.set_path("EvalFile", &path);
        client.go("depth 8");
        if names_it_again {
            client.set_path("EvalFile", &path);
            client.set("EvalFile", "missing.nnue");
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
