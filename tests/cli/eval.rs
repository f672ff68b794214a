//! `ravelin eval`.

use crate::run::{Folder, as_saved, ravelin};
use ravelin::{Engine, Position, Value};
use serde_json::json;

const HEADER: &str = "game,ply,fen,cp,mate,best";
const BLACK_MATES: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1";
const FOOLS_MATE: &str = "[White \"Réti\"]\n\n1. f3 (1. e4) e5 2. g4 Qh4# 0-1\n";

fn rows(csv: &str) -> Vec<Vec<&str>> {
    assert_eq!(csv.lines().next(), Some(HEADER));
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_static_score_is_the_librarys_for_white() {
    let run = ravelin("eval -", format!("{BLACK_MATES}\n{} bm e4;", Position::start()));
    let (rows, engine) = (rows(&run.out), Engine::new());
    assert_eq!((run.status, rows.len()), (Some(0), 2));
    for row in rows {
        let position: Position = row[2].parse().unwrap();
        let value = engine.evaluate(&position).for_white(position.side_to_move());
        assert_eq!(Value::Centipawns(row[3].parse().unwrap()), value);
        assert_eq!([row[0], row[1], row[4], row[5]], [""; 4]);
    }
}

#[test]
fn each_position_of_a_main_line_has_a_row_and_games_are_numbered_across_files() {
    let folder = Folder::with(&[("a", FOOLS_MATE), ("b", BLACK_MATES), ("c", "1. e4 -- *")]);
    let run = folder.run("eval a b c --depth 3");
    let rows = rows(&run.out);
    let places: Vec<String> = rows.iter().map(|row| row[..2].join(".")).collect();
    assert_eq!(places.join(" "), "1.0 1.1 1.2 1.3 1.4 . 2.0 2.1 2.2");
    assert_eq!(rows[0][2], Position::start().to_string());
    assert_eq!(rows[3][3..], ["", "-1", "d8h4"]);
    assert_eq!(rows[4][3..], ["", "0", ""]);
    assert_eq!(rows[5][2..], [BLACK_MATES, "", "-1", "a8a1"]);
}

#[test]
fn a_search_knows_the_earlier_positions_of_the_game() {
    let game = "[FEN \"7k/8/8/8/8/8/Q7/K7 w - - 0 1\"] Qa3 Kg7 Qa2 Kh8 Qa3 Kg7 Qa2 *";
    let run = ravelin("eval - --depth 4", game);
    assert_eq!(rows(&run.out)[7][3..], ["0", "", "g7h8"]);
}

#[test]
fn json_lines_have_the_same_columns() {
    let run = ravelin("eval - --json --nodes 2000", BLACK_MATES);
    let row = json!({"game": null, "ply": null, "fen": BLACK_MATES, "cp": null, "mate": -1, "best": "a8a1"});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.out).unwrap(), row);
}

#[test]
fn the_rows_do_not_depend_on_the_number_of_jobs() {
    let games = ["1. e4 e5 2. Nf3 Nc6 *\n", "1. d4 Nf6 2. c4 *\n", FOOLS_MATE].concat();
    for (limit, copies) in [("", 250), ("--depth 3 --option Hash=1", 1)] {
        let run =
            |jobs| ravelin(&format!("eval - --jobs {jobs} {limit}"), games.repeat(copies)).out;
        let alone = run(1);
        assert_eq!(rows(&alone).len(), 14 * copies);
        assert!(run(3) == alone);
    }
}

#[test]
fn bad_input_is_named_and_the_rest_is_evaluated() {
    let run = ravelin("eval -", format!("fen\n{BLACK_MATES}\n8/8 w\n\n{BLACK_MATES}"));
    assert_eq!((run.status, rows(&run.out).len()), (Some(2), 2));
    assert!(
        run.err.contains("standard input:1: ") && run.err.contains("standard input:3: the board")
    );

    let run = ravelin("eval -", "1. e4 e4 *\n[Variant \"Atomic\"] 1. e4 *\n1. d4 *");
    let games: Vec<&str> = rows(&run.out).iter().map(|row| row[0]).collect();
    assert_eq!((run.status, games), (Some(2), vec!["1", "1", "3", "3"]));
    assert!(run.err.contains("input:1: game 1: e4 is an illegal move"), "{run:?}");

    let run = ravelin("eval -", "\n");
    assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains("holds no position"));
}

#[test]
fn a_file_gives_the_same_rows_however_it_was_saved() {
    for text in [FOOLS_MATE.to_owned(), format!("{BLACK_MATES}\n{BLACK_MATES} id \"é\";\n")] {
        let clean = ravelin("eval -", &text).out;
        for file in as_saved(&text) {
            assert_eq!(ravelin("eval -", file).out, clean);
        }
    }
}
