//! Reads PGN files with the quirks found in real collections, through `ravelin analyse`.

use crate::run::{Run, command, ravelin};
use std::path::Path;

/// The run on these files of `tests/pgn`, with its output on one line.
fn analyse(files: &str) -> Run {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pgn");
    let run = Run::of(command(&format!("analyse {files} --depth 1"), "").current_dir(folder));
    Run { out: run.out.split_whitespace().collect::<Vec<_>>().join(" "), ..run }
}

fn games(run: &Run) -> Vec<&str> {
    assert_eq!(run.status, Some(0), "{run:?}");
    run.out.split("[Event ").skip(1).collect()
}

#[test]
fn a_forfeit_stays_a_game_of_its_own() {
    let run = analyse("forfeit-without-moves.pgn");
    let [forfeit, next] = games(&run)[..] else { panic!("{run:?}") };
    assert!(forfeit.contains(r#"[White "A"] [Black "B"] [Result "0-1"]"#), "{forfeit}");
    assert!(next.starts_with(r#""Round 2""#) && next.contains(r#"[White "?"]"#), "{next}");
}

#[test]
fn one_legacy_game_leaves_the_others_alone_and_is_named() {
    let run = analyse("joined-encodings.pgn");
    assert_eq!([run.out.matches("Müller").count(), run.out.matches("Jörg").count()], [3, 1]);
    let warning =
        "warning: joined-encodings.pgn:19: text that is not UTF-8 is read as windows-1252";
    assert!(run.err.starts_with(warning), "{run:?}");
    let named = analyse("joined-encodings.pgn --encoding latin1");
    assert!(named.out == run.out && !named.err.contains("warning"), "{named:?}");
}

#[test]
fn other_spellings_give_the_output_of_the_standard_ones() {
    for (file, standard) in [
        ("dutch-knight.pgn", "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 *"),
        ("german.pgn", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 1-0"),
        ("null-move-angle.pgn", "1. d4 d5 2. c4 -- 3. cxd5 Qxd5 *"),
    ] {
        let (run, clean) = (analyse(file), ravelin("analyse - --depth 1", standard).out);
        assert_eq!(run.status, Some(0), "{run:?}");
        assert!(run.out.split(' ').eq(clean.split_whitespace()), "{run:?}");
    }
}

#[test]
fn a_line_of_notes_is_kept() {
    let run = analyse("hash-line.pgn");
    let (before_moves, _) = games(&run)[1].split_once("} 1. d4").unwrap();
    assert!(before_moves.contains("{ # Coach: look at move 3 again "), "{run:?}");
}

#[test]
fn utf_16_without_a_mark_is_refused_until_it_is_named() {
    let pgn: Vec<u8> =
        "[White \"Réti\"]\n1. Nf3 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = ravelin("analyse - --depth 1", &pgn);
    assert!(
        run.status == Some(2) && run.err.contains("UTF-16 without a byte order mark"),
        "{run:?}"
    );
    assert!(ravelin("analyse - --depth 1 --encoding utf-16le", &pgn).out.contains("Réti"));
}
