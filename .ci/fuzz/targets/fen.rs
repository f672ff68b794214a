//! A FEN that loads is written back to the same position, and so is each of its successors.
#![no_main]

use ravelin::{Position, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for variant in [Variant::Standard, Variant::Chess960] {
        let Ok(position) = Position::from_fen(&String::from_utf8_lossy(bytes), variant) else {
            continue;
        };
        assert_eq!(Position::from_fen(&position.to_fen(), variant), Ok(position));
        let moves = position.legal_moves();
        assert!(moves.len() <= ravelin::internals::MAX_MOVES);
        for next in moves.into_iter().map(|mv| position.play(mv)) {
            assert_eq!(next.to_setup().into_position(), Ok(next));
        }
    }
});
