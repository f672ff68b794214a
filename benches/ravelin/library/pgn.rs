//! Reading PGN against pgn-reader.

mod export;
mod peer;

use crate::ratio::{compare, is_wanted};
use ravelin::{Pgn, PgnStream};
use std::hint::black_box;

const ROWS: [&str; 4] = ["pgn-replay", "pgn-clocks", "pgn-read", "pgn-tags"];
const SIZES: [(&str, usize); 2] = [("small", 10_000), ("large", 50_000_000)];
/// Files in the folder that `RAVELIN_TEST_DATA` names: Lichess's games without comments and with
/// evaluations, and masters' games in lines of 80 characters.
const FILES: [(&str, &str); 3] = [
    ("bare", "amateur/games.pgn"),
    ("evals", "amateur/marked.pgn"),
    ("wrapped", "pgn/fischer.pgn"),
];

pub fn bench() {
    let wants = |input: &str| ROWS.iter().any(|row| is_wanted(&format!("{row}-{input}")));
    for (input, bytes) in SIZES.into_iter().filter(|it| wants(it.0)) {
        read(input, export::like_lichess(bytes).as_bytes());
    }
    for (input, path) in FILES.into_iter().filter(|it| wants(it.0)) {
        export::test_data(path).inspect(|file| read(input, file));
    }
}

/// Times each way of reading `file`. An operation is one game.
fn read(input: &str, file: &[u8]) {
    let games = Pgn::read(file).count();
    let row = |name: &str, ours: fn(&[u8]) -> u64, theirs: fn(&[u8]) -> u64| {
        compare(&format!("{name}-{input}"), "pgn-reader", games, || ours(file), || theirs(file));
    };
    row(ROWS[0], replay, peer::replay);
    row(ROWS[1], clocks, peer::clocks);
    row(ROWS[2], collect, peer::collect);
    row(ROWS[3], tags, peer::tags);
}

/// Sums the occupied squares after each move.
fn replay(file: &[u8]) -> u64 {
    let (mut stream, mut sum) = (PgnStream::new(file), 0_u64);
    while let Some(header) = stream.next_game() {
        let (_, positions) = header.and_then(|it| it.replay()).expect("the games are sound");
        sum = positions[1..].iter().fold(sum, |sum, it| sum.wrapping_add(it.occupied().0));
    }
    sum
}

/// Replays each game, and sums the seconds of its clock readings.
fn clocks(file: &[u8]) -> u64 {
    let (mut stream, mut sum) = (PgnStream::new(file), 0);
    while let Some(header) = stream.next_game() {
        let pgn = header.and_then(|it| it.read()).expect("the games are sound");
        sum += pgn.main_line().filter_map(|it| it.clock()).map(|it| it.as_secs()).sum::<u64>();
    }
    sum
}

/// Makes each game a value of its own, and counts the tags.
fn collect(file: &[u8]) -> u64 {
    Pgn::read(file)
        .map(|it| black_box(it).expect("the games are sound").tags().count() as u64)
        .sum()
}

/// Sums the lengths of all tags' names and values.
fn tags(file: &[u8]) -> u64 {
    let (mut stream, mut sum) = (PgnStream::new(file), 0);
    while let Some(header) = stream.next_game() {
        let header = header.expect("the games are sound");
        sum += header.tags().map(|(name, value)| (name.len() + value.len()) as u64).sum::<u64>();
    }
    sum
}
