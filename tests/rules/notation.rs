//! FEN, UCI moves and SAN.

use crate::samples::{SAMPLES, Sample, seeded};
use proptest::prelude::*;
use ravelin::{Position, Variant};

const VARIANTS: [Variant; 2] = [Variant::Standard, Variant::Chess960];

#[test]
fn fen_round_trips() {
    for Sample { position, .. } in SAMPLES.iter() {
        for variant in VARIANTS {
            assert_eq!(Position::from_fen(&position.to_fen(), variant), Ok(*position));
        }
    }
}

#[test]
fn moves_round_trip_through_uci_and_san() {
    for Sample { position, .. } in SAMPLES.iter().step_by(3) {
        for mv in position.legal_moves() {
            let (fen, san) = (position.to_fen(), position.to_san(mv));
            assert_eq!(position.parse_san(&san), Ok(mv), "{fen} {san}");
            for variant in VARIANTS {
                assert_eq!(position.parse_uci(&mv.to_uci(variant), variant), Ok(mv), "{fen}");
                assert_eq!(position.parse_san(&mv.to_uci(variant)), Ok(mv), "{fen}");
            }
        }
    }
}

#[test]
fn rights_that_cannot_be_used_are_dropped_and_missing_fields_filled() {
    let (standard, chess960) = (Variant::Standard, Variant::Chess960);
    for (board, given, variant, kept) in [
        ("4k3/8/8/8/8/8/8/4K3", "b", standard, "b - - 0 1"),
        ("r3k3/8/8/8/8/8/8/4K2R", "w KQkq e6 3 0", standard, "w Kq - 3 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R", "w HAha", standard, "w KQkq - 0 1"),
        ("4k3/8/8/8/8/8/8/RR1K2R1", "w KQ", standard, "w - - 0 1"),
        ("4k3/8/8/8/8/8/8/RR1K2R1", "w KQ", chess960, "w GA - 0 1"),
        ("4k3/8/8/8/8/8/8/RR1K2R1", "w KB", chess960, "w GB - 0 1"),
        ("4k3/8/8/K2pP3/8/8/8/8", "w - d6", standard, "w - d6 0 1"),
        ("4k3/8/8/K2pP2r/8/8/8/8", "w - d6", standard, "w - - 0 1"),
    ] {
        let position = Position::from_fen(&format!("{board} {given}"), variant).unwrap();
        assert_eq!(position.to_fen(), format!("{board} {kept}"));
    }
}

#[test]
fn fen_errors_name_the_cause() {
    for (fen, message) in [
        (" ", "the FEN is empty"),
        ("k7/8/K7 w", "the board has 3 ranks, not 8"),
        ("k7/8/8/8/8/7/8/K7 w", "rank 3 does not have 8 squares"),
        ("k8/8/8/8/8/8/8/K7 w", "rank 8 does not have 8 squares"),
        ("k7/8/8/8/8/8/8/KX6 w", "`X` is neither a piece nor a number of empty squares"),
        ("k7/8/8/8/8/8/8/K7", "the side to move is missing: w or b must follow the board"),
        ("k7/8/8/8/8/8/8/K7 x", "the side to move is `x`, not w or b"),
        ("k7/8/8/8/8/8/8/K7 w Z", "`Z` is not a castling right"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "`e9` is not an en passant square"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "`-1` is not a move counter from 0 to 65535"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", "`x` follows the last field of the FEN"),
        ("8/8/8/8/8/8/8/K7 w", "Black has no king"),
        ("k7/8/8/8/8/8/8/K6K w", "White has more than one king"),
        ("k6P/8/8/8/8/8/8/K7 w", "a pawn stands on h8, on the first or last rank"),
        ("k6R/8/8/8/8/8/8/K7 w", "Black is in check but is not to move"),
    ] {
        assert_eq!(Position::from_fen(fen, Variant::Standard).unwrap_err().to_string(), message);
    }
}

/// A real FEN with a few bytes changed, which gets further into the parser than noise does.
fn damaged_fens() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"pnbrqkPNBRQKahAH0189/ -w"[..])];
    let changes = prop::collection::vec((any::<prop::sample::Index>(), byte), 1..4);
    (0..SAMPLES.len(), changes).prop_map(|(sample, changes)| {
        let mut bytes = SAMPLES[sample].position.to_fen().into_bytes();
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn any_bytes_give_an_error_or_a_playable_position(
        bytes in prop_oneof![1 => any::<Vec<u8>>(), 9 => damaged_fens()],
        variant in prop::sample::select(&VARIANTS[..]),
    ) {
        if let Ok(position) = Position::from_fen(&String::from_utf8_lossy(&bytes), variant) {
            for next in position.legal_moves().into_iter().map(|mv| position.play(mv)) {
                prop_assert_eq!(Position::from_fen(&next.to_fen(), variant), Ok(next));
            }
        }
    }
}
