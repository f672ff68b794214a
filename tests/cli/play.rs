//! `ravelin play`, from a pipe.

use crate::run::{Run, command, ravelin};
use std::fs;

/// Plays a game, and returns the run and the saved PGN joined into one line.
fn play(arguments: &str, fen: &str, typed: &str) -> (Run, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = Run::of(
        command(&format!("play {arguments} --fen"), typed).arg(fen).arg("--pgn").arg(file.path()),
    );
    assert_eq!(run.status, Some(0), "{run:?}");
    let pgn = fs::read_to_string(file.path()).unwrap();
    assert_eq!(ravelin("analyse - --depth 1", &pgn).status, Some(0), "{pgn}");
    (run, pgn.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn moves_are_made_refused_hinted_and_taken_back() {
    let (run, pgn) =
        play("--elo 800", "startpos", "undo\ne5\ne2e4\nundo\n\x1b[2J\nd4\nhint\nresign\n");
    for said in ["no move to take back", "e5 is illegal", "Ravelin plays 1... ", "Hint: "] {
        assert!(run.out.contains(said), "{said}: {run:?}");
    }
    assert!(!run.out.contains('\x1b') && run.last_line() == "White resigns. 0-1", "{run:?}");
    assert!(pgn.contains("[Black \"Ravelin 800\"]") && pgn.contains("] 1. d4 "), "{pgn}");
    assert!(pgn.matches("[Event").count() == 1 && pgn.ends_with("0-1"), "{pgn}");
}

#[test]
fn a_weak_level_opens_as_people_do() {
    for _ in 0..5 {
        let (_, pgn) = play("--elo 600 --black", "startpos", "quit\n");
        assert!(pgn.contains("[White \"Ravelin 600\"]") && pgn.ends_with('*'), "{pgn}");
        // The move is drawn at random, and a shallower review would misjudge some, such as 1. b3.
        assert_eq!(crate::run::reviewed("", pgn)["games"][0]["moves"][0]["judgement"], "book");
    }
}

#[test]
fn every_rule_ends_the_game() {
    for (fen, typed, end) in [
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "White wins by checkmate. 1-0"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", "Draw by stalemate. 1/2-1/2"),
        ("7k/8/8/8/8/8/r7/KB6 w - - 0 1", "Kxa2", "Draw by insufficient material. 1/2-1/2"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "Draw by the fifty-move rule. 1/2-1/2"),
        (
            "7k/5K2/8/6P1/8/8/8/R7 w - - 0 1",
            "Ra2\nRa1\nRa2\nRa1",
            "Draw by threefold repetition. 1/2-1/2",
        ),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "Rb2\ndraw", "Draw by agreement. 1/2-1/2"),
    ] {
        let (run, pgn) = play("--depth 2", fen, typed);
        assert_eq!(run.last_line(), end);
        assert!(pgn.ends_with(end.rsplit(' ').next().unwrap()) && pgn.contains(fen), "{pgn}");
    }
}

#[test]
fn a_clock_is_shown_recorded_and_set_back() {
    let (run, pgn) = play("--clock 10+5", "startpos", "e4\nundo\nd4\nresign\n");
    assert!(run.out.contains("You 0:09:5") && run.out.contains("You 0:10:0"), "{run:?}");
    assert!(pgn.contains("[TimeControl \"600+5\"]") && pgn.contains("[BlackElo \"1500\"]"));
    assert_eq!(pgn.matches("[%clk 0:10:0").count(), 2, "{pgn}");
    assert_eq!(ravelin("play --clock 10+x", "").status, Some(2));
}

#[test]
fn a_late_move_loses_on_time() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut play = command("play --clock 0.017 --pgn", "");
    play.arg(file.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = play.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("You 0:00:0")));
    std::thread::sleep(std::time::Duration::from_millis(1100));
    child.stdin.take().unwrap().write_all(b"e4\n").unwrap();
    assert_eq!(lines.last().unwrap(), "White loses on time. 0-1");
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(&file).unwrap().contains("[Termination \"time forfeit\"]"));
}

#[test]
fn a_finished_game_is_reviewed_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = command("play --review --fen", "Ra8");
    play.arg("7k/8/6K1/8/8/8/8/R7 w").arg("--pgn").arg(folder.path().join("mine.pgn"));
    let run = Run::of(&mut play);
    assert!(run.status == Some(0) && run.last_line().contains("mine.last.html"), "{run:?}");
    assert!(fs::read_to_string(folder.path().join("mine.last.html")).unwrap().contains("Ra8#"));
}

#[test]
fn a_file_that_cannot_take_the_game_is_refused_before_it_is_played() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = folder.path().join("games.pgn");
    fs::write(&utf16, b"\xff\xfe1\0").unwrap();
    for path in [utf16, folder.path().to_owned()] {
        let run = Run::of(command("play --pgn", "e4").arg(path));
        assert!(
            run.status == Some(2) && run.out.is_empty() && run.err.contains("--pgn"),
            "{run:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_game_is_saved_after_the_earlier_ones() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1. c4 1-0").unwrap();
    let mut play = command("play --depth 1 --pgn", "");
    play.arg(file.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = play.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"e4\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Ravelin plays")));
    crate::run::interrupt(&mut child);
    assert!(child.wait().unwrap().success());
    let pgn = fs::read_to_string(&file).unwrap();
    assert!(pgn.starts_with("1. c4 1-0\n\n[Event") && pgn.contains("\n1. e4 "), "{pgn}");
}
