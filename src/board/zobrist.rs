//! Zobrist keys: a random number for each fact about a position, combined by exclusive or.

use super::Position;
use crate::types::{Bitboard, Color, Piece, Role, Square, operator};

const CASTLING: usize = Piece::COUNT * 64;
const EN_PASSANT: usize = CASTLING + 64;
const BLACK_TO_MOVE: usize = EN_PASSANT + 8;

/// All the random numbers that keys are made of. They are the same in every build.
pub static ALL: [u64; BLACK_TO_MOVE + 1] =
    bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/zobrist.bin")));

/// A 64-bit hash of a position or of a part of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Key(pub u64);

impl Key {
    /// The key of `piece` on `square`.
    #[inline(always)]
    pub fn piece(piece: Piece, square: Square) -> Self {
        Self(ALL[piece.index() * 64 + square.index()])
    }

    /// The key of the right to castle with each of `rooks`.
    #[inline(always)]
    pub fn castling(rooks: Bitboard) -> Self {
        let mut key = 0;
        for rook in rooks {
            key ^= ALL[CASTLING + rook.index()];
        }
        Self(key)
    }

    /// The key of the right to capture en passant on `square`.
    #[inline(always)]
    pub fn en_passant(square: Square) -> Self {
        Self(ALL[EN_PASSANT + usize::from(square.file())])
    }

    /// The key that changes with the side to move.
    #[inline(always)]
    pub fn turn() -> Self {
        Self(ALL[BLACK_TO_MOVE])
    }
}

operator!(Key ^, BitXor::bitxor, BitXorAssign::bitxor_assign, |key: Key| key.0);

/// The keys that a position keeps up to date as moves are made.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Keys {
    /// The key of the whole position: pieces, side to move, castling rights and en passant square.
    pub position: Key,
    /// The key of the pawns of both sides.
    pub pawns: Key,
    /// For each colour, the key of its pieces other than pawns, including the king.
    pub non_pawns: [Key; 2],
}

impl Keys {
    /// The keys of `position`, computed from scratch.
    #[inline(always)]
    pub(super) fn afresh(position: &Position) -> Self {
        let mut keys = Self::default();
        for color in Color::ALL {
            for role in Role::ALL {
                let (piece, squares) = (role.of(color), position.pieces(color, role).into_iter());
                keys.toggle(piece, squares.fold(Key(0), |key, at| key ^ Key::piece(piece, at)));
            }
        }
        keys.position ^= Key::castling(position.castling_rooks());
        keys.position ^= position.en_passant().map_or(Key(0), Key::en_passant);
        if position.side_to_move() == Color::Black {
            keys.position ^= Key::turn();
        }
        keys
    }

    /// Updates the keys when `piece` is placed on or removed from the squares that `key` stands for.
    #[inline(always)]
    pub(super) fn toggle(&mut self, piece: Piece, key: Key) {
        // This is written as a select, because a branch on the moving piece's role is hard to
        // predict.
        let pawn_part = Key(if piece.role == Role::Pawn { key.0 } else { 0 });
        self.position ^= key;
        self.pawns ^= pawn_part;
        self.non_pawns[piece.color.index()] ^= key ^ pawn_part;
    }
}
