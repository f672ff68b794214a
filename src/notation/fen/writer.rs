//! Writing a FEN, without allocating.

use crate::board::{Position, Variant};
use crate::types::{Color, Role, Square};
use std::hint::select_unpredictable;

/// Room for the longest FEN, which has 93 bytes. A power of two makes the bounds check a mask.
const CAPACITY: usize = 128;

/// The text of a FEN, on the stack.
pub struct FenText {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl FenText {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut text = Self { bytes: [0; CAPACITY], len: 0 };
        text.push_board(position);
        text.push(if position.side_to_move() == Color::White { b'w' } else { b'b' });
        text.push(b' ');
        text.push_castling(position);
        text.push(b' ');
        match position.en_passant() {
            Some(square) => square.name().bytes().for_each(|byte| text.push(byte)),
            None => text.push(b'-'),
        }
        text.push_counter(position.halfmove_clock());
        text.push_counter(position.fullmove_number());
        text
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).expect("a FEN is ASCII")
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.len % CAPACITY] = byte;
        self.len += 1;
    }

    /// Writes the ranks, and a space after them. No branch depends on what a square holds, since
    /// that cannot be predicted: an empty square that follows another overwrites its digit.
    #[inline(always)]
    fn push_board(&mut self, position: &Position) {
        let white = position.side(Color::White);
        for rank in (0..8).rev() {
            let mut gap = 0;
            for square in (0..8).map(|file| Square::new(file, rank)) {
                let role = position.role_on(square);
                gap = select_unpredictable(role.is_none(), gap + 1, 0);
                let small = role.unwrap_or(Role::Pawn).letter() as u8;
                let letter = small - (b'a' - b'A') * u8::from(white.contains(square));
                self.len -= usize::from(gap > 1);
                self.push(select_unpredictable(role.is_none(), b'0' + gap, letter));
            }
            self.push(if rank > 0 { b'/' } else { b' ' });
        }
    }

    #[inline(always)]
    fn push_castling(&mut self, position: &Position) {
        if position.castling_rooks().is_empty() {
            return self.push(b'-');
        }
        let variant = position.variant();
        for color in Color::ALL {
            for rook in (position.castling_rooks() & position.side(color)).into_iter().rev() {
                let letter = match variant {
                    Variant::Standard if rook.file() == 7 => b'k',
                    Variant::Standard => b'q',
                    Variant::Chess960 => b'a' + rook.file(),
                };
                self.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
    }

    /// Writes a space and `counter`.
    #[inline(always)]
    fn push_counter(&mut self, counter: u16) {
        self.push(b' ');
        for unit in [10_000, 1_000, 100, 10, 1] {
            self.push(b'0' + (counter / unit % 10) as u8);
            // A leading zero is overwritten.
            self.len -= usize::from(counter < unit && unit > 1);
        }
    }
}
