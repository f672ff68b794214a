//! Compares our evaluation of the teacher's network with Stockfish's own.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Labeller, Teacher, TeacherFile};
use crate::board::Position;
use crate::cpu::{Simd, Token};
use crate::random;
use crate::train::data::sample::placement;
use crate::train::datagen::openings;
use crate::types::{Color, Role};
use crate::with_simd;

/// What `program` prints for `commands`.
fn stockfish(program: &str, folder: &Path, commands: &str) -> String {
    let script = folder.join("commands");
    std::fs::File::create(&script).unwrap().write_all(commands.as_bytes()).unwrap();
    let input = Stdio::from(std::fs::File::open(&script).unwrap());
    let output = Command::new(program).current_dir(folder).stdin(input).output();
    String::from_utf8(output.expect("Stockfish is installed").stdout).unwrap()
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
#[ignore = "needs Stockfish 15.1 on the path"]
fn the_teacher_agrees_with_stockfish_15_on_every_level() {
    // Stockfish prints two decimals.
    compare_with("stockfish", "teacher.nnue", |_| 361.0, 0.0051);
}

#[test]
#[ignore = "needs Stockfish 17.1, named by RAVELIN_STOCKFISH_17"]
fn the_teacher_agrees_with_stockfish_17_on_every_level() {
    let pawn = |position: &Position| {
        let points = Role::ALL.map(|role| position.role(role).count() * role.points());
        let m = f64::from(points.iter().sum::<u32>().clamp(17, 78)) / 58.0;
        ((-13.500_301_98 * m + 40.927_808_83) * m - 36.827_535_45) * m + 386.830_040_70
    };
    let program = std::env::var("RAVELIN_STOCKFISH_17").expect("RAVELIN_STOCKFISH_17 is set");
    compare_with(&program, "teacher.nnue small.nnue", pawn, 0.01);
}

/// `pawn` is what `program` divides by before it prints a value.
fn compare_with(program: &str, files: &str, pawn: fn(&Position) -> f64, tolerance: f64) {
    let folder = tempfile::tempdir().unwrap();
    let positions = positions();
    let mut commands = format!("export_net {files}\nsetoption name UCI_Chess960 value true\n");
    commands.extend(
        positions.iter().map(|position| format!("position fen {}\neval\n", position.to_fen())),
    );
    let output = stockfish(program, folder.path(), &commands);
    let pawns =
        |line: &str| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok();
    let expected: Vec<f64> = output.lines().filter_map(pawns).collect();
    assert!(expected.len() == positions.len() && expected.len() > 300, "{} values", expected.len());

    let teacher = TeacherFile { path: folder.path().join("teacher.nnue") }.load().unwrap();
    for token in Token::available() {
        let mut labeller = Labeller::new(&teacher);
        for (position, expected) in positions.iter().zip(&expected) {
            let mover = position.side_to_move();
            let value = with_simd!(token, |simd| simd.vectorize(
                #[inline(always)]
                || labeller.value(simd, &placement(position), mover.index())
            ));
            let found =
                f64::from(if mover == Color::White { value } else { -value }) / pawn(position);
            assert!(
                (found - expected).abs() < tolerance,
                "{found} for {expected} in {}",
                position.to_fen()
            );
        }
    }
}

#[test]
fn damage_to_a_compressed_section_is_named() {
    // The header of Stockfish 17.1's network, and its first section: the 3,072 biases.
    let cause = |mark: &[u8], numbers: &[u8]| {
        let header = [0x7af3_2f20_u32, 0x1c10_20f2, 0, 0].map(u32::to_le_bytes);
        let bytes = [header.as_flattened(), mark, &(numbers.len() as u32).to_le_bytes(), numbers];
        Teacher::from_bytes(&bytes.concat()).err().unwrap().to_string()
    };
    let mark = b"COMPRESSED_LEB128";
    assert!(cause(mark, &[0x7f; 3072]).contains("truncated"));
    assert!(cause(b"compressed_leb128", &[0x7f; 3072]).contains("damaged"));
    let too_large = [&[0xff, 0xff, 0x3f][..], &[0; 3071]].concat();
    for numbers in [&[0x7f; 3071][..], &[0x7f; 3073], &[0xff; 3072], &too_large] {
        assert!(cause(mark, numbers).contains("damaged"));
    }
}
