//! `ravelin review`. The page itself is tested in a browser, in `tests/page`.

use crate::claims::CLUB_GAME;
use crate::run::{Folder, Run, command, items, ravelin, reviewed};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

const SCHOLAR: &str =
    "[White \"Smith, Ann\"] [Black \"Jones, Bob\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const MISSED_MATE: &str = "[White \"Bob Jones\"] [Black \"Smith, Cy\"] [FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30\"] 30. Kh1 1/2-1/2\n\n";

#[test]
fn book_moves_are_named_and_not_marked_but_a_named_trap_is() {
    let all = reviewed(
        "--depth 6",
        "1. e4 e5 2. f4 *\n\n1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 *\n\n1. f3 e5 2. g4 *\n\n1. e4 f5 *",
    );
    let gambit = &all["games"][0];
    assert_eq!(gambit["opening"], json!({"eco": "C30", "name": "King's Gambit"}));
    assert!(gambit["accuracy"]["black"].as_f64().unwrap() > 85.0);
    let third = &gambit["moves"][2];
    assert_eq!(json!([third["ply"], third["san"], third["judgement"]]), json!([3, "f4", "book"]));
    assert_eq!(all["games"][1]["opening"]["name"], "Nimzo-Indian Defense");
    assert_eq!(all["games"][2]["moves"][2]["reason"], "Allows mate in 1 with Qh4#.");
    let dropped_pawn = &all["games"][3];
    assert!(dropped_pawn["opening"].is_object() && dropped_pawn["moves"][1]["reason"].is_string());
}

#[test]
fn review_and_analyse_give_the_same_marks_and_lines() {
    let all = reviewed("--depth 2", CLUB_GAME);
    let notes = ravelin("analyse - --depth 2", CLUB_GAME).out;
    let read_back = reviewed("--depth 1", notes);
    let mut marked = 0;
    for (judged, written) in
        items(&all["games"][0]["moves"]).iter().zip(items(&read_back["games"][0]["moves"]))
    {
        let marks = [("inaccuracy", 6), ("mistake", 2), ("blunder", 4)];
        let glyph = marks.iter().find(|it| judged["judgement"] == it.0).map(|it| [it.1]);
        let praise = [("only_move", 1), ("sacrifice", 3)]
            .iter()
            .find(|it| judged["praise"]["kind"] == it.0)
            .map(|it| [it.1]);
        assert_eq!(written["glyphs"], json!(glyph.or(praise)), "{judged}");
        if glyph.is_some() {
            let sans =
                |line: &Value| items(line).iter().map(|it| it["san"].clone()).collect::<Vec<_>>();
            assert_eq!(sans(&judged["line"]), sans(&written["variations"][0]["moves"]));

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
        assert!(run.status == Some(0) && run.out.contains("Misses mate in 1"), "{run:?}");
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
        player["themes"][0]["points"].as_f64().unwrap() > 0.8 && player["time_trouble"].is_null()
    );
    let slip =
        json!({"game": 3, "index": 0, "move": "30. Kh1?", "best_eval": "#1", "on_time": true});
    assert_eq!(player["conversion"], json!({"won": 1, "slips": [slip]}));
    assert_eq!(
        json!([player["worst_games"][0]["move"], items(&player["worst_games"]).len()]),
        json!(["3... Nf6??", 2])
    );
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
fn a_win_that_is_thrown_away_in_time_trouble_is_reported() {
    let pgn = "[White \"Ann\"] [FEN \"7k/8/8/8/8/8/1Q6/K7 b - - 0 1\"] 1... Kg8 2. Qb1 {[%clk 5:00]} Kh8 \
    3. Qh7+ {[%clk 0:09]} Kxh7 1/2-1/2";
    let player = &reviewed("--depth 4 --player Ann", pgn)["player"];
    let blunder = json!({"game": 1, "index": 3, "move": "3. Qh7+??"});
    let [short, otherwise] = [1, 0].map(|errors| json!({"moves": 1, "errors": errors}));
    assert_eq!(
        player["time_trouble"],
        json!({"short": short, "otherwise": otherwise, "marked": [blunder]})
    );
    let slip = &player["conversion"]["slips"][0];
    assert_eq!(json!([slip["move"], slip["on_time"]]), json!([blunder["move"], false]));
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

#[test]
fn the_spellings_that_count_are_listed_and_so_are_near_ones() {
    let novak = include_str!("cases/one-player-three-spellings.pgn");
    let folder = Folder::with(&[("a.pgn", novak), ("b.pgn", include_str!("cases/two-smiths.pgn"))]);
    let review = |flags| folder.run(&format!("review a.pgn b.pgn --json --depth 1 {flags}"));
    for (flags, games, left_out, said) in [
        ("--player Novak,Eva", json!([1, 2, 3]), json!([]), "Novak, E. (1 game); Novak, Eva"),
        ("--player Smith,Paul", json!([4]), json!(["Smith, Paula"]), "not counted: Smith, Paula"),
        ("--player paul --player paula", json!([4, 5]), json!([]), "player: Smith, Paul ("),
    ] {
        let run = review(flags);
        let player = &serde_json::from_str::<Value>(&run.out).unwrap()["player"];
        assert_eq!([&player["overall"]["games"], &player["left_out"]], [&games, &left_out]);
        assert!(run.err.contains(said), "{run:?}");
    }
    assert_eq!(review("--player Smith").status, Some(2));
}

#[test]
fn several_files_give_one_page_that_names_the_file_of_a_fault() {
    let folder = Folder::with(&[("a.pgn", SCHOLAR), ("b.pgn", "1. e4 Ke3 *")]);
    assert_eq!(folder.run("review a.pgn b.pgn --depth 1").out, "a.html\n");
    let page = folder.text("a.html");
    for part in ["\"source\":\"a.pgn, b.pgn\"", "id=\"game-2\"", "b.pgn, line 1: Ke3"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn time_spent_follows_the_periods_of_the_control() {
    let spent = |pgn: &str| -> Value {
        let all = reviewed("--depth 1", pgn);
        items(&all["games"][0]["moves"]).iter().map(|it| it["spent"].clone()).collect()
    };
    let first_period = include_str!("cases/increment-in-later-period.pgn");
    assert_eq!(spent(first_period), json!([null, null, 5.0, 60.0]));
    let across = "[TimeControl \"40/6000:900+30\"] [FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 39\"] \
        Kd7 {[%clk 1:00]} Ra2 {[%clk 17:00]} Kd6 {[%clk 15:55]} Ra3 {[%clk 17:20]} *";
    assert_eq!(spent(across), json!([null, null, 5.0, 10.0]));
}

#[test]
fn too_many_games_are_refused_before_any_is_searched() {
    let run = ravelin("review - --depth 99", "1. a3 *\n\n".repeat(10_001));
    assert!(run.status == Some(2) && run.err.contains("at most 10000 games"), "{run:?}");
}

#[test]
fn variations_keep_their_nesting_in_the_json() {
    let all = reviewed("--depth 1", "1. e4 ({a} 1. d4! {b} d5 (1... f5) (1... g6)) {c} e5 *");
    let line = |moves: Value, before: Value, after: Value| json!({"before": before, "moves": moves, "after": after});
    let single = |san, uci| line(json!([{"san": san, "uci": uci}]), json!([]), json!([]));
    let moves = json!([
        {"san": "d4", "uci": "d2d4", "glyphs": [1], "comments": ["b"]},
        {"san": "d5", "uci": "d7d5", "variations": [single("f5", "f7f5"), single("g6", "g7g6")]},
    ]);
    let expected = line(moves, json!(["a"]), json!(["c"]));
    assert_eq!(all["games"][0]["moves"][0]["variations"], json!([expected]));
}

#[test]
fn the_page_holds_every_javascript_module_unchanged() {
    let page = ravelin("review - --depth 1", "1. e4 *").out;
    let (_, rest) = page.split_once(r#"<script type="importmap" id="modules">"#).unwrap();
    let map: Value = rest.split_once("</script>").unwrap().0.parse().unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/review/page");
    let within = |path: PathBuf| match fs::read_dir(&path) {
        Ok(entries) => entries.map(|it| it.unwrap().path()).collect(),
        Err(_) => vec![path],
    };
    let paths = within(folder.into()).into_iter().flat_map(within);
    let modules: Vec<_> = paths.filter(|it| it.extension().is_some_and(|it| it == "js")).collect();
    assert_eq!(map["imports"].as_object().unwrap().len(), modules.len());
    for path in modules {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        let url = &map["imports"][format!("page/{name}")];
        let encoded = url.as_str().unwrap().strip_prefix("data:text/javascript,").unwrap();
        let code = percent_encoding::percent_decode_str(encoded).decode_utf8().unwrap();
        assert_eq!(code, fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn rated_players_get_the_easiest_puzzles_first() {
    let hidden_mate = "[FEN \"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w\"] 1. g3 *\n\n";
    let rated = |game: &str| format!("[WhiteElo \"1200\"] {game}");
    let unrated =
        "[WhiteElo \"?\"] [FEN \"7k/6pp/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Kd2 *\n\n".to_owned();
    let pgn = [unrated, rated(hidden_mate), rated(MISSED_MATE)].concat();
    let review = reviewed("--depth 10", &pgn);
    let [none, hard, easy] =
        [0, 1, 2].map(|game| review["games"][game]["moves"][0]["findability"].as_f64());
    assert!(none.is_none() && hard.unwrap() < 0.2 && easy.unwrap() > 0.3, "{hard:?} {easy:?}");

    let page = tempfile::NamedTempFile::new().unwrap();
    let run = Run::of(command("review - --depth 10 --puzzles - --output", &pgn).arg(page.path()));
    let order: Vec<_> = run.out.split("id \"game ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(order, ["3", "2", "1"], "{run:?}");
}
