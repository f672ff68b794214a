//! `ravelin solve`.

use crate::run::{Run, as_saved, command, ravelin};

const MATE_IN_1: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";
const MATE_IN_2: &str = "k7/8/2K5/8/8/8/8/7R w - -";
const MATED_IN_1: &str = "k7/2K5/8/8/8/8/8/7R b - -";

#[test]
fn each_kind_of_goal_is_met_or_missed() {
    for (position, met, missed) in [
        (MATE_IN_1, "bm Kd2 Ra8#;", "bm Kd2;"),
        (MATE_IN_1, "am O-O-O;", "am Ra8#;"),
        (MATE_IN_1, "bm Ra8#; dm 3;", "bm Kd2; dm 1;"),
        (MATE_IN_2, "dm 2;", "dm 1;"),
        (MATE_IN_2, "bm #2;", "dm -2;"),
        (MATED_IN_1, "bm #-1;", "dm 1;"),
    ] {
        let run = ravelin("solve - --depth 10", format!("{position} {met}\n{position} {missed}"));
        let lines: Vec<&str> = run.out.lines().collect();
        assert!(lines[0].starts_with("ok    line 1 "), "{met}: {run:?}");
        assert!(lines[1].starts_with("FAIL  line 2 ") && lines[1].ends_with(missed), "{run:?}");
        assert_eq!((run.status, &lines[2..]), (Some(1), &["solved 1/2"][..]));
    }
}

#[test]
fn every_limit_ends_the_search() {
    for limit in ["--movetime 20", "--nodes 2000", "--depth 2 --option threads=2 --option Hash=1"] {
        let run = ravelin(&format!("solve - {limit}"), format!("{MATE_IN_1} bm Ra8"));
        assert_eq!((run.status, run.last_line()), (Some(0), "solved 1/1"), "{run:?}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_solved() {
    let suite = format!("8/8 w - - bm e4;\n\n{MATE_IN_1} bm Qa8;\n{MATE_IN_1}\n{MATE_IN_1} dm 1;");
    let run = ravelin("solve - --depth 2", suite);
    assert_eq!((run.status, run.last_line()), (Some(2), "solved 1/1"));
    assert_eq!(
        run.err.lines().take(3).collect::<Vec<_>>(),
        [
            "error: standard input:1: the board has 2 ranks, not 8",
            "error: standard input:3: in `bm`, Qa8 is an illegal move for White",
            "error: standard input:4: there is no `bm`, `am` or `dm` to say what solves it",
        ]
    );
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let suite = format!("{MATE_IN_1} bm Ra8#; id \"Réti\";\n{MATE_IN_1} am 0-0-0; id \"two\";\n");
    let expected =
        "ok    Réti         Ra8#         #1\nok    two          Ra8#         #1\nsolved 2/2\n";
    for file in as_saved(&suite) {
        let run = ravelin("solve - --depth 2", file);
        assert_eq!((run.status, run.out.as_str()), (Some(0), expected));
    }
}

#[test]
fn x_fen_castling_follows_the_chess960_option() {
    let suite = "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - bm O-O-O#;";
    let run = ravelin("solve - --depth 2 --option UCI_Chess960=true", suite);
    assert_eq!(run.last_line(), "solved 1/1", "{run:?}");
    let errors = ravelin("solve - --depth 2", suite).err;
    assert!(errors.contains("O-O-O# is an illegal move") && errors.contains("UCI_Chess960=true"));
}

#[test]
fn the_hash_is_saved_after_the_searches() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hash");
    let options =
        format!("--option Hash=1 --option HashFile={} --option SaveHash=", path.display());
    let solve = |suite: &str| {
        let run = ravelin(&format!("solve - --depth 8 {options}"), suite);
        let filled = std::fs::read(&path).unwrap().iter().filter(|&&byte| byte != 0).count();
        (run.err.contains("saved 1 MB"), filled)
    };
    let pawns = "4k3/pp6/8/8/8/8/PP6/4K3 w - - am a3";
    let (is_saved, filled) = solve(pawns);
    assert!(is_saved && filled > 1000);
    assert_eq!(solve("no position"), (false, filled));
    assert!(solve(&format!("{pawns}\n{MATE_IN_1} dm 1")).1 >= filled);
}

#[test]
fn several_files_are_solved_as_one_suite() {
    let folder = tempfile::tempdir().unwrap();
    let legacy = [MATE_IN_1.as_bytes(), b" dm 1; id \"R\xe9ti\";\nnonsense"].concat();
    std::fs::write(folder.path().join("a.epd"), format!("{MATE_IN_1} dm 1;")).unwrap();
    std::fs::write(folder.path().join("b.epd"), legacy).unwrap();
    let solve = |files: &str| {
        let mut solve = command(&format!("solve {files} --depth 2"), format!("{MATE_IN_1} bm Kd2"));
        Run::of(solve.current_dir(&folder))
    };
    let run = solve("a.epd b.epd -");
    let starts = ["ok    a.epd:1 ", "ok    Réti ", "FAIL  standard input:1 ", "solved 2/3"];
    assert!(run.out.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{run:?}");
    assert_eq!((run.status, run.out.lines().count()), (Some(2), 4));
    for message in
        ["warning: b.epd:1: text that is not UTF-8 is read as windows-1252", "error: b.epd:2: "]
    {
        assert!(run.err.contains(message), "{run:?}");
    }
    let run = solve("a.epd missing.epd");
    assert!(run.out.is_empty() && run.err.starts_with("error: cannot read missing.epd"), "{run:?}");
}

#[test]
fn json_has_each_result_in_order_with_any_number_of_jobs() {
    let suite = format!("{MATE_IN_2} dm 2; id \"two\";\n{MATE_IN_1} bm Kd2; am O-O-O;\n").repeat(3);
    let run = |jobs| ravelin(&format!("solve - --depth 6 --json --jobs {jobs}"), &suite);
    let alone = run(1);
    assert_eq!((alone.status, &alone.out), (Some(1), &run(3).out));
    let json: serde_json::Value = serde_json::from_str(&alone.out).unwrap();
    assert_eq!((&json["solved"], &json["tried"]), (&3.into(), &6.into()));
    assert_eq!(
        (&json["positions"][4]["id"], &json["positions"][4]["mate"]),
        (&"two".into(), &2.into())
    );
    let missed = serde_json::json!({
        "id": "line 6", "fen": format!("{MATE_IN_1} 0 1"), "solved": false, "san": "Ra8#", "uci": "a1a8",
        "cp": null, "mate": 1, "bm": ["Kd2"], "am": ["O-O-O"], "dm": null,
    });
    assert_eq!(json["positions"][5], missed);
}
