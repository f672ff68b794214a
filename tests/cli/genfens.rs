//! `genfens`, as OpenBench runs it.

use crate::run::{Run, as_saved, command, ravelin};
use ravelin::{Position, Variant};
use std::collections::HashSet;
use std::fs;

fn openings(run: &Run) -> Vec<Position> {
    assert_eq!(run.status, Some(0), "{run:?}");
    let fens = run.out.lines().map(|line| line.strip_prefix("info string genfens ").unwrap());
    fens.map(|fen| Position::from_fen(fen, Variant::Standard).unwrap()).collect()
}

#[test]
fn the_seed_alone_decides_the_openings() {
    let order = "genfens 6 seed 18446744073709551615 book None";
    let quoted = Run::of(command("", "").args([order, "quit"]));
    let found = openings(&quoted);
    assert_eq!(found.iter().map(Position::to_fen).collect::<HashSet<_>>().len(), 6);
    assert!(found.iter().all(|position| !position.legal_moves().is_empty()));
    assert_eq!(ravelin(order, "").out, quoted.out);
    assert_eq!(ravelin("", format!("{order}\nquit\n")).out, quoted.out);
    assert_ne!(ravelin("genfens 6 seed 1", "").out, quoted.out);
}

#[test]
fn openings_start_from_the_book_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Run::of(command("genfens 2 seed 5 plies 0 book", "").arg(path))
    };
    let clean = run("my book.pgn", b"1. h4 h5 *");
    assert!(openings(&clean).iter().all(|it| it.to_fen().contains(" KQ")), "{clean:?}");
    assert!(clean.out.lines().all(|line| line.contains("p/") && line.contains("P/")), "{clean:?}");
    for bytes in as_saved("rnbqkbnr/ppppppp1/8/7p/7P/8/PPPPPPP1/RNBQKBNR w KQkq - 0 2\n") {
        assert_eq!(run("my book.epd", &bytes).out, clean.out);
    }
    for (bytes, cause) in [
        (&b""[..], "no position"),
        (b"\nchess", "line 2"),
        (b"7k/5Q2/6K1/8/8/8/8/8 b - -", "the game is over"),
    ] {
        let run = run("bad.epd", bytes);
        assert!(run.status == Some(2) && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_bad_order_is_named() {
    for (order, cause) in [
        ("genfens many", "`many`"),
        ("genfens 1 seed", "expected `genfens N"),
        ("genfens 1 plies 101", "at most 100"),
        ("genfens 1 book missing.epd", "missing.epd"),
    ] {
        let run = ravelin(order, "");
        assert!(run.status == Some(2) && run.err.contains(cause), "{run:?}");
        assert!(ravelin("", format!("{order}\n")).out.contains(cause), "{order}");
    }
}
