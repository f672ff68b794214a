//! The JSON that the released version documents. Members may be added, but none of these may change.

use crate::run::{Run, command, items, ravelin, reviewed};
use serde_json::{Value, json};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30";
const SCHOLAR: &str = r#"[White "Ann"] [Black "Bob"] [TimeControl "300+2"] [Result "1-0"]
    {Before.} 1. e4 {[%clk 0:05:00]} e5 2. Bc4!? {[%clk 0:04:50] Why not.} (2. Nf3) Nc6
    3. Qh5 Nf6 4. Qxf7# 1-0

"#;

/// Asserts that `found` has each member of `expected`, at every depth. It may have more.
#[track_caller]
fn assert_has(found: &Value, expected: Value) {
    match expected {
        Value::Object(members) => {
            for (name, member) in members {
                let own = found.get(&name).unwrap_or_else(|| panic!("no {name} in {found}"));
                assert_has(own, member);
            }
        }
        Value::Array(list) => {
            assert_eq!(items(found).len(), list.len(), "{found}");
            items(found).iter().zip(list).for_each(|(own, item)| assert_has(own, item));
        }
        _ => assert_eq!(*found, expected),
    }
}

#[test]
fn a_review_has_the_members_of_a_game_and_its_moves() {
    let all = reviewed("--depth 3", SCHOLAR);
    assert_has(&all, json!({"player": null, "unread": [], "source": "standard input"}));
    assert!(all["engine"].as_str().unwrap().starts_with("Ravelin "));

    let game = &all["games"][0];
    let tags = json!({"White": "Ann", "TimeControl": "300+2"});
    assert_has(game, json!({"number": 1, "tags": tags, "result": "1-0", "fen": START}));
    assert_has(game, json!({"comments": ["Before."], "problems": [], "player": null}));
    assert_has(game, json!({"opening": {"eco": "C23", "name": "Bishop's Opening"}}));
    assert_has(&game["counts"]["black"], json!({"inaccuracy": 0, "mistake": 0, "blunder": 1}));
    assert_eq!(game["counts"]["white"]["blunder"], 0);
    let [white, black] = ["white", "black"].map(|side| game["accuracy"][side].as_f64().unwrap());
    assert!(0.0 < black && black < white && white <= 100.0);

    let [bishop, blunder, mate] = [2, 5, 6].map(|index| &game["moves"][index]);
    let after = "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 2";
    assert_has(bishop, json!({"ply": 3, "san": "Bc4", "uci": "f1c4", "fen": after}));
    assert_has(bishop, json!({"phase": "opening", "judgement": "book"}));
    assert_has(bishop, json!({"clock": 290.0, "spent": 12.0, "glyphs": [5]}));
    let variation = json!({"before": [], "moves": [{"san": "Nf3", "uci": "g1f3"}], "after": []});
    assert_has(bishop, json!({"comments": ["Why not."], "variations": [variation]}));
    assert!(bishop["eval"].as_str().unwrap().parse::<f64>().is_ok());
    for absent in ["clock", "spent", "glyphs", "comments", "variations", "reason", "attempts"] {
        assert_eq!(mate.get(absent), None, "{absent}");
    }
    assert_has(mate, json!({"judgement": "best", "eval": "#0", "expectation": 1.0}));
    assert_has(mate, json!({"best": "Qxf7#", "best_uci": "h5f7", "best_eval": "#1"}));

    let reply = json!({"san": "Qxf7#", "uci": "h5f7"});
    assert_has(
        blunder,
        json!({"judgement": "blunder", "reason": "Allows mate in 1 by ignoring the threat of Qxf7#."}),
    );
    assert_has(blunder, json!({"refutation": [reply], "puzzle": false}));
    assert_has(&blunder["line"][0], json!({"san": blunder["best"], "uci": blunder["best_uci"]}));
    let attempts = items(&blunder["attempts"]);
    assert_eq!(attempts.len(), 28);
    let attempt = attempts.iter().find(|it| it["san"] == "a6").unwrap();
    assert_has(
        attempt,
        json!({"uci": "a7a6", "judgement": "blunder", "eval": "#1", "reply": reply}),
    );
}

#[test]
fn a_review_of_a_game_from_a_fen_has_its_nulls_and_its_puzzle() {
    let pgn = format!("[FEN \"{BACK_RANK}\"] 30. Kh1 *\n\n1. f3 e5 2. g4 Qh4# 0-1");
    let games = &reviewed("--depth 3", pgn)["games"];
    assert_has(&games[0], json!({"fen": BACK_RANK, "opening": null, "accuracy": {"black": null}}));
    let missed = json!({"ply": 59, "phase": "endgame", "puzzle": true, "line": [{"san": "Qa8#"}]});
    assert_has(&games[0]["moves"][0], missed);
    assert_has(&games[1]["moves"][3], json!({"eval": "#-0", "expectation": 0.0}));
}

#[test]
fn a_review_has_the_report_on_a_player_and_names_faults() {
    let pgn = SCHOLAR.repeat(2) + "[White \"Cy\"] 1. e4 Ke3 *";
    let run = ravelin("review - --json --depth 3 --player Bob", pgn);
    let all: Value = run.out.parse().unwrap();
    assert_has(&all["games"], json!([{"player": "black"}, {"number": 2}, {"player": null}]));
    assert!(all["games"][2]["problems"][0].as_str().unwrap().contains("Ke3"));

    let (player, accuracy) = (&all["player"], &all["games"][0]["accuracy"]["black"]);
    let lost = json!({"games": [1, 2], "wins": 0, "draws": 0, "losses": 2, "accuracy": accuracy});
    for list in [&player["by_opening"], &player["by_phase"]] {
        assert_has(&list[0], json!({"games": [1, 2], "wins": 0, "draws": 0, "losses": 2}));
    }
    let blunders = [1, 2].map(|game| json!({"game": game, "index": 5, "move": "3... Nf6??"}));
    let unplayed = |phase| json!({"phase": phase, "moves": 0, "accuracy": null});
    let opening = json!({"phase": "opening", "moves": 6, "counts": {"blunder": 2}});
    let expected = json!({
        "names": ["Bob"],
        "overall": lost,
        "by_color": [{"color": "white", "games": [], "accuracy": null}, lost],
        "by_opening": [{"name": "Bishop's Opening", "color": "black", "accuracy": accuracy}],
        "by_phase": [opening, unplayed("middlegame"), unplayed("endgame")],
        "themes": [{"theme": "Allowing mate", "moves": blunders}],
        "repeated": [blunders],
    });
    assert_has(player, expected);
}

/// The verdicts that need a faulty engine are tested in `src/cli/perft/json.rs`.
#[test]
fn perft_has_the_members_of_a_count_a_suite_and_a_comparison() {
    let perft = |flags, input| ravelin(&format!("perft --json {flags}"), input).out;
    let parsed = |flags, input| perft(flags, input).parse::<Value>().unwrap();
    assert_eq!(perft("1", ""), format!("{{\"fen\":\"{START}\",\"depth\":1,\"nodes\":20}}\n"));
    let stats = json!({
        "captures": 17102, "en_passant": 45, "castles": 3162,
        "promotions": 0, "checks": 993, "checkmates": 1,
    });
    assert_has(
        &parsed("3 --fen kiwipete --stats --divide --part 1/1", ""),
        json!({"part": "1/1", "divide": {"e1g1": 2059}, "stats": stats, "nodes": 97862}),
    );

    let suite = format!("{START} ;D1 20\n{START} ;D2 401\n{START} ;D9 1\n");
    let failure = json!({"line": 2, "fen": START, "depth": 2, "expected": 401, "nodes": 400});
    assert_has(
        &parsed("--suite - --max-depth 2", &suite),
        json!({"passed": 1, "failed": 1, "skipped": 1, "failures": [failure]}),
    );
    let huge = format!("{START} ;D1 {}", u128::MAX);
    assert!(perft("--suite -", &huge).contains(&format!("\"expected\":{},", u128::MAX)));

    let mut compare = command("perft 2 --json --compare", "");
    let run = Run::of(compare.arg(env!("CARGO_BIN_EXE_ravelin")));
    assert_has(&run.out.parse().unwrap(), json!({"verdict": "agree", "nodes": 400}));
}
