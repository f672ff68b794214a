//! Zobrist keys.

use crate::samples::{SAMPLES, Sample};
use ravelin::internals::{Key, Keys, MoveKind, ZOBRIST_KEYS};
use ravelin::{Color, Position, Role, Square};

fn fresh_keys(position: &Position) -> Keys {
    let mut keys = Keys::default();
    for square in Square::all() {
        let Some(piece) = position.piece_on(square) else { continue };
        keys.position ^= Key::piece(piece, square);
        match piece.role {
            Role::Pawn => keys.pawns ^= Key::piece(piece, square),
            _ => keys.non_pawns[piece.color.index()] ^= Key::piece(piece, square),
        }
    }
    keys.position ^= Key::castling(position.castling_rooks());
    keys.position ^= position.en_passant().map(Key::en_passant).unwrap_or_default();
    if position.side_to_move() == Color::Black {
        keys.position ^= Key::turn();
    }
    keys
}

#[test]
fn incremental_keys_equal_fresh_ones_after_every_move_and_a_pass() {
    for Sample { position, .. } in SAMPLES.iter() {
        let mut successors: Vec<_> =
            position.legal_moves().into_iter().map(|mv| position.play(mv)).collect();
        if !position.in_check() {
            let mut passed = *position;
            passed.make_null();
            successors.push(passed);
        }
        for next in successors {
            assert_eq!(*next.keys(), fresh_keys(&next), "{}", next.to_fen());
            assert_eq!(next.to_setup().into_position(), Ok(next), "{}", position.to_fen());
        }
    }
}

#[test]
fn the_likely_key_is_right_for_plain_moves() {
    let has_no_rights =
        |it: &&Position| it.castling_rooks().is_empty() && it.en_passant().is_none();
    for position in SAMPLES.iter().map(|sample| &sample.position).filter(has_no_rights) {
        for mv in position.legal_moves() {
            if [MoveKind::QUIET, MoveKind::CAPTURE].contains(&mv.kind()) {
                assert_eq!(position.likely_key_after(mv), position.play(mv).key());
            }
        }
    }
}

/// Up to four keys cancel exactly if two different sets of up to two have the same sum.
#[test]
fn no_set_of_up_to_four_keys_cancels() {
    let mut sums = vec![0];
    for (index, &key) in ZOBRIST_KEYS.iter().enumerate() {
        sums.push(key);
        sums.extend(ZOBRIST_KEYS[..index].iter().map(|other| key ^ other));
    }
    sums.sort_unstable();
    assert!(sums.windows(2).all(|pair| pair[0] != pair[1]));
}
