//! `ravelin analyse`.

use crate::run::{Folder, Run, as_saved, command, ravelin};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const GAME: &str = "[White \"Réti\"]\n[Result \"1-0\"]\n\n\
    {Short.} 1. e4 {[%eval 9.99] [%clk 0:05:00]} e5 (1... c5 {Sicilian} 2. Nf3 (2. c3))\n\
    2. Bc4 Nc6 3. Qh5!? Nf6 4. Qxf7# 1-0\n";

/// The output with its line breaks replaced, so that tests need not know where lines wrap.
fn analysed(pgn: impl AsRef<[u8]>) -> String {
    let run = ravelin("analyse - --depth 5", pgn);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_blunder_gets_its_mark_its_evaluation_and_a_better_line() {
    let notes = analysed(GAME);
    assert!(notes.contains("3... Nf6 $4 { [%eval #1] } (3... "), "{notes}");
    assert!(notes.ends_with(") 4. Qxf7# 1-0"), "{notes}");
}

#[test]
fn evaluations_are_for_white_and_of_the_position_after_the_move() {
    assert!(analysed("1. f3 e5 2. g4 Qh4#").contains("2. g4 $4 { [%eval #-1] }"));
    let notes = analysed("[FEN \"K7/8/2k5/8/8/8/8/1r6 b - - 0 1\"] 1... Rb8+ 2. Kxb8");
    assert!(notes.contains("1... Rb8+ $4 { [%eval 0.00] } (1... Kc7 { [%eval #-1] "), "{notes}");
    let notes = analysed("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5");
    assert!(notes.contains("3. Qxe5+ $4 { [%eval -"), "{notes}");
}

#[test]
fn tags_comments_marks_and_variations_are_kept() {
    let notes = analysed(GAME);
    assert!(
        notes.contains("[White \"Réti\"] [Black \"?\"] [Result \"1-0\"] [Annotator \"Ravelin "),
        "{notes}"
    );
    for kept in [
        "{ Short. Ravelin: accuracy White ",
        "] [%clk 0:05:00] }",
        "(1... c5 { Sicilian } 2. Nf3 (2. c3))",
        "3. Qh5 $5 {",
    ] {
        assert!(notes.contains(kept), "{kept}: {notes}");
    }
    assert!(!notes.contains("9.99"), "{notes}");
}

#[test]
fn each_sides_accuracy_is_given_once() {
    let notes = analysed(analysed(GAME));
    let [_, figures] = notes.split("Ravelin: accuracy White ").collect::<Vec<_>>()[..] else {
        panic!("{notes}")
    };
    let (white, black) = figures.split_once(". }").unwrap().0.split_once(", Black ").unwrap();
    assert!(white.parse::<f64>().unwrap() > 20.0 + black.parse::<f64>().unwrap(), "{notes}");
}

#[test]
fn analysing_the_analysis_changes_nothing() {
    let notes = analysed(GAME);
    assert_eq!(analysed(&notes), notes);
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let notes = analysed(GAME);
    for file in as_saved(GAME) {
        assert_eq!(analysed(file).replace("# my file ", ""), notes);
    }
}

#[test]
fn null_moves_and_play_past_a_repetition_are_analysed() {
    let notes = analysed(format!("1. e4 Z0 {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(4)));
    assert!(notes.contains("1... -- { [%eval ") && notes.contains("9... Ng8"), "{notes}");
}

#[test]
fn ending_a_won_game_in_a_repetition_is_a_blunder() {
    let notes = analysed("[FEN \"7k/8/8/8/8/8/8/KQ6 b - - 0 1\"] Kg8 Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1");
    assert!(notes.contains("5. Qb1 $4 { [%eval 0.00] }"), "{notes}");
}

#[test]
fn a_bad_game_is_named_and_analysed_as_far_as_it_goes() {
    let pgn = "1. e4 *\n\n1. d4 d5\n2. Ke3 {[%eval 9.99] rash} e5 0-1\n\n1. c4 *\n";
    let run = ravelin("analyse - --depth 5", pgn);
    assert_eq!(run.status, Some(2));
    assert!(
        run.err.starts_with("error: standard input:4: game 2: Ke3 is an illegal move for White\n")
    );
    let notes = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    for kept in [
        "1. e4 { [%eval ",
        "1. d4 { [%eval ",
        "] Not read: 2. Ke3 [%eval 9.99] rash e5 }",
        "1. c4 { [%eval ",
    ] {
        assert!(notes.contains(kept), "{kept}: {notes}");
    }
    assert_eq!(analysed(&run.out), notes);
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let pgn = b"[White \"\xc8\xe2\xe0\xed\xee\xe2, \xcf\xb8\xf2\xf0\"] 1. e4 *";
    let run = ravelin("analyse - --depth 1", pgn);
    assert!(run.status == Some(0) && run.out.contains("Иванов, Пётр"), "{run:?}");
    assert!(run.err.contains("read as windows-1251") && run.err.contains("--encoding"), "{run:?}");
    let run = ravelin("analyse - --depth 1 --encoding Latin-1", pgn);
    assert!(run.out.contains("Èâàíîâ") && !run.err.contains("warning"), "{run:?}");
    for name in ["utf-8", "klingon"] {
        let run = ravelin(&format!("analyse - --depth 1 --encoding {name}"), pgn);
        assert!(run.status == Some(2) && run.err.contains("--encoding"), "{run:?}");
    }
}

#[test]
fn the_output_may_be_the_input_and_is_whole_or_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let in_place = |pgn: &str| {
        fs::write(&path, pgn).unwrap();
        let run = Run::of(command("analyse --depth 1 --output", "").args([&path, &path]));
        assert!(run.out.is_empty() && fs::read_dir(&folder).unwrap().count() == 1, "{run:?}");
        (run.status, fs::read_to_string(&path).unwrap())
    };
    for (pgn, status) in [(GAME, 0), ("1. e4 e4 *", 2)] {
        assert_eq!(in_place(pgn), (Some(status), ravelin("analyse - --depth 1", pgn).out));
    }
    for unread in ["1. e4 *\n1. d4\0\0 *", "Only words"] {
        assert_eq!(in_place(unread), (Some(2), unread.to_owned()));
    }
    for nowhere in ["missing/notes.pgn", "missing/", "."].map(|it| folder.path().join(it)) {
        let run = Run::of(command("analyse - --depth 1 --output", GAME).arg(nowhere));
        assert!(run.status == Some(2) && run.err.starts_with("error: cannot write"), "{run:?}");
    }
}

#[test]
fn appending_to_the_input_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, GAME).unwrap();
    let end = || File::options().append(true).open(&file).unwrap();
    for run in [
        Run::of(command("analyse --depth 1", "").arg(file.path()).stdout(end())),
        Run::of(command("analyse - --depth 1", "").stdin(File::open(&file).unwrap()).stdout(end())),
    ] {
        assert!(run.status == Some(2) && run.err.contains("--output"), "{run:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), GAME);
    }
}

#[test]
fn a_game_is_written_before_the_next_is_read() {
    let mut command = command("analyse - --depth 1", "");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"1. e4 1-0\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("1-0")));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_lost_in_a_comment_are_warned_of() {
    let warnings = |pgn| ravelin("analyse - --depth 1", pgn).err.matches("warning").count();
    assert_eq!(warnings("1. e4 e5 2. Nf3 {develops Nc6 3. Bb5 {Spanish} 3... a6 4. Nc3 *"), 1);
    assert_eq!(warnings(GAME), 0);
    assert_eq!(warnings("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"] 40... Kd7 41. Ra7+ Kc6 *"), 0);
}

#[test]
fn replace_drops_marks_and_engine_lines_and_keeps_what_a_person_wrote() {
    let pgn = "1. e4?? { (0.2 → -3.0) Blunder. a3 was best. } { [%clk 0:05:00] } (1. a3 a6) \
        e5! $10 {mine} (1... c5 2. Nf3) (1... h6 { [%eval 0.9] } 2. d4) (1... e6 { [%eval 0.3] solid }) *";
    let run = ravelin("analyse - --depth 5 --replace", pgn);
    let notes = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    for dropped in ["$4", "$1 ", "Blunder", "a3", "h6"] {
        assert!(!notes.contains(dropped), "{dropped}: {notes}");
    }
    for kept in ["[%clk 0:05:00]", "e5 $10", " mine }", "(1... c5 2. Nf3)", "solid"] {
        assert!(notes.contains(kept), "{kept}: {notes}");
    }
    let first = ravelin("analyse - --depth 1 --replace", GAME).out;
    let again = |pgn: &str| ravelin("analyse - --depth 4 --replace", pgn).out;
    assert_eq!(again(&first), again(GAME));
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores() {
    let pgn = [crate::claims::CLUB_GAME, GAME, "1. d4 *\n\n", GAME].concat();
    let on = |jobs| ravelin(&format!("analyse - --depth 2 --jobs {jobs}"), &pgn).out;
    let alone = on(1);
    assert_eq!((alone.matches("[Event ").count(), &alone), (4, &on(3)));
}

#[test]
fn a_second_analysis_renews_ravelins_marks_and_keeps_a_persons() {
    let at = |depth, pgn: &str| ravelin(&format!("analyse - --depth {depth}"), pgn).out;
    let fools = "1. f3 e5 2. g4?? Qh4#\n\n";
    let foreseen = "[FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30\"] 30. Kh1 {Hm.} (30. Qa8#) *\n\n";
    let pgn = [crate::claims::CLUB_GAME, GAME, fools, foreseen].concat();
    let (shallow, deep) = (at(1, &pgn), at(4, &pgn));
    assert_ne!(shallow, deep);
    assert_eq!((at(4, &shallow), at(1, &deep)), (deep, shallow));

    // When a new analysis no longer marks the move, only the person's own mark remains.
    for (mark, kept) in [("", false), ("?", true)] {
        let first =
            at(3, &format!("[FEN \"6k1/5ppp/8/8/8/8/Q7/R5K1 w - - 0 30\"] 30. Kh1{mark} *"));
        let second = at(3, &first.replace("30. Kh1 $2", "30. Qa8# $2"));
        assert!(first.contains("Ravelin: 30") && !second.contains("Ravelin: 30"), "{second}");
        assert_eq!(second.contains("$2"), kept, "{second}");
    }
}

#[test]
fn replace_drops_the_older_verdicts_of_lichess() {
    let replaced = |pgn| ravelin("analyse - --depth 2 --replace", pgn).out;
    let older = include_str!("cases/old-lichess-verdict.pgn");
    assert_eq!(replaced(older), replaced("1. e4 e5 2. Nf3 f6 3. Nxe5 *"));
}

#[test]
fn no_comment_follows_another() {
    let notes = analysed([include_str!("../pgn/double-comment.pgn"), GAME].concat());
    assert!(notes.contains("] [%clk 0:04:58] }") && !notes.contains("} {"), "{notes}");
}

#[test]
fn several_files_are_analysed_as_if_joined() {
    let folder = Folder::with(&[("a.pgn", "1. d4"), ("b.pgn", GAME)]);
    let joined = ravelin("analyse - --depth 1", format!("1. d4 *\n\n{GAME}")).out;
    assert_eq!(folder.run("analyse a.pgn b.pgn --depth 1").out, joined);
    let run = folder.run("analyse a.pgn missing.pgn");
    assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains("missing.pgn"));
}
