//! `ravelin perft --compare`, against engines with planted faults.

mod board;
mod engine;

use engine::{STOCKFISH, compare};

/// The test in which the other engine runs.
const HOST: &str = "a_sound_engine_is_cleared";
const DOUBLE_STEP: &str = "4k3/3p4/8/4P3/8/8/8/4K2R b K - 0 1";
const AFTER_DOUBLE_STEP: &str = "FEN: 4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2\nMoves: d7d5\n";

#[track_caller]
fn assert_reports(fault: &str, fen: &str, flags: &[&str], status: i32, parts: &[&str]) {
    let found = compare(fault, STOCKFISH, &[&["3", "--fen", fen], flags].concat());
    let is_told = parts.iter().all(|part| found.1.contains(part));
    assert!(found.0 == status && is_told, "{fault}: status {}\n{}", found.0, found.1);
}

#[test]
fn a_sound_engine_is_cleared() {
    engine::serve_if_asked();
    for (name, nodes) in [("position3", 2812), ("Position4", 9467)] {
        assert_reports("none", name, &[], 0, &[&format!("The engines agree: {nodes} nodes")]);
    }
}

#[test]
fn a_wrong_list_of_moves_is_named_with_its_position() {
    for (fault, fen, place, moves) in [
        ("no-en-passant", DOUBLE_STEP, AFTER_DOUBLE_STEP, "Missing: e5d6\n"),
        (
            "pinned-en-passant",
            "position3",
            "FEN: 8/2p5/3p4/KP5r/1R2Pp1k/8/6P1/8 b - e3 0 1\nMoves: e2e4\n",
            "Extra: f4e3\n",
        ),
        (
            "castles-through-check",
            "4k1r1/8/8/8/8/8/8/4K2R b K - 0 1",
            "FEN: 4kr2/8/8/8/8/8/8/4K2R w K - 1 2\nMoves: g8f8\n",
            "Extra: e1g1\n",
        ),
        (
            "castles-out-of-check",
            "k7/7r/8/8/8/8/7P/4K2R b K - 0 1",
            "FEN: k7/4r3/8/8/8/8/7P/4K2R w K - 1 2\nMoves: h7e7\n",
            "Extra: e1g1\n",
        ),
        (
            "queens-only",
            "7k/8/P7/8/8/8/8/K7 w - - 0 1",
            "\nMoves: a6a7 h8",
            "Missing: a7a8b a7a8n a7a8r\n",
        ),
        ("pawns-jump", "startpos", "\nMoves: b1a3 ", "Extra: a2a4\n"),
        ("castles-twice", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "\nMoves: none\n", "Extra: e1g1\n"),
    ] {
        let (status, text) = compare(fault, STOCKFISH, &["3", "--fen", fen]);
        let sorted = |line: &str| {
            std::collections::BTreeSet::from_iter(line.split_whitespace().map(String::from))
        };
        let is_listed = text.lines().any(|line| sorted(line) == sorted(moves));
        assert!(status == 1 && text.contains(place) && is_listed, "{fault}: {text}");
        assert!(!text.contains("Wrongly made"), "{fault}: {text}");
    }
}

#[test]
fn a_move_that_is_made_wrongly_is_named_with_its_position() {
    let captured_rook = "4k3/1b6/8/8/8/8/8/4K2R b K - 0 1";
    let en_passant = "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2";
    for (fault, fen, mv, moves) in [
        ("rights-outlive-the-rook", captured_rook, "b7h1", "Extra: e1g1"),
        ("forgets-double-steps", DOUBLE_STEP, "d7d5", "Missing: e5d6"),
        ("leaves-the-pawn", en_passant, "e5d6", "Extra: d5d4"),
    ] {
        assert_reports(fault, fen, &[], 1, &[&format!("Wrongly made: {mv} in {fen}\n"), moves]);
    }
}

#[test]
fn the_built_in_positions_find_every_planted_fault() {
    for fault in [
        "no-en-passant",
        "pinned-en-passant",
        "castles-through-check",
        "castles-out-of-check",
        "queens-only",
        "pawns-jump",
        "rights-outlive-the-rook",
        "forgets-double-steps",
        "leaves-the-pawn",
    ] {
        let (status, text) = compare(fault, STOCKFISH, &[]);
        assert!(status == 1 && text.contains("the engine differs"), "{fault}: {text}");
    }
    let (status, text) = compare("none", STOCKFISH, &[]);
    assert!(status == 0 && text.contains("35 passed, 0 failed, 0 skipped"), "{text}");
}

#[test]
fn a_crash_is_narrowed_down_to_its_move() {
    let parts =
        [AFTER_DOUBLE_STEP, "Wrongly made: e5d6 in ", "Crash: at depth 1", "no piece on d6"];
    assert_reports("crashes", DOUBLE_STEP, &[], 2, &parts);
    assert_reports("dies", DOUBLE_STEP, &[], 2, &[": 3) without answering `position fen "]);
}

#[test]
fn a_hang_is_narrowed_down_to_its_move() {
    let parts = [AFTER_DOUBLE_STEP, "Wrongly made: e5d6 in ", "Hang: at depth 1"];
    assert_reports("spins", DOUBLE_STEP, &["--timeout", "2"], 2, &parts);
}

#[test]
fn an_engine_that_never_counts_runs_out_of_time() {
    for fault in ["is-silent", "babbles"] {
        let flags = ["--timeout", "1", "--dialect", "go-perft"];
        assert_reports(fault, DOUBLE_STEP, &flags, 2, &["no `Nodes searched: N` within 1 s"]);
    }
}

#[test]
fn counts_that_do_not_fit_together_are_named() {
    assert_reports("adds-wrongly", DOUBLE_STEP, &[], 1, &["none\nWrong total: 7 at depth 1"]);
    assert_reports("takes-back-wrongly", DOUBLE_STEP, &[], 1, &["\nUnrepeatable: "]);
}

#[test]
fn json_has_the_same_finding() {
    let json = r#""moves":["d7d5"],"missing":["e5d6"],"extra":[]"#;
    assert_reports("no-en-passant", DOUBLE_STEP, &["--json"], 1, &[json]);
}

#[test]
fn every_dialect_gives_the_same_finding() {
    let finding = (1, format!("{AFTER_DOUBLE_STEP}Missing: e5d6\n"));
    std::thread::scope(|scope| {
        for style in [
            ["go perft", "MOVE N", "\n N"],
            ["go perft", "MOVE: N", ""],
            ["perft", "MOVE - N", "Total: N"],
            ["divide", "move: MOVE nodes: N", "info nodes N time 0"],
            ["script", "MOVE N", "\n N"],
        ] {
            let found = move || compare("no-en-passant", style, &["3", "--fen", DOUBLE_STEP]);
            let finding = &finding;
            scope.spawn(move || assert_eq!(found(), *finding, "{style:?}"));
        }
    });
}

#[test]
fn output_that_is_not_understood_is_said_to_be_so() {
    let style = ["go perft", "a move has N paths", "in all N"];
    let (status, text) = compare("none", style, &["2", "--dialect", "go-perft"]);
    assert!(status == 2 && text.contains("not understood") && text.contains("all 400"), "{text}");
}

#[test]
fn a_suite_stops_at_the_first_position_that_the_engine_gets_wrong() {
    let suite = tempfile::NamedTempFile::new().unwrap();
    let kings = "4k3/8/8/8/8/8/8/4K3 w - - ;D2 25\n";
    std::fs::write(
        &suite,
        format!("{kings}8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - ;D2 191\n{kings}"),
    )
    .unwrap();
    let arguments = ["--suite", suite.path().to_str().unwrap()];
    let (status, text) = compare("pinned-en-passant", STOCKFISH, &arguments);
    assert!(status == 1 && text.contains(":2: failed") && text.contains("Extra: f4e3"), "{text}");
    assert!(text.contains("1 passed, 1 failed"), "{text}");
    assert_eq!(compare("none", STOCKFISH, &arguments).0, 0);
}
