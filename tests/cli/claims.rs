//! Replays a review's lines with another chess library, to check its claims about mate and
//! material.

use crate::run::{items, reviewed};
use cozy_chess::util::parse_uci_move;
use cozy_chess::{Board, Color, GameStatus, Piece, Square};
use serde_json::Value;
use std::env;
use std::path::PathBuf;

#[path = "../common/dice.rs"]
mod dice;

pub const CLUB_GAME: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d6 5. d3 Bg4 6. Nxf7 Qd7 7. Nxh8 Bxd1 \
    8. Kxd1 Nxe4 9. h3 Nxf2+ 10. Ke2 Qf5 11. a3 Nd4+ 12. Ke1 Nxh1 *\n\n";

const PIECES: [(&str, i32); 7] = [
    ("pawn", 1),
    ("knight", 3),
    ("bishop", 3),
    ("piece", 3),
    ("rook", 5),
    ("queen", 9),
    ("exchange", 2),
];

fn after(board: &Board, moves: &[Value]) -> Board {
    let mut board = board.clone();
    for mv in moves {
        board.play(parse_uci_move(&board, mv["uci"].as_str().unwrap()).unwrap());
    }
    board
}

/// The material, in pawns, that `side` has gained between `start` and `end`.
fn gain(start: &Board, end: &Board, side: Color) -> i32 {
    let total = |board: &Board, side| -> i32 {
        let worth = |(&piece, points)| board.colored_pieces(side, piece).len() as i32 * points;
        Piece::ALL.iter().zip([1, 3, 3, 5, 9, 0]).map(worth).sum()
    };
    total(end, side) - total(end, !side) - total(start, side) + total(start, !side)
}

/// The value, in pawns, of a phrase such as `a rook and two pawns for a knight`.
fn points(words: &str) -> i32 {
    let (mut sum, mut sign, mut count) = (0, 1, 1);
    for word in words.split([' ', ',', '.']) {
        match word {
            "for" => sign = -1,
            "two" => count = 2,
            "three" => count = 3,
            _ => count = word.parse().unwrap_or(count),
        }
        if let Some((_, points)) = PIECES.iter().find(|it| it.0 == word.trim_end_matches('s')) {
            sum += sign * count * points;
            count = 1;
        }
    }
    sum
}

/// Checks the reason for a marked move, and gives the number of claims that it makes.
fn check(before: &Board, mv: &Value) -> usize {
    let reason = mv["reason"].as_str().unwrap().to_lowercase();
    let (line, refutation, side) =
        (items(&mv["line"]), items(&mv["refutation"]), before.side_to_move());
    let played = after(before, std::slice::from_ref(mv));
    let (better, refuted) = (after(before, line), after(&played, refutation));
    let context = format!("{before}: {} {reason} {line:?} {refutation:?}", mv["san"]);

    let mut legal = 0;
    before.generate_moves(|moves| {
        legal += moves.len();
        false
    });
    assert_eq!(items(&mv["attempts"]).len(), legal, "{context}");

    let mut claims = 0;
    let mut claim = |start: &str| {
        let (_, rest) = reason.split_once(start)?;
        claims += 1;
        [", and ", " to ", " with ", "."].iter().try_fold(rest, |rest, end| rest.split(end).next())
    };
    for (start, end, moves) in
        [("allows mate in ", &refuted, refutation), ("misses mate in ", &better, line)]
    {
        if let Some(count) = claim(start) {
            assert_eq!(end.status(), GameStatus::Won, "{context}");
            assert_eq!(moves.len(), 2 * count.parse::<usize>().unwrap() - 1, "{context}");
        }
    }
    for (start, gained) in
        [("loses ", -gain(before, &refuted, side)), ("which wins ", gain(before, &better, side))]
    {
        if let Some(words) = claim(start) {
            assert!(gained > 0 && (words == "material" || gained == points(words)), "{context}");
        }
    }
    if let Some(words) = claim("leaves the ") {
        let [name, "on", square, "hanging"] = words.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{context}")
        };
        let square: Square = square.parse().unwrap();
        assert_eq!(format!("{:?}", played.piece_on(square).unwrap()).to_lowercase(), name);
        let taken = after(&played, &refutation[..1]);
        assert_eq!([played.color_on(square), taken.color_on(square)], [Some(side), Some(!side)]);
        assert!(!taken.generate_moves(|moves| moves.to.has(square)), "{context}");
        assert!(-gain(before, &refuted, side) >= (points(name) - 1).max(1), "{context}");
    }
    if claim("fails to take back").is_some() {
        assert!(gain(before, &better, side) > gain(before, &refuted, side), "{context}");
    }
    if claim("stalemate").is_some() {
        assert!(refuted.checkers().is_empty() && !refuted.generate_moves(|_| true), "{context}");
    }
    assert!(
        claims > 0 || reason.contains("evaluation goes") || reason.contains("repetition"),
        "{context}"
    );
    claims
}

fn check_all(review: &Value) -> usize {
    let mut claims = 0;
    for game in items(&review["games"]) {
        let mut fen = &game["fen"];
        for mv in items(&game["moves"]) {
            if mv["reason"].is_string() {
                claims += check(&fen.as_str().unwrap().parse().unwrap(), mv);
            }
            fen = &mv["fen"];
        }
    }
    claims
}

#[test]
fn a_plain_mistake_gets_its_plain_reason() {
    let cases = [
        ("r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", "Rd7", "Allows mate in 2"),
        (
            "r4rk1/pp3ppp/5n2/8/8/8/PP1N1PPP/R4RK1 w - - 0 1",
            "Ne4",
            "Leaves the knight on e4 hanging",
        ),
        ("r3k2r/pp3ppp/4b3/1N6/8/8/PP3PPP/R4RK1 b kq - 0 1", "h6", "Loses "),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", "Gives stalemate, and misses mate in 1."),
        ("8/4k3/8/4K3/8/4P3/8/8 w - - 0 1", "Kd4", "Turns a won ending into a draw"),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1", "h3", "Misses Nc7+, which wins "),
    ];
    let pgn: String =
        cases.iter().map(|(fen, san, _)| format!("[FEN \"{fen}\"] {san} *\n\n")).collect();
    let review = reviewed("--depth 5", pgn);
    for ((.., expected), game) in cases.iter().zip(items(&review["games"])) {
        let reason = &game["moves"][0]["reason"];
        assert!(reason.as_str().is_some_and(|it| it.starts_with(expected)), "{expected}: {reason}");
    }
    check_all(&review);
}

#[test]
fn every_claim_about_random_games_is_true() {
    let (mut dice, mut pgn) = (dice::Dice::new(1), CLUB_GAME.to_owned());
    for _ in 0..2 {
        let mut position = ravelin::Position::start();
        for _ in 0..70 {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(dice.below(moves.len().max(1))) else { break };
            pgn += &format!("{} ", position.to_san(mv));
            position = position.play(mv);
        }
        pgn += "*\n\n";
    }
    assert!(check_all(&reviewed("--depth 1", pgn)) >= 20);
}

/// An unoptimised build takes minutes for this, so `.ci/run` names the release build in `RAVELIN`.
#[test]
#[ignore = "needs the games in RAVELIN_TEST_DATA"]
fn lichess_marks_are_found_and_every_claim_is_true() {
    let folder = PathBuf::from(env::var_os("RAVELIN_TEST_DATA").unwrap()).join("pgn");
    let engine = env::var_os("RAVELIN").unwrap_or(env!("CARGO_BIN_EXE_ravelin").into());
    let (mut theirs, mut ours, mut both, mut claims) = (0, 0, 0, 0);
    for name in ["lichess-clocks.pgn", "lichess-broadcast.pgn"] {
        let mut command = std::process::Command::new(&engine);
        let run = command.args(["review", "--json"]).arg(folder.join(name)).output().unwrap();
        let review: Value = serde_json::from_slice(&run.stdout).unwrap();
        claims += check_all(&review);
        for mv in items(&review["games"][0]["moves"]) {
            let (is_theirs, is_ours) = (mv["glyphs"].is_array(), mv["reason"].is_string());
            theirs += usize::from(is_theirs);
            ours += usize::from(is_ours);
            both += usize::from(is_theirs && is_ours);
        }
    }
    println!("{both} of Lichess's {theirs} marks, {ours} in all, {claims} claims");
    assert!(5 * both >= 4 * theirs && 2 * ours <= 3 * theirs && claims > 0);
}
