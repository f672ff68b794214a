//! Replays a review's lines with another chess library, to check every claim of its sentences.

mod board;
mod sentence;

use crate::run::{Folder, items, reviewed};
use cozy_chess::Board;
use serde_json::Value;
use std::collections::BTreeMap;
use std::{env, fs};

#[path = "../../common/dice.rs"]
mod dice;

pub const CLUB_GAME: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d6 5. d3 Bg4 6. Nxf7 Qd7 7. Nxh8 Bxd1 \
    8. Kxd1 Nxe4 9. h3 Nxf2+ 10. Ke2 Qf5 11. a3 Nd4+ 12. Ke1 Nxh1 *\n\n";

/// Lichess's winning chances of `player`, for an evaluation of the JSON.
fn expected_points(eval: &Value, player: cozy_chess::Color) -> f64 {
    let text = eval.as_str().unwrap();
    let pawns: f64 = text.parse().unwrap_or(if text.starts_with("#-") { -1e3 } else { 1e3 });
    let for_white = 1.0 / (1.0 + (-0.368208 * pawns).exp());
    if player == cozy_chess::Color::White { for_white } else { 1.0 - for_white }
}

/// Checks that the verdict on `mv` agrees with its evaluation and with `best_eval`.
fn check_verdict(before: &Board, mv: &Value, best_eval: &Value) {
    let points = |eval| expected_points(eval, before.side_to_move());
    let loss = points(best_eval) - points(&mv["eval"]);
    let range = match mv["judgement"].as_str().unwrap() {
        "book" => -0.02..0.07,
        "best" => -0.02..0.05,
        "good" => 0.0..0.05,
        "inaccuracy" => 0.05..0.10,
        "mistake" => 0.10..0.15,
        _ => 0.15..1.01,
    };
    let is_about_mate =
        [best_eval, &mv["eval"]].iter().any(|it| it.as_str().unwrap().starts_with('#'));
    assert!(
        range.contains(&loss) || (is_about_mate && loss < range.end),
        "{before}: {best_eval} {mv}"
    );
}

/// Checks that a sacrificed piece can be taken, and that an only move is not the only legal one.
fn check_praise(before: &Board, mv: &Value) {
    let (played, square) =
        (board::after(before, std::slice::from_ref(mv)), board::parse(before, mv).to);
    let is_offered = board::legal_moves(&played).iter().any(|it| it.to == square)
        && board::worth(&played, square) > board::worth(before, square);
    assert!(is_offered || mv["praise"]["kind"] == "only_move", "{before}: {mv}");
    assert!(board::legal_moves(before).len() > 1 && mv["judgement"] == "best", "{before}: {mv}");
}

/// Checks every verdict and sentence, and counts how often each kind of claim was checked.
fn check_all(review: &Value) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for game in items(&review["games"]) {
        let mut before: Board = game["fen"].as_str().unwrap().parse().unwrap();
        for mv in items(&game["moves"]) {
            check_verdict(&before, mv, &mv["best_eval"]);
            if mv["praise"].is_object() {
                check_praise(&before, mv);
            }
            if mv["reason"].is_string() {
                assert_eq!(items(&mv["attempts"]).len(), board::legal_moves(&before).len(), "{mv}");
                items(&mv["attempts"])
                    .iter()
                    .for_each(|it| check_verdict(&before, it, &mv["best_eval"]));
                sentence::check(&before, mv)
                    .into_iter()
                    .for_each(|it| *counts.entry(it).or_default() += 1);
            }
            before = board::after(&before, std::slice::from_ref(mv));
        }
    }
    counts
}

#[test]
fn a_plain_mistake_gets_its_plain_reason() {
    let cases = [
        ("r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", "Rd7", "backRankMate", "Allows mate in 2"),
        (
            "r4rk1/pp3ppp/5n2/8/8/8/PP1N1PPP/R4RK1 w - - 0 1",
            "Ne4",
            "hangingPiece",
            "Leaves the knight on e4 hanging",
        ),
        (
            "r3k2r/pp3ppp/4b3/1N6/8/8/PP3PPP/R4RK1 b kq - 0 1",
            "h6",
            "fork",
            "Ignores the threat of Nc7+, and loses ",
        ),
        (
            "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1",
            "Qf7",
            "stalemate",
            "Gives stalemate; it also misses mate in 1",
        ),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1", "h3", "fork", "Misses Nc7+, which wins "),
    ];
    let pgn: String =
        cases.iter().map(|(fen, san, ..)| format!("[FEN \"{fen}\"] {san} *\n\n")).collect();
    let review = reviewed("--depth 5", pgn);
    for ((.., theme, start), game) in cases.iter().zip(items(&review["games"])) {
        let mv = &game["moves"][0];
        assert!(
            mv["reason"].as_str().is_some_and(|it| it.starts_with(start)),
            "{start}: {}",
            mv["reason"]
        );
        assert!(
            items(&mv["themes"]).iter().any(|it| it == theme)
                && mv["drawing"].is_object() != (*theme == "stalemate"),
            "{mv}"
        );
    }
    assert_eq!(review["games"][2]["moves"][0]["threat"]["shapes"][1]["from"], "c7");
    check_all(&review);
}

#[test]
fn a_later_sacrifice_is_no_loss_and_a_missed_recapture_is_named() {
    let review = reviewed(
        "--depth 6",
        "1. e4 e5 2. Ba6 Nxa6 3. Nf3 Qh4 *\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 h6 *",
    );
    let reason = |game: usize, index: usize| {
        review["games"][game]["moves"][index]["reason"].as_str().unwrap()
    };
    assert_eq!(reason(0, 2), "Leaves the bishop on a6 hanging.");
    assert!(reason(0, 5).starts_with("Leaves the queen on h4 hanging"), "{}", reason(0, 5));
    assert!(reason(1, 7).to_lowercase().contains("fails to take back on c6"), "{}", reason(1, 7));
    check_all(&review);
}

#[test]
fn a_mating_sacrifice_is_the_answer_and_earns_praise() {
    let missed = include_str!("../cases/sacrifice.pgn");
    let folder =
        Folder::with(&[("a.pgn", &format!("{missed}\n\n{}", missed.replace("Qh6", "Qxh7+ Kxh7")))]);
    let review: Value = folder.run("review a.pgn --json --puzzles a.epd").out.parse().unwrap();
    let [missed, found] = [0, 1].map(|game| &review["games"][game]["moves"][0]);
    let attempt = items(&missed["attempts"]).iter().find(|it| it["san"] == "Qxh7+").unwrap();
    assert!(missed["best"] == "Qxh7+" && attempt["judgement"] == "best", "{missed}");
    assert!(folder.text("a.epd").lines().all(|it| it.contains("bm Qxh7+;")));
    assert_eq!(found["praise"]["kind"], "sacrifice", "{found}");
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
    assert!(check_all(&reviewed("--depth 1", pgn)).values().sum::<usize>() >= 20);
}

/// Checks the output of `review --json` in the file that `RAVELIN_REVIEW` names, or else a quick
/// review of the first amateur games.
#[test]
#[ignore = "needs the games in RAVELIN_TEST_DATA"]
fn every_claim_about_amateur_games_is_true() {
    let review = match env::var_os("RAVELIN_REVIEW") {
        Some(path) => fs::read_to_string(path).unwrap().parse().unwrap(),
        None => {
            let games =
                fs::read_to_string(env::var("RAVELIN_TEST_DATA").unwrap() + "/amateur/marked.pgn")
                    .unwrap();
            reviewed("--depth 2", games.split_inclusive("\n\n").take(2 * 8).collect::<String>())
        }
    };
    let counts = check_all(&review);
    println!("{} claims: {counts:?}", counts.values().sum::<usize>());
    assert!(counts.len() >= 15);
}
