use super::*;
use crate::board::Variant;
use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
use std::fs;
use tempfile::NamedTempFile;

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn entry(key: u64, uci: &str, weight: u16) -> Vec<u8> {
    let square = |at: usize| Square::from_name(&uci[at..at + 2]).unwrap().index();
    let promotion = uci.chars().nth(4).map_or(0, |letter| " nbrq".find(letter).unwrap());
    let code = (promotion << 12 | square(0) << 6 | square(2)) as u16;
    [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

/// A book with these moves for `position`, between the entries of other positions.
fn book_of(position: &Position, moves: &[(&str, u16)]) -> (Book, NamedTempFile) {
    let key = keys(position)[0];
    let mut bytes = entry(key - 1, "a2a3", 9);
    bytes.extend(moves.iter().flat_map(|&(uci, weight)| entry(key, uci, weight)));
    bytes.extend(entry(key + 1, "a2a3", 9));
    let file = file_of(&bytes);
    (Book::open(file.path()).unwrap(), file)
}

fn listed(book: &Book, position: &Position) -> Vec<String> {
    let show = |(mv, weight): (Move, u16)| format!("{} {weight}", mv.to_uci(Variant::Standard));
    book.moves(position).into_iter().map(show).collect()
}

#[test]
fn moves_are_chosen_by_weight_and_never_illegal_or_weightless() {
    let start = Position::start();
    let (book, _file) = book_of(&start, &[("e2e4", 3), ("e2e5", 50), ("g2g4", 0), ("d2d4", 1)]);
    assert_eq!(listed(&book, &start), ["e2e4 3", "d2d4 1"]);

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let king_pawn = start.parse_uci("e2e4", Variant::Standard).unwrap();
    let count = (0..2000).filter(|_| book.choose(&start, &mut rng).unwrap() == king_pawn).count();
    assert!((1420..1580).contains(&count), "{count}");
    assert_eq!(book.choose(&start.play(king_pawn), &mut rng), None);
}

#[test]
fn castling_in_both_spellings_and_promotions_are_read() {
    let position = Position::from_fen("4k3/1P6/8/8/8/8/8/R3K2R w KQ", Variant::Standard).unwrap();
    let (book, _file) = book_of(&position, &[("e1h1", 1), ("e1c1", 2), ("b7b8n", 3), ("b7b8", 4)]);
    assert_eq!(listed(&book, &position), ["e1g1 1", "e1c1 2", "b7b8n 3"]);
}

#[test]
fn damaged_files_are_named_with_the_cause() {
    let unsorted = [entry(2, "e2e4", 1), entry(1, "e2e4", 1)].concat();
    for (bytes, cause) in [
        (&unsorted[..], "entry 2 is out of order"),
        (&unsorted[..20], "20 bytes are not whole entries"),
        (&[], "holds no moves"),
        (&[0; 32], "holds no moves"),
    ] {
        let file = file_of(bytes);
        let message = Book::open(file.path()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(message.contains(file.path().to_str().unwrap()), "{message}");
    }
    assert!(
        Book::open(&std::env::temp_dir()).unwrap_err().to_string().contains("not a plain file")
    );
}

#[test]
fn a_book_cut_short_while_open_has_no_moves() {
    let (book, file) = book_of(&Position::start(), &[("e2e4", 1)]);
    file.as_file().set_len(20).unwrap();
    assert!(book.moves(&Position::start()).is_empty());
}

#[test]
#[ignore = "needs the folder that RAVELIN_TEST_DATA names"]
fn a_published_book_is_read_as_python_chess_reads_it() {
    let data = PathBuf::from(std::env::var_os("RAVELIN_TEST_DATA").unwrap());
    let book = Book::open(&data.join("books/performance.bin")).unwrap();
    assert_eq!(book.entries, 92_954);
    assert_eq!(listed(&book, &Position::start()), ["e2e4 1", "d2d4 1", "c2c4 1"]);
}
