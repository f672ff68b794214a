//! `ravelin perft`, run as a user runs it.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

/// The exit status, the standard output and the standard error.
fn perft_with_input(args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ravelin"));
    command.arg("perft").args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn perft(args: &[&str]) -> String {
    let (status, output, errors) = perft_with_input(args, "");
    assert_eq!(status, 0, "{errors}");
    output
}

#[test]
fn the_total_is_all_that_goes_to_standard_output() {
    assert_eq!(perft(&["0"]), "Nodes searched: 1\n");
    let flags = ["--threads=2", "--hash=1", "--no-bulk", "--sliders=hyperbola", "--part=1/1"];
    for flag in flags {
        assert_eq!(perft(&["4", flag]), "Nodes searched: 197281\n");
    }
    assert_eq!(perft(&["3", "--moves", "f2f3 e7e5", "g2g4", "d8h4"]), "Nodes searched: 0\n");
}

#[test]
fn divide_writes_castling_as_the_variant_does() {
    let standard = perft(&["2", "--divide", "--fen", CASTLING]);
    assert!(standard.contains("\ne1g1: 23\n") && standard.ends_with("\n\nNodes searched: 568\n"));
    assert!(perft(&["2", "--divide", "--fen", CASTLING, "--chess960"]).contains("\ne1h1: 23\n"));
    assert!(perft(&["1", "--divide", "--fen", "4k3/8/8/8/8/8/8/5K1R w H -"]).contains("f1h1: 1"));
}

#[test]
fn dropped_castling_rights_are_mentioned() {
    let (_, output, errors) = perft_with_input(&["1", "--fen", "4k3/8/8/8/8/8/8/5K1R w K -"], "");
    assert!(output == "Nodes searched: 13\n" && errors.contains("--chess960"), "{output}{errors}");
}

#[test]
fn json_holds_what_the_text_does() {
    assert!(perft(&["3", "--stats"]).starts_with("Captures: 34\nEn passant: 0\n"));
    let report: Value = perft(&["3", "--json", "--stats", "--divide"]).parse().unwrap();
    let found =
        [&report["fen"], &report["nodes"], &report["divide"]["e2e4"], &report["stats"]["checks"]];
    assert_eq!(json!(found), json!([START, 8902, 600, 12]));
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let cases: [(&[&str], &str); 13] = [
        (&[], "DEPTH"),
        (&["-1"], "from 0 to 64"),
        (&["65"], "from 0 to 64"),
        (&["1", "--threads", "0"], "--threads"),
        (&["1", "--hash", "99999999999"], "--hash"),
        (&["--compare", "engine", "--fen", "kiwipete"], "need a depth"),
        (&["1", "--part", "0/2"], "K/N"),
        (&["1", "--part", "3/2"], "K/N"),
        (&["1", "--sliders", "rotated"], "kogge-stone"),
        (&["1", "--fen", "8/8/8/8/8/8/8/K7 w - -"], "Black has no king"),
        (&["1", "--moves", "e2e4", "e2e4"], "move 2 of --moves"),
        (&["--suite", "-"], "has no line"),
        (&["1", "--compare", "./absent-engine"], "cannot start the engine `./absent-engine`"),
    ];
    for (args, cause) in cases {
        let (status, output, errors) = perft_with_input(args, "");
        assert!(status == 2 && output.is_empty() && errors.contains(cause), "{args:?}: {errors}");
    }
}

#[test]
fn a_suite_names_each_wrong_or_bad_line_and_does_the_rest() {
    let args = ["--suite", "-", "--max-depth", "3"];
    let good = format!("\u{feff}# counts\r\n{START}\t;D1 20; D2 400 ;D9 1; id \"a\";\r\n\r\n");
    let (status, output, _) = perft_with_input(&args, &good);
    assert_eq!((status, &*output), (0, "1 passed, 0 failed, 0 skipped\n"));

    let wrong = format!("{START} ;D2 401\n{START} ;D4 1\n{good}");
    let (status, output, _) = perft_with_input(&args, &wrong);
    assert!(status == 1 && output.contains(":1: failed: depth 2 gives 400, not 401"), "{output}");
    assert!(output.ends_with("\n1 passed, 1 failed, 1 skipped\n"), "{output}");
    let report: Value =
        perft_with_input(&[&args[..], &["--json"]].concat(), &wrong).1.parse().unwrap();
    assert_eq!(report["failures"][0]["expected"], 401);

    let (status, output, errors) =
        perft_with_input(&args, &format!("{START} ;D1 x\n{START}\n{good}"));
    assert_eq!((status, &*output), (2, "1 passed, 0 failed, 2 skipped\n"));
    assert!(errors.contains(":1: `D1 x` is not") && errors.contains(":2: no count"), "{errors}");
}

#[test]
fn a_checkpoint_serves_only_its_own_count_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let run = |depth| perft_with_input(&[depth, "--checkpoint", path.to_str().unwrap()], "");
    assert_eq!(run("5").1, "Nodes searched: 4865609\n");
    let (_, output, errors) = run("5");
    assert!(output == "Nodes searched: 4865609\n" && errors.contains("since the checkpoint"));

    let saved = std::fs::read_to_string(&path).unwrap();
    for (depth, text, cause) in [
        ("4", saved.clone(), "another count: ravelin perft 5 --fen"),
        ("5", saved.replace("4865609", "4865608"), "damaged"),
        ("5", saved.replace("checkpoint 1", "checkpoint 2"), "later version"),
        ("5", "1. e4 e5 *\n".into(), "not a perft checkpoint"),
    ] {
        std::fs::write(&path, &text).unwrap();
        let (status, output, errors) = run(depth);
        assert!(status == 2 && output.is_empty() && errors.contains(cause), "{errors}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn unfinished_checkpoints_of_version_1_resume_to_the_right_count() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let resume = |saved: &str, flags: &[&str]| {
        std::fs::write(&path, saved).unwrap();
        let args = [&["7", "--checkpoint", path.to_str().unwrap()], flags].concat();
        let (_, output, errors) = perft_with_input(&args, "");
        assert!(output.ends_with("Nodes searched: 3195901860\n"), "{output}{errors}");
        assert!(errors.contains("since the checkpoint"), "{errors}");
        output
    };
    resume(include_str!("perft_checkpoints/hash-1.txt"), &["--hash", "16"]);
    let stats = resume(include_str!("perft_checkpoints/stats-1.txt"), &["--stats"]);
    assert!(stats.contains("Captures: 108329926\n") && stats.contains("Checkmates: 435767\n"));
}

#[test]
fn a_failure_is_not_lost_with_the_output() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ravelin"));
    command.args(["perft", "--suite", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "{START} ;D1 21").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
