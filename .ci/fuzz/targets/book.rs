//! A book that opens gives only legal moves.
#![no_main]

mod scratch;

use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};
use ravelin::internals::{Book, keys};
use ravelin::{Position, Variant};

/// Castling, promotions and en passant are all possible here.
const BUSY: &str = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = Position::from_fen(BUSY, Variant::Standard).unwrap();
    // No fuzzer guesses a key, so entries that start with this byte get the position's.
    let mut bytes = bytes.to_vec();
    for entry in bytes.chunks_exact_mut(16).filter(|entry| entry[0] == b'k') {
        entry[..8].copy_from_slice(&keys(&position)[0].to_be_bytes());
    }
    scratch::with_file(&bytes, |path| {
        let Ok(book) = Book::open(path) else { return };
        let chosen = book.choose(&position, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        assert_eq!(chosen.is_none(), book.moves(&position).is_empty());
        assert!(chosen.is_none_or(|mv| position.legal_moves().contains(&mv)));
    });
});
