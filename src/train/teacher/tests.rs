//! Our reading of the teacher against Stockfish's own.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Labeller, PAWN, Teacher};
use crate::board::Position;
use crate::cpu::{Simd, Token};
use crate::train::sample::placement;
use crate::train::{openings, random};
use crate::types::Color;
use crate::with_simd;

/// What Stockfish prints for `commands`. Debian puts it outside the usual path.
fn stockfish(folder: &Path, commands: &str) -> String {
    let script = folder.join("commands");
    std::fs::File::create(&script).unwrap().write_all(commands.as_bytes()).unwrap();
    let run = |program| {
        let input = Stdio::from(std::fs::File::open(&script).unwrap());
        Command::new(program).current_dir(folder).stdin(input).output()
    };
    let output = match run("/usr/games/stockfish") {
        Err(error) if error.kind() == ErrorKind::NotFound => run("stockfish"),
        output => output,
    };
    String::from_utf8(output.expect("Stockfish 15.1 is installed").stdout).unwrap()
}

/// Runs of positions from random games, so that the cache is both used and replaced.
fn positions() -> Vec<Position> {
    let mut random = random::stream(1, 0);
    let mut positions = Vec::new();
    for _ in 0..40 {
        let mut position = openings::mixed(&mut random);
        for plies in 1..=12 {
            positions.push(position);
            position = openings::after_random_moves(&position, plies, &mut random);
        }
    }
    positions.retain(|position| !position.in_check());
    positions
}

#[test]
#[ignore = "needs Stockfish 15.1"]
fn the_teacher_agrees_with_stockfish_on_every_level() {
    let folder = tempfile::tempdir().unwrap();
    let positions = positions();
    let mut commands =
        "export_net teacher.nnue\nsetoption name UCI_Chess960 value true\n".to_owned();
    commands.extend(
        positions.iter().map(|position| format!("position fen {}\neval\n", position.to_fen())),
    );
    let output = stockfish(folder.path(), &commands);
    let pawns =
        |line: &str| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok();
    let expected: Vec<f64> = output.lines().filter_map(pawns).collect();
    assert!(expected.len() == positions.len() && expected.len() > 300, "{} values", expected.len());

    let teacher = Teacher::load(&folder.path().join("teacher.nnue")).unwrap();
    for token in Token::available() {
        let mut labeller = Labeller::new(&teacher);
        for (position, expected) in positions.iter().zip(&expected) {
            let mover = position.side_to_move();
            let value = with_simd!(token, |simd| simd.vectorize(
                #[inline(always)]
                || labeller.value(simd, &placement(position), mover.index())
            ));
            let found =
                f64::from(if mover == Color::White { value } else { -value }) / f64::from(PAWN);
            // Stockfish prints two decimals.
            assert!(
                (found - expected).abs() < 0.0051,
                "{found} for {expected} in {}",
                position.to_fen()
            );
        }
    }
}
