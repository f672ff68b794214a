use super::*;
use crate::board::Variant;
use std::collections::BTreeMap;
use std::{env, fs};

fn themes(combination: &Combination) -> Vec<String> {
    let name =
        |it: &Tactic| serde_json::to_value(it.motif.theme()).unwrap().as_str().unwrap().to_owned();
    combination.tactics().iter().map(name).collect()
}

#[test]
fn each_tactic_is_named_and_a_line_without_one_is_not() {
    for (fen, moves, expected) in [
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", "fork"),
        ("4k3/8/2q5/8/P7/8/8/4KB2 w", "Bb5 Kd7 Bxc6+", "pin"),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Ke6 Rxh5", "skewer"),
        ("3q3k/8/8/8/3N4/8/8/3RK3 w", "Nf5 Kh7 Rxd8", "discoveredAttack"),
        ("4k3/7r/8/8/8/8/8/1B2K3 w", "Bxh7", "hangingPiece"),
        ("4k3/8/8/8/8/8/bPP5/2KR4 w", "b3 Ke7 Kb2 Ke6 Kxa2", "trappedPiece"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "backRankMate"),
        ("3qk3/5p2/8/8/2B5/8/8/3QK3 w", "Bxf7+ Kxf7 Qxd8", "deflection"),
        ("6k1/6p1/5n2/3b2B1/8/8/8/3RK3 w", "Bxf6 gxf6 Rxd5", "capturingDefender"),
        ("8/P6k/8/8/8/8/8/4K3 w", "a8=Q", "promotion"),
        ("4k3/7r/8/8/8/8/8/1B2K3 w", "Kd2 Kd8 Bxh7", ""),
    ] {
        let start = Position::from_fen(fen, Variant::Standard).unwrap();
        let mut position = start;
        let play = |san| position.parse_san(san).inspect(|&mv| position.make(mv)).unwrap();
        let line: Vec<Move> = moves.split(' ').map(play).collect();
        assert_eq!(themes(&Combination::new(start, &line, None)).join(" "), expected, "{moves}");
    }
}

/// The rules were fitted on the first half of the puzzles, and this measures them on the second.
#[test]
#[ignore = "needs the puzzles in RAVELIN_TEST_DATA"]
fn the_solutions_of_puzzles_get_lichess_themes() {
    const THEMES: &str = "fork pin skewer discoveredAttack hangingPiece trappedPiece backRankMate \
        deflection capturingDefender promotion";
    let file = fs::read_to_string(env::var("RAVELIN_TEST_DATA").unwrap() + "/amateur/puzzles.csv")
        .unwrap();
    let rows: Vec<&str> = file.lines().skip(1).collect();
    let mut counts = BTreeMap::<&str, [u32; 3]>::new();
    for row in &rows[rows.len() / 2..] {
        let [_, fen, moves, theirs] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let start = Position::from_fen(fen, Variant::Standard).unwrap();
        let mut position = start;
        let play = |uci| {
            position.parse_uci(uci, Variant::Standard).inspect(|&mv| position.make(mv)).unwrap()
        };
        let line: Vec<Move> = moves.split(' ').map(play).collect();
        let ours =
            themes(&Combination::new(start.play(line[0]), &line[1..], Some((start, line[0]))));
        for theme in THEMES.split(' ') {
            let (is_theirs, is_ours) =
                (theirs.split(' ').any(|it| it == theme), ours.iter().any(|it| it == theme));
            let count = counts.entry(theme).or_default();
            for (count, holds) in count.iter_mut().zip([is_theirs, is_ours, is_theirs && is_ours]) {
                *count += u32::from(holds);
            }
        }
    }
    for (theme, [theirs, ours, both]) in &counts {
        println!("{theme}: recall {}%, precision {}%", 100 * both / theirs, 100 * both / ours);
    }
    assert!(counts.values().all(|&[theirs, ours, both]| 5 * both >= 4 * theirs.max(ours)));
}
