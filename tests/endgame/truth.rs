//! The recognizers against the Syzygy tables.

use crate::support::{Dice, LOSS, WIN, for_each_position, tables, verdict, with_clock};
use ravelin::internals::{Bitboard, Tablebases, Verdict, Wdl};
use ravelin::{Position, Square};

/// Each ending, with `H` for a rook pawn, and the least share of its positions that get a verdict.
const ENDINGS: [(&str, f64); 13] = [
    ("KNk", 1.0),
    ("KBk", 1.0),
    ("PKk", 1.0),
    ("KQk", 0.99),
    ("KRk", 0.99),
    ("KNNk", 0.99),
    ("KNkn", 0.99),
    ("KBkn", 0.99),
    ("KBkb", 0.99),
    ("KBBk", 0.6),
    ("KBNk", 0.99),
    ("HKBk", 1.0),
    ("HHKk", 0.005),
];

#[derive(Default, Debug)]
struct Tally {
    positions: u64,
    verdicts: u64,
    wrong: Vec<String>,
}

impl Tally {
    fn add(&mut self, position: &Position, tables: &Tablebases) {
        self.positions += 1;
        let Some(verdict) = verdict(position) else { return };
        self.verdicts += 1;
        let truth = match tables.probe_wdl(position).expect("the tables are complete") {
            Wdl::Win => WIN,
            Wdl::Draw => Verdict::DRAW,
            Wdl::Loss => LOSS,
        };
        if verdict != truth && self.wrong.len() < 20 {
            self.wrong.push(position.to_fen());
        }
    }

    fn is_sound(&self, material: &str, least_share: f64) -> bool {
        println!("{material}: {self:?}");
        self.wrong.is_empty() && self.verdicts as f64 >= least_share * self.positions as f64
    }
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn a_sample_of_verdicts_agrees_with_the_tables() {
    let (tables, mut dice) = (tables(), Dice::new(6));
    for (material, least_share) in ENDINGS {
        let mut tally = Tally::default();
        (0..20_000).for_each(|_| tally.add(&dice.ending(material), &tables));
        assert!(tally.is_sound(material, least_share));
    }
}

/// Turning the board brings a pawn onto the queen's wing, or else the king into one triangle. The
/// sample above covers the other turns and colours.
fn check_every_position(with_pawns: bool) {
    let tables = tables();
    for (material, least_share) in ENDINGS {
        let is_first = |square: &Square| match material.as_bytes()[0] {
            b'H' => square.file() == 0,
            b'P' => square.file() < 4,
            _ => square.file() < 4 && square.rank() <= square.file(),
        };
        if material.starts_with(['H', 'P']) == with_pawns {
            let first: Bitboard = Square::all().filter(is_first).collect();
            let mut tally = Tally::default();
            for_each_position(&material.replace('H', "P"), first, |position| {
                tally.add(position, &tables)
            });
            assert!(tally.is_sound(material, least_share));
        }
    }
}

#[test]
#[ignore = "is slow, and needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn exhaustive_check_of_endings_with_pawns() {
    check_every_position(true);
}

#[test]
#[ignore = "is slow, and needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn exhaustive_check_of_endings_without_pawns() {
    check_every_position(false);
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn a_claimed_win_comes_before_the_fifty_move_rule() {
    let (tables, mut dice) = (tables(), Dice::new(7));
    for material in ["KPk", "KQk", "KRk", "KBBk", "KBNk", "KBHk"] {
        for _ in 0..2_000 {
            let position = dice.ending(material);
            let plies = tables.probe_dtz(&position).unwrap().plies.unsigned_abs() as u16;
            let too_late = with_clock(&position, 101 - plies);
            let is_win = verdict(&too_late).is_some_and(|verdict| verdict != Verdict::DRAW);
            assert!(!is_win, "{}", too_late.to_fen());
        }
    }
}

/// The tables may round a distance down by one ply.
#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn bishop_and_knight_win_while_the_clock_allows() {
    let (tables, mut dice) = (tables(), Dice::new(14));
    for _ in 0..5_000 {
        let position = dice.ending("KBNk");
        let dtz = tables.probe_dtz(&position).unwrap().plies;
        let (plies, expected) = if dtz > 0 { (dtz | 1, WIN) } else { ((1 - dtz) & !1, LOSS) };
        if dtz != 0 && !position.is_checkmate() {
            let at = |clock| verdict(&with_clock(&position, clock as u16));
            let verdicts = [at(100 - plies), at(101 - plies)];
            assert_eq!(verdicts, [Some(expected), Some(Verdict::DRAW)], "{}", position.to_fen());
        }
    }
}
