//! `ravelin perft --compare`, against engines with planted faults.
//!
//! The engine is this test program, started once more with its fault in the environment.

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Board, Move, Piece};
use std::process::Command;
use std::{env, io};

const FAULT: &str = "RAVELIN_PLANTED_FAULT";
const TEST: &str = "each_planted_fault_is_named";

fn moves(board: &Board, fault: &str) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|set| {
        let is_en_passant = |mv: &Move| {
            set.piece == Piece::Pawn
                && mv.from.file() != mv.to.file()
                && !board.occupied().has(mv.to)
        };
        moves.extend(set.into_iter().filter(|mv| fault != "no-en-passant" || !is_en_passant(mv)));
        false
    });
    if fault == "castles-twice" {
        moves.extend(
            moves.iter().copied().find(|mv| board.color_on(mv.to) == board.color_on(mv.from)),
        );
    }
    moves
}

fn play(board: &Board, mv: Move, fault: &str) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    if fault == "forgets-double-steps" {
        let mut builder = cozy_chess::BoardBuilder::from_board(&next);
        builder.en_passant = None;
        return builder.build().unwrap();
    }
    next
}

fn count(board: &Board, depth: u32, fault: &str) -> u64 {
    let below = |mv| count(&play(board, mv, fault), depth - 1, fault);
    if depth == 0 { 1 } else { moves(board, fault).into_iter().map(below).sum() }
}

fn serve(fault: &str) {
    let mut board = Board::default();
    for line in io::stdin().lines().map(Result::unwrap) {
        if let Some(position) = line.strip_prefix("position fen ") {
            let (fen, played) = position.split_once(" moves ").unwrap_or((position, ""));
            board = played.split_whitespace().fold(fen.parse().unwrap(), |board, text| {
                play(&board, parse_uci_move(&board, text).unwrap(), fault)
            });
        } else if let Some(depth) = line.strip_prefix("go perft ") {
            answer(&board, depth.parse().unwrap(), fault);
        } else if line == "quit" && fault != "hangs" {
            return;
        }
    }
}

fn answer(board: &Board, depth: u32, fault: &str) {
    match fault {
        "hangs" => return,
        "dies" => std::process::exit(3),
        "babbles" => loop {
            println!("info string thinking");
        },
        _ => println!("\ninfo string counting: 1"),
    }
    let mut total = u64::from(fault == "adds-wrongly");
    for mv in moves(board, fault) {
        let stale = u64::from(fault == "takes-back-wrongly" && depth == 2);
        let nodes = count(&play(board, mv, fault), depth - 1, fault) + stale;
        println!("{}: {nodes}\r", display_uci_move(board, mv));
        total += nodes;
    }
    println!("\nNodes searched: {total}\n");
}

/// The exit status, and the standard output followed by the standard error.
fn compare(fault: &str, flags: &[&str]) -> (i32, String) {
    let program = env::current_exe().unwrap();
    let engine = format!("./{} --exact {TEST} --nocapture", program.file_name().unwrap().display());
    let output = Command::new(env!("CARGO_BIN_EXE_ravelin"))
        .args(["perft", "3", "--fen", "4k3/3p4/8/4P3/8/8/8/4K2R b K - 0 1", "--compare", &engine])
        .args(flags)
        .current_dir(program.parent().unwrap())
        .env(FAULT, fault)
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn each_planted_fault_is_named() {
    if let Ok(fault) = env::var(FAULT) {
        return serve(&fault);
    }
    let place = "FEN: 4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2\nMoves: d7d5\n";
    assert_eq!(compare("no-en-passant", &[]), (1, format!("{place}Missing: e5d6\n")));

    let impatient: &[&str] = &["--timeout", "1"];
    let cases = [
        ("none", &[][..], 0, "The engines agree"),
        ("castles-twice", &[], 1, "\nExtra: e1g1\n"),
        ("forgets-double-steps", &[], 1, "makes one of the moves wrongly.\nMissing: e5d6\n"),
        ("no-en-passant", &["--json"], 1, r#""moves":["d7d5"],"missing":["e5d6"],"extra":[]"#),
        ("adds-wrongly", &[], 1, "Moves: none\nWrong total: 7 at depth 1"),
        ("takes-back-wrongly", &[], 1, "\nUnrepeatable: "),
        ("dies", &[], 2, ": 3) without answering `position fen 4k3/"),
        ("hangs", impatient, 2, "no `Nodes searched: N` within 1 s"),
        ("babbles", impatient, 2, "no `Nodes searched: N` within 1 s"),
    ];
    for (fault, flags, expected_status, expected_text) in cases {
        let (status, text) = compare(fault, flags);
        assert!(status == expected_status && text.contains(expected_text), "{fault}: {text}");
    }
}
