//! No command destroys a file, and none loses finished work.

#[cfg(unix)]
use crate::run::items;
use crate::run::{Folder, Run, command};
#[cfg(unix)]
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

const GAME: &str =
    "[White \"Ann\"] [FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30\"] 30. Kh1 1/2-1/2\n\n";
const OTHER: &str = "[White \"Bob\"] [FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 9\"] 9. Kf1 *\n\n";

/// Each kind of output, and a command that writes it from `IN` to `ravelin.1`, a name that `man` uses.
const WRITERS: [(&str, &str); 5] = [
    ("analysis", "analyse IN --depth 2 -o ravelin.1"),
    ("page", "review IN --depth 2 -o ravelin.1"),
    ("json", "review IN --depth 2 --json -o ravelin.1"),
    ("puzzles", "review IN --depth 2 --json --puzzles ravelin.1"),
    ("man page", "man ."),
];
const TARGET: &str = "ravelin.1";

fn output_of(writer: &str, pgn: &str) -> Vec<u8> {
    let folder = Folder::with(&[("IN", pgn)]);
    assert_eq!(folder.run(writer).status, Some(0), "{writer}");
    folder.bytes(TARGET)
}

/// Every kind of file that may already exist at the output's path.
fn targets() -> Vec<(String, Vec<u8>)> {
    let mut targets = Vec::new();
    for (kind, writer) in WRITERS {
        let earlier = output_of(writer, OTHER);
        if kind != "man page" {
            targets.push((format!("{kind} and a game"), [&earlier, GAME.as_bytes()].concat()));
        }
        targets.push((kind.to_owned(), earlier));
    }
    let others: [(&str, &[u8]); 9] = [
        ("empty", b""),
        ("games", OTHER.as_bytes()),
        (
            "games of Lichess",
            b"[Event \"a\"] [Annotator \"lichess.org\"] 1. e4 { [%eval 0.2] } *\n",
        ),
        ("UTF-16", b"\xff\xfee\x004\x00"),
        ("gzip", b"\x1f\x8b\x08\0"),
        ("suite", b"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - bm Qa8#; id \"game 1\";\n"),
        ("other JSON", b"{\"games\":[{\"pgn\":\"1. e4 *\"}]}\n"),
        ("other page", b"<!doctype html>\n<p>1. e4 *</p>\n</html>\n"),
        ("notes", b"Buy a clock.\n"),
    ];
    targets.extend(others.map(|(kind, bytes)| (kind.to_owned(), bytes.to_vec())));
    targets
}

#[test]
fn each_command_replaces_only_earlier_output_of_its_kind_unless_forced() {
    let targets = targets();
    for (kind, writer) in WRITERS {
        let fresh = output_of(writer, GAME);
        for (target, old) in &targets {
            let folder = Folder::with(&[("IN", GAME)]);
            folder.write(TARGET, old);
            let mut run = folder.run(writer);
            if target != kind && target != "empty" {
                assert!(run.status == Some(2) && run.err.contains("--force"), "{target}: {run:?}");
                assert_eq!(&folder.bytes(TARGET), old, "{kind} over {target}");
                assert_eq!(folder.names(), ["IN", TARGET], "{kind} over {target}");
                if target != "games" {
                    continue;
                }
                run = folder.run(&format!("{writer} --force"));
            }
            assert_eq!(run.status, Some(0), "{kind} over {target}: {run:?}");
            assert!(folder.bytes(TARGET) == fresh, "{kind} over {target}");
        }
    }
}

#[test]
fn play_adds_to_games_and_leaves_every_other_file_alone() {
    for (target, old) in targets() {
        let folder = Folder::with(&[]);
        folder.write(TARGET, &old);
        let run = Run::of(command("play --depth 1 --pgn ravelin.1", "e4\n").current_dir(&folder));
        let is_pgn = ["empty", "games", "analysis"].iter().any(|it| target.starts_with(it));
        let new = folder.bytes(TARGET);
        assert_eq!(run.status, Some(if is_pgn { 0 } else { 2 }), "{target}: {run:?}");
        assert!(new.starts_with(&old) && (new.len() > old.len()) == is_pgn, "{target}");
    }
}

#[test]
fn review_replaces_none_of_its_inputs_even_by_force() {
    let folder = Folder::with(&[("a.pgn", GAME), ("b.pgn", OTHER)]);
    for flags in ["-o b.pgn", "--json -o ./a.pgn", "--puzzles b.pgn"] {
        let run = folder.run(&format!("review a.pgn b.pgn --force {flags}"));
        assert!(run.status == Some(2) && run.err.contains("one of the input files"), "{run:?}");
    }
    assert_eq!(folder.run("review --puzzles a.pgn b.pgn").status, Some(2));
    assert_eq!(["a.pgn", "b.pgn"].map(|it| folder.text(it)), [GAME, OTHER]);
}

#[cfg(unix)]
#[test]
fn links_stay_links_and_protect_like_their_files() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let writers = WRITERS.map(|it| it.1).into_iter().chain(["play --black --pgn ravelin.1"]);
    for writer in writers {
        let folder = Folder::with(&[("IN", GAME)]);
        symlink("file", folder.path(TARGET)).unwrap();
        assert_eq!(folder.run(writer).status, Some(0), "{writer}");
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode();
        assert!(folder.path(TARGET).is_symlink() && !folder.bytes("file").is_empty(), "{writer}");
        assert_eq!(mode("file"), mode("IN"), "{writer}");

        folder.write("file", OTHER);
        folder.run(writer);
        assert!(folder.text("file").starts_with(OTHER), "{writer}");
        fs::set_permissions(folder.path("file"), fs::Permissions::from_mode(0o444)).unwrap();
        assert!(folder.run(writer).err.contains("read-only"), "{writer}");
    }
}

#[test]
fn an_earlier_analysis_is_kept_aside_if_the_new_one_lacks_its_games_or_notes() {
    let annotated = format!("[Annotator \"Cy\"] {OTHER}");
    let folder = Folder::with(&[("a.pgn", GAME), ("b.pgn", &annotated)]);
    let analyse = |words| assert_eq!(folder.run(&format!("analyse {words}")).status, Some(0));
    analyse("b.pgn -o notes.pgn --depth 1");
    analyse("a.pgn b.pgn -o notes.pgn --depth 3");
    assert_eq!(folder.names(), ["a.pgn", "b.pgn", "notes.pgn"]);

    let edited = folder.text("notes.pgn").replace("1/2-1/2\n", "{ Mine. } 1/2-1/2\n");
    folder.write("notes.pgn", &edited);
    analyse("a.pgn b.pgn -o notes.pgn --depth 1");
    let both = folder.text("notes.pgn");
    analyse("a.pgn -o notes.pgn --depth 1");
    assert_eq!(["notes.old.pgn", "notes.old-2.pgn"].map(|it| folder.text(it)), [edited, both]);
}

#[test]
fn the_original_is_not_replaced_on_a_guess_or_with_a_loss() {
    let legacy = b"[White \"Ljubojevi\xe6\"] 1. e4 *\n";
    for (pgn, flags, cause) in [
        (&legacy[..], "", "--encoding"),
        (legacy, "--force", "--encoding"),
        (legacy, "--encoding utf-8", "line 1"),
        (b"1. e4 *\n1. d4\0 *", "", "line 2"),
        (b"Only words", "", "no game"),
    ] {
        let folder = Folder::with(&[("a.pgn", GAME)]);
        folder.write("g.pgn", pgn);
        let run = folder.run(&format!("analyse a.pgn g.pgn -o g.pgn --depth 1 {flags}"));
        assert!(run.status == Some(2) && run.err.contains(cause), "{run:?}");
        assert!(folder.bytes("g.pgn") == pgn && folder.names().len() == 2, "{run:?}");
    }
    let folder =
        Folder::with(&[("h.pgn", &format!("%top\n{}", include_str!("../pgn/hash-line.pgn")))]);
    folder.write("g.pgn", legacy);
    folder.run("analyse g.pgn h.pgn -o g.pgn --depth 1 --encoding windows-1250");
    folder.run("analyse h.pgn -o h.pgn --depth 1");
    assert!(folder.text("g.pgn").contains("Ljubojević"));
    let words = folder.text("h.pgn").replace('\n', " ");
    assert!(words.contains("top") && words.contains("Coach: look at move 3 again"), "{words}");
}

#[test]
fn an_input_that_is_read_in_part_gives_a_partial_file() {
    let folder = Folder::with(&[("a.pgn", "Only words"), ("b.pgn", OTHER)]);
    let run = folder.run("analyse b.pgn a.pgn b.pgn -o notes.pgn --depth 1");
    assert!(run.status == Some(2) && run.err.contains("notes.partial.pgn"), "{run:?}");
    assert_eq!(folder.names(), ["a.pgn", "b.pgn", "notes.partial.pgn"]);
    assert_eq!(folder.text("notes.partial.pgn").matches("[Event").count(), 2);
}

/// Starts a command that reads `games` from a pipe, which stays open, and waits until it has named
/// the fault that follows them.
fn start(folder: &Folder, arguments: &str, games: &str) -> Child {
    let mut command = command(arguments, "");
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    write!(child.stdin.as_ref().unwrap(), "{games}1. Ke3 *\n\n1. e4 *\n").unwrap();
    let mut lines = BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Ke3")));
    child
}

fn messages_of(child: Child, status: i32) -> String {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_file_that_changes_meanwhile_stays_and_the_result_goes_beside_it() {
    for inputs in ["g.pgn -", "a.pgn -"] {
        let folder = Folder::with(&[(&inputs[..5], GAME)]);
        let child = start(&folder, &format!("analyse {inputs} -o g.pgn --depth 1"), "");
        let edited = GAME.replace("Ann", "Amy");
        folder.write("g.pgn", &edited);
        assert!(messages_of(child, 2).contains("The result is in g.new.pgn"));
        assert_eq!(folder.text("g.pgn"), edited);
        assert_eq!(folder.text("g.new.pgn").matches("[Annotator").count(), 3);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games_of_an_analysis() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    // With one engine, the thread that reads the input is at most three games ahead of the output.
    let mut child = start(&folder, "analyse g.pgn - -o g.pgn --depth 1 --jobs 1", &OTHER.repeat(5));
    let _open = child.stdin.take();
    crate::run::interrupt(&mut child);
    assert!(messages_of(child, 130).contains("g.partial.pgn"));
    assert_eq!(folder.text("g.pgn"), GAME);
    let all = crate::run::reviewed("--depth 1", folder.bytes("g.partial.pgn"));
    assert!(items(&all["games"]).len() >= 2 && all["games"][0]["tags"]["White"] == "Ann");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games_of_a_review() {
    // A game without moves is finished at once, and the next would take hours.
    let folder = Folder::with(&[("g.pgn", "[White \"Ann\"] *\n\n1. a3 a6 *\n")]);
    let mut command = command("review g.pgn --depth 99 --json -o g.json --player Ann", "");
    command.current_dir(&folder).stderr(Stdio::piped());
    // The test cannot observe when the first game is finished, so each attempt waits longer before
    // Ctrl-C.
    for milliseconds in [50, 200, 800, 3200, 12800] {
        let mut child = command.spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        crate::run::interrupt(&mut child);
        if String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr).contains("partial") {
            break;
        }
    }
    assert_eq!(folder.names(), ["g.partial.json", "g.pgn"]);
    let all: serde_json::Value = serde_json::from_str(&folder.text("g.partial.json")).unwrap();
    assert_eq!(items(&all["games"]).len(), 1);
    assert_eq!(all["unread"][0], "The review was interrupted after 1 of 2 games.");
}

#[test]
fn games_that_are_played_at_once_are_each_saved_once() {
    let folder = Folder::with(&[]);
    let typed = format!("{}e4\nresign\n", "d4\nundo\n".repeat(10));
    let start = |_| {
        let mut play = command("play --depth 1", &typed);
        play.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in [(); 4].map(start) {
        messages_of(child, 0);
    }
    let pgn = folder.text("ravelin-games.pgn");
    assert_eq!(["[Event", "White resigns"].map(|it| pgn.matches(it).count()), [4, 4], "{pgn}");
    assert_eq!(folder.names(), ["ravelin-games.pgn"]);
}
