//! Opening, probing and playing by the Syzygy tables.

use crate::support::{Dice, position, syzygy_folder, tables, with_clock};
use ravelin::internals::{Interrupts, RootRanking, Tablebases, Wdl};
use ravelin::{Game, Position, Variant};
use std::path::Path;
use std::{env, fs};
use tempfile::{TempDir, tempdir};

const KRK: &str = "8/8/8/3k4/8/8/8/KR6 w - - 0 1";
const KQK: &str = "8/8/8/3k4/8/8/8/KQ6 w - - 0 1";

fn open(folders: &[&Path]) -> (Tablebases, String) {
    let (tables, notes) = Tablebases::open(&env::join_paths(folders).unwrap(), 7);
    (tables, notes.join("\n"))
}

fn folder_of(names: &[&str]) -> TempDir {
    let folder = tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(name), fs::read(syzygy_folder().join(name)).unwrap()).unwrap();
    }
    folder
}

fn rank(tables: &Tablebases, game: &Game) -> RootRanking {
    tables.rank_root(game, &game.position().legal_moves(), Interrupts::NONE).unwrap()
}

#[test]
fn what_is_no_table_is_named_and_skipped() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), []).unwrap();
    fs::write(folder.path().join("holiday.rtbz"), [7; 80]).unwrap();
    fs::write(folder.path().join("notes.txt"), "hello").unwrap();
    fs::create_dir(folder.path().join("KPvK.rtbw")).unwrap();
    let (tables, notes) = open(&[&folder.path().join("nowhere"), folder.path()]);
    for expected in [
        "nowhere: ",
        "KQvK.rtbw: not a Syzygy table",
        "KRvK.rtbw: truncated",
        "KPvK.rtbw: not a Syzygy table",
        "holiday.rtbz: not a Syzygy table",
        "notes.txt",
        "found 0 WDL and 0 DTZ tables",
    ] {
        assert!(notes.contains(expected), "{expected} is not in {notes}");
    }
    assert_eq!((tables.max_pieces(), tables.probe_wdl(&position(KQK))), (0, None));
}

#[test]
fn an_empty_path_is_no_error() {
    for path in ["", "<empty>"] {
        let (tables, notes) = Tablebases::open(path.as_ref(), 7);
        assert_eq!((tables.max_pieces(), notes), (0, vec![]));
    }
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn the_published_probes_agree() {
    let (tables, text) =
        (tables(), fs::read_to_string(syzygy_folder().join("probes.epd")).unwrap());
    assert_eq!(text.lines().count(), 200);
    for line in text.lines() {
        let words: Vec<_> = line.split([' ', ';']).collect();
        let value =
            |name| words[words.iter().position(|&word| word == name).unwrap() + 1].parse::<i32>();
        let position = position(&format!("{} 0 1", words[..4].join(" ")));
        let wdl = [Wdl::Loss, Wdl::Draw, Wdl::Win][(value("wdl").unwrap() / 2 + 1) as usize];
        assert_eq!(tables.probe_wdl(&position), Some(wdl), "{line}");
        assert_eq!(tables.probe_dtz(&position).map(|dtz| dtz.plies), value("dtz").ok(), "{line}");
        if position.has_legal_move() {
            assert_eq!(rank(&tables, &Game::new(position)).wdl, wdl, "{line}");
        }
    }
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn probes_keep_to_what_the_tables_know() {
    let (tables, notes) = open(&[&syzygy_folder()]);
    assert!(notes.ends_with("found 35 WDL and 35 DTZ tables, for up to 4 men"), "{notes}");
    assert!(!notes.contains("skipped") && !notes.contains("missing"), "{notes}");
    assert_eq!(tables.probe_wdl(&with_clock(&position(KRK), 1)), None);
    assert_eq!(tables.probe_wdl(&position("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1")), None);
    assert_eq!(tables.probe_wdl(&Position::start()), None);
    // Only the capture en passant saves Black.
    assert_eq!(tables.probe_wdl(&position("8/8/8/8/Pp6/8/1K6/7k b - - 0 1")), Some(Wdl::Loss));
    assert_eq!(tables.probe_wdl(&position("8/8/8/8/Pp6/8/1K6/7k b - a3 0 1")), Some(Wdl::Draw));
    for (limit, men) in [(0, 0), (2, 0), (3, 3), (u32::MAX, 4)] {
        assert_eq!(Tablebases::open(syzygy_folder().as_os_str(), limit).0.max_pieces(), men);
    }
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn a_later_folder_makes_up_for_a_bad_file() {
    let (first, second) = (folder_of(&["KRvK.rtbw"]), folder_of(&["KQvK.rtbw", "KRvK.rtbz"]));
    fs::copy(first.path().join("KRvK.rtbw"), first.path().join("KQvK.rtbw")).unwrap();
    let (tables, notes) = open(&[first.path(), second.path()]);
    assert!(notes.contains("KQvK.rtbw: it holds another ending"), "{notes}");
    assert!(notes.contains("missing: KPvK.rtbw, KNvK.rtbw, KBvK.rtbw, KPvK.rtbz"), "{notes}");
    assert!(rank(&tables, &Game::new(position(KRK))).by_distance);

    let without_dtz = rank(&tables, &Game::new(position(KQK)));
    let hangs = position(KQK).parse_uci("b1e4", Variant::Standard).unwrap();
    assert_eq!((without_dtz.wdl, without_dtz.by_distance), (Wdl::Win, false));
    assert!(!without_dtz.moves.contains(&hangs));
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn a_truncated_table_is_named_even_at_a_plausible_size() {
    for name in ["KQvKR.rtbw", "KQvKR.rtbz", "KPvKP.rtbw", "KRvKP.rtbz"] {
        let (folder, bytes) = (tempdir().unwrap(), fs::read(syzygy_folder().join(name)).unwrap());
        for size in [3, 16, 80, bytes.len() / 128 * 64 + 16, bytes.len() - 1] {
            fs::write(folder.path().join(name), &bytes[..size]).unwrap();
            let notes = open(&[folder.path()]).1;
            assert!(notes.contains(&format!("{name}: truncated")), "{size}: {notes}");
        }
    }
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn the_halfmove_clock_decides_at_the_root() {
    let tables = tables();
    let mate_in_two = position("k7/8/2K5/8/8/8/8/7R w - - 0 1");
    let at = |position, clock| rank(&tables, &Game::new(with_clock(position, clock)));
    assert!(at(&mate_in_two, 0).moves.len() > 10);
    assert_eq!((at(&mate_in_two, 97).wdl, at(&mate_in_two, 97).moves.len()), (Wdl::Win, 2));
    assert_eq!(at(&mate_in_two, 98).wdl, Wdl::Draw);
    let mated_in_one = position("k7/2K5/8/8/8/8/8/7R b - - 0 1");
    assert_eq!([98, 99].map(|clock| at(&mated_in_one, clock).wdl), [Wdl::Loss, Wdl::Draw]);
}

#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn a_ranking_can_be_ended_between_any_two_moves() {
    let (tables, game) = (tables(), Game::new(position(KRK)));
    let moves = game.position().legal_moves();
    for allowed in 0..=moves.len() {
        let asked = std::cell::Cell::new(0);
        let must_end = &|| asked.replace(asked.get() + 1) >= allowed;
        let ranking = tables.rank_root(&game, &moves, Interrupts { must_end, ..Interrupts::NONE });
        assert_eq!(ranking.is_some(), allowed == moves.len());
        assert!(asked.get() <= allowed + 2);
    }
}

/// The search may pick any of the ranked moves, so even picking at random must win.
#[test]
#[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
fn any_ranked_move_wins_in_time() {
    let (tables, mut dice) = (tables(), Dice::new(10));
    for material in ["KBNk", "KQkr", "KRk", "KPkp", "KRkp"].repeat(12) {
        let clock = dice.below(60) as u16;
        let mut game = Game::new(with_clock(&dice.ending(material), clock));
        let start = *game.position();
        if !start.has_legal_move() || rank(&tables, &game).wdl == Wdl::Draw {
            continue;
        }
        while !game.position().is_checkmate() {
            let ranking = rank(&tables, &game);
            assert!(!game.is_drawn_by_rule() && ranking.wdl != Wdl::Draw, "{}", start.to_fen());
            game.make(dice.pick(&ranking.moves));
        }
    }
}
