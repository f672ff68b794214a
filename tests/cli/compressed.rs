//! Compressed input.

use crate::run::{Folder, ravelin};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const GAMES: [&str; 2] = ["[White \"Réti\"]\n\n1. Nf3 d5 1-0\n", "[White \"B\"]\n\n1. d4 0-1\n"];
const SUITE: [&str; 2] =
    ["6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n", "k7/8/1K6/8/8/8/8/7R w - - dm 1;\n"];

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

/// A frame as `pzstd` writes it, after a skippable frame that holds its length.
fn pzstd(text: &str) -> Vec<u8> {
    let frame = zstd(text);
    [&b"P*M\x18\x04\0\0\0"[..], &(frame.len() as u32).to_le_bytes(), &frame].concat()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each format's name, and a file in it that has a frame or a member for each of `parts`.
fn archives(parts: [&str; 2]) -> [(&'static str, Vec<u8>); 5] {
    let [first, second] = parts.map(str::trim_end);
    let members = [
        ("README.txt", "Thank you."),
        ("week/1.pgn", first),
        ("__MACOSX/week/._1.pgn", "\0\0\0"),
        ("week/2.EPD", second),
    ];
    [
        ("gzip", parts.map(gzip).concat()),
        ("bzip2", parts.map(bzip2).concat()),
        ("zstd", parts.map(zstd).concat()),
        ("zstd", parts.map(pzstd).concat()),
        ("zip", zip(&members)),
    ]
}

#[test]
fn each_format_reads_as_the_plain_text_from_a_file_or_a_pipe() {
    let plain = ravelin("eval -", GAMES.concat());
    assert_eq!(plain.out.lines().count(), 6);
    let folder = Folder::with(&[]);
    for (format, bytes) in archives(GAMES) {
        folder.write("games", &bytes);
        for run in [folder.run("eval games"), ravelin("eval -", &bytes)] {
            assert_eq!((run.status, &run.out), (Some(0), &plain.out), "{format}: {run:?}");
        }
    }
    assert_eq!(ravelin("eval -", zip(&[("games.txt", &GAMES.concat())])).out, plain.out);
}

#[test]
fn every_command_reads_an_archive() {
    let folder = Folder::with(&[]);
    folder.write("games.pgn.zst", GAMES.map(pzstd).concat());
    folder.write("suite.epd.bz2", SUITE.map(bzip2).concat());
    folder.write("counts.epd.gz", gzip("4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15\n"));
    folder.write("book.zip", zip(&[("book.pgn", GAMES[0])]));
    for (arguments, expected) in [
        ("analyse games.pgn.zst --depth 1", "[White \"B\"]"),
        ("review games.pgn.zst --depth 1", "games.html"),
        ("solve suite.epd.bz2 --depth 3", "solved 2/2"),
        ("perft --suite counts.epd.gz", "1 passed"),
        ("genfens 1 book book.zip plies 0", "/5N2/"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == Some(0) && run.out.contains(expected), "{arguments}: {run:?}");
    }
}

#[test]
fn a_damaged_archive_is_an_error_that_names_it() {
    let folder = Folder::with(&[]);
    for (format, whole) in archives(GAMES) {
        // A zip archive's first member is not read.
        let mut spoilt = whole.clone();
        let games = whole.windows(10).position(|it| it == b"week/1.pgn").map_or(0, |at| at - 10);
        spoilt[games + 30] ^= 1;
        for bytes in [&whole[..whole.len() - 3], &whole[..9], &spoilt] {
            folder.write("games", bytes);
            let run = folder.run("eval games");
            let cause = format!("cannot read games: its {format} data is cut short or damaged");
            assert!(run.status == Some(2) && run.err.contains(&cause), "{format}: {run:?}");
        }
    }
    let run = ravelin("eval -", b"\xfd7zXZ\0");
    assert!(run.err.contains("is compressed with xz; unpack it first"), "{run:?}");
}

#[test]
fn the_games_before_the_damage_are_read_and_the_one_that_is_cut_is_not() {
    let bytes = [gzip(GAMES[0]), gzip("\n1. e4 e5\n"), gzip("2. Nf3 *")[..12].to_vec()].concat();
    let run = ravelin("eval -", bytes);
    assert_eq!((run.status, run.out.lines().count()), (Some(2), 4), "{run:?}");
}

#[test]
fn an_archive_is_never_replaced_by_plain_text() {
    let (folder, bytes) = (Folder::with(&[]), gzip(GAMES[0]));
    for name in ["g.pgn.gz", "g.pgn"] {
        folder.write(name, &bytes);
        for force in ["", "--force"] {
            let run = folder.run(&format!("analyse {name} -o {name} --depth 1 {force}"));
            assert!(run.status == Some(2) && run.err.contains("compressed"), "{run:?}");
            assert_eq!(folder.bytes(name), bytes);
        }
    }
    assert_eq!(folder.run("analyse g.pgn -o new.pgn.zst --depth 1").status, Some(2));
    assert_eq!(folder.names(), ["g.pgn", "g.pgn.gz"]);
}
