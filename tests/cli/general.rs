//! The behaviour that all commands share, and the commands `cpu` and `bench`.

use crate::run::{Run, command, ravelin};

#[test]
fn help_has_examples() {
    for arguments in ["--help", "solve --help", "analyse --help", "review --help", "play --help"] {
        let run = ravelin(arguments, "");
        assert!(run.status == Some(0) && run.out.contains("Examples:\n  ravelin"), "{run:?}");
    }
}

#[test]
fn completions_and_man_pages_have_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = ravelin(&format!("completions {shell}"), "");
        assert!(run.status == Some(0) && run.out.contains("no-bulk"), "{shell}: {run:?}");
    }
    assert!(ravelin("man", "").out.contains(".TH ravelin 1"));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Run::of(command("man", "").arg(folder.path().join("man1"))).status, Some(0));
    let page = std::fs::read_to_string(folder.path().join("man1/ravelin-perft.1")).unwrap();
    assert!(page.contains(r"\-\-compare"), "{page}");
}

#[test]
fn without_a_command_it_speaks_uci() {
    let run = ravelin("", "uci\n");
    assert_eq!((run.status, run.last_line()), (Some(0), "uciok"));
}

#[test]
fn cpu_obeys_the_cap_and_says_so() {
    let run = Run::of(command("cpu", "").env("RAVELIN_CPU", "portable"));
    assert_eq!(run.status, Some(0));
    assert!(run.out.starts_with("level: portable ("), "{run:?}");
    assert!(run.out.contains("\nsliders: magic ("), "{run:?}");
}

#[test]
fn an_unknown_cap_is_bad_input() {
    for arguments in ["", "cpu", "bench 1"] {
        let run = Run::of(command(arguments, "").env("RAVELIN_CPU", "mmx"));
        assert!(run.status == Some(2) && run.err.contains("RAVELIN_CPU is `mmx`"), "{run:?}");
    }
}

#[test]
fn bench_counts_the_same_nodes_on_every_level() {
    let nodes = |level: &str| {
        let run = Run::of(command("bench 4", "").env("RAVELIN_CPU", level));
        let words: Vec<&str> = run.last_line().split(' ').collect();
        assert!(
            matches!(words[..], [_, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok()),
            "{run:?}"
        );
        words[0].parse::<u64>().unwrap()
    };
    assert_eq!(["popcnt", "avx2", "avx512bw", "avx512"].map(nodes), [nodes("portable"); 4]);
}

#[test]
fn bad_arguments_and_files_are_named() {
    for (arguments, input, cause) in [
        ("dance", &b""[..], "dance"),
        ("bench 0", b"", "a depth is a number from 1 to"),
        ("solve missing.epd", b"", "cannot read missing.epd"),
        ("analyse .", b"", "cannot read ."),
        ("solve -", b"# nothing\n", "standard input holds no position"),
        ("analyse -", b"\n", "standard input holds no game"),
        ("analyse -", b"\x1f\x8b\x08\0", "its gzip data is cut short"),
        ("solve - --nodes 0", b"", "--nodes"),
        ("solve - --option Hash", b"", "NAME=VALUE"),
        ("analyse - --option Hush=1", b"", "--option Hush=1"),
        ("analyse - --option EvalFile=missing.net", b"", "missing.net"),
    ] {
        let run = ravelin(arguments, input);
        assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_closed_output_ends_every_command_quietly() {
    for (arguments, input) in [
        ("--help", ""),
        ("cpu", ""),
        ("bench 1", ""),
        ("completions bash", ""),
        ("man", ""),
        ("genfens 1", ""),
        ("solve - --depth 1", "k7/8/1K6/8/8/8/8/7R w - - dm 1;"),
        ("analyse - --depth 1", "1. e4 *"),
        ("analyse --moves e4 --depth 1", ""),
        ("review - --depth 1", "1. e4 *"),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let run = Run::of(command(arguments, input).stdout(closed()));
        assert!(run.status == Some(0) && !run.err.contains("error"), "{arguments}: {run:?}");
        let run = Run::of(command(arguments, input).stderr(closed()));
        assert!(run.status == Some(0) && !run.out.is_empty(), "{arguments}: {run:?}");
    }
}
