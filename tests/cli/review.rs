//! `ravelin review`. The page itself is tested in a browser, in `tests/page`.

use crate::claims::CLUB_GAME;
use crate::run::{Run, command, items, ravelin, reviewed};
use serde_json::{Value, json};
use std::fs;

const SCHOLAR: &str =
    "[White \"Smith, Ann\"] [Black \"Jones, Bob\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const MISSED_MATE: &str = "[White \"Bob Jones\"] [Black \"Smith, Cy\"] [FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30\"] 30. Kh1 1/2-1/2\n\n";

#[test]
fn book_moves_are_named_and_not_marked_but_a_named_trap_is() {
    let all = reviewed(
        "--depth 3",
        "1. e4 e5 2. f4 *\n\n1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 *\n\n1. f3 e5 2. g4 *",
    );
    let gambit = &all["games"][0];
    assert_eq!(gambit["opening"], json!({"eco": "C30", "name": "King's Gambit"}));
    assert_eq!(gambit["accuracy"], json!({"white": 100.0, "black": 100.0}));
    let third = &gambit["moves"][2];
    assert_eq!(json!([third["ply"], third["san"], third["judgement"]]), json!([3, "f4", "book"]));
    assert_eq!(all["games"][1]["opening"]["name"], "Nimzo-Indian Defense");
    assert_eq!(all["games"][2]["moves"][2]["reason"], "Allows mate in 1.");
}

#[test]
fn review_and_analyse_give_the_same_marks_and_lines_of_more_than_one_move() {
    let all = reviewed("--depth 2", CLUB_GAME);
    let notes = ravelin("analyse - --depth 2", CLUB_GAME).out;
    let read_back = reviewed("--depth 1", notes);
    let mut marked = 0;
    for (judged, written) in
        items(&all["games"][0]["moves"]).iter().zip(items(&read_back["games"][0]["moves"]))
    {
        let marks = [("inaccuracy", 6), ("mistake", 2), ("blunder", 4)];
        let glyph = marks.iter().find(|it| judged["judgement"] == it.0).map(|it| [it.1]);
        assert_eq!(written["glyphs"], json!(glyph), "{judged}");
        if glyph.is_some() {
            let sans =
                |line: &Value| items(line).iter().map(|it| it["san"].clone()).collect::<Vec<_>>();
            assert_eq!(sans(&judged["line"]), sans(&written["variations"][0]["moves"]));
            assert!(
                items(&judged["line"]).len() > 1 || judged["best"].as_str().unwrap().ends_with('#')
            );
            marked += 1;
        }
    }
    assert!(marked >= 3);
}

#[test]
fn a_missed_mate_is_marked_in_a_won_position_and_becomes_a_puzzle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let puzzles = |arguments: &str| {
        let pgn = MISSED_MATE.repeat(2) + SCHOLAR;
        let run = Run::of(
            command(&format!("review - --json --depth 3 {arguments} --puzzles"), pgn)
                .arg(file.path()),
        );
        assert!(run.status == Some(0) && run.out.contains("Misses mate in 1."), "{run:?}");
        fs::read_to_string(&file).unwrap()
    };
    let epd = puzzles("");
    assert!(
        epd.starts_with("6k1/5ppp/8/8/8/8/Q7/R5K1 w - - bm Qa8#;") && epd.lines().count() == 1,
        "{epd}"
    );
    assert_eq!(ravelin("solve - --depth 3", epd).last_line(), "solved 1/1");
    assert_eq!(puzzles("--player Cy"), "");
}

#[test]
fn a_player_is_summed_up_under_each_spelling() {
    let pgn = SCHOLAR.repeat(2) + MISSED_MATE;
    let all = reviewed("--depth 3 --player jones", &pgn);
    let player = &all["player"];
    assert_eq!(player["names"], json!(["Bob Jones", "Jones, Bob"]));
    let score = |it: &Value| json!([it["games"], it["wins"], it["draws"], it["losses"]]);
    assert_eq!(score(&player["overall"]), json!([[1, 2, 3], 0, 1, 2]));
    assert_eq!(score(&player["by_color"][0]), json!([[3], 0, 1, 0]));
    assert_eq!(score(&player["by_opening"][0]), json!([[1, 2], 0, 0, 2]));
    assert_eq!(player["by_opening"][0]["accuracy"], all["games"][0]["accuracy"]["black"]);
    assert_eq!(
        items(&player["by_phase"]).iter().map(|it| &it["moves"]).collect::<Vec<_>>(),
        [6, 0, 1]
    );
    assert_eq!(player["themes"][0]["theme"], "Allowing mate");
    assert!(
        items(&player["repeated"])
            .iter()
            .any(|it| it[1] == json!({"game": 2, "index": 5, "move": "3... Nf6??"}))
    );

    for (name, cause) in [("Smith", "give more of the name"), ("Brown", "Jones, Bob")] {
        let run = ravelin(&format!("review - --player {name}"), &pgn);
        assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn the_page_goes_beside_the_games_and_replaces_only_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let [games, page] = ["games.pgn", "games.html"].map(|name| folder.path().join(name));
    fs::write(&games, SCHOLAR).unwrap();
    let review = |more: &str| {
        Run::of(command(&format!("review games.pgn --depth 1 {more}"), "").current_dir(&folder))
    };
    for _ in 0..2 {
        assert_eq!(review("").out, "games.html\n");
        assert!(fs::read_to_string(&page).unwrap().starts_with("<!doctype html>"));
    }
    fs::write(&page, "mine").unwrap();
    for refused in [
        "",
        "-o games.pgn",
        "--json --puzzles ./games.pgn",
        "-o a --puzzles ./a",
        "-o missing/a",
        "-o .",
    ] {
        assert_eq!(review(refused).status, Some(2), "{refused}");
    }
    assert_eq!([games, page].map(|it| fs::read_to_string(it).unwrap()), [SCHOLAR, "mine"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn control_characters_are_in_no_message_page_or_json() {
    let pgn = "[White \"a\x1b[2J\u{9b}b\"] 1. e4 {\x07\u{9b}\x7f} \x1b]0;x e5 *";
    for arguments in ["--json", "", "--player \x1bc"] {
        let run = ravelin(&format!("review - --depth 1 {arguments}"), pgn);
        assert!(
            !(run.out + &run.err).contains(|it: char| it.is_control() && it != '\n'),
            "{arguments}"
        );
    }
}
