//! Writing a FEN, without allocating.

use crate::board::{Position, Variant};
use crate::types::{Color, Role, Square};

/// Room for the longest FEN, which has 93 bytes. A power of two makes the bounds check a mask.
const CAPACITY: usize = 128;

/// The letters by [`Piece::index`](crate::Piece::index), and then the digits. The padding spares a
/// bounds check.
const SYMBOLS: &[u8; 32] = b"PNBRQKpnbrqk12345678            ";
const FIRST_DIGIT: usize = 12;

/// How a rank is written.
#[derive(Clone, Copy)]
struct RankLayout {
    /// For each character, the file of its piece, or 7 plus its number of empty squares.
    sources: [u8; 8],
    len: u8,
}

/// The layout for each set of occupied files.
static LAYOUTS: [RankLayout; 256] = {
    let mut layouts = [RankLayout { sources: [0; 8], len: 0 }; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (occupied, file) = (index / 8, index % 8);
        let RankLayout { sources, len } = &mut layouts[occupied];
        let is_empty = occupied >> file & 1 == 0;
        if is_empty && file > 0 && occupied >> (file - 1) & 1 == 0 {
            sources[*len as usize - 1] += 1;
        } else {
            sources[*len as usize] = if is_empty { 8 } else { file as u8 };
            *len += 1;
        }
        index += 1;
    }
    layouts
};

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
    /// that could not be predicted.
    #[inline(always)]
    fn push_board(&mut self, position: &Position) {
        let mut symbols = position.side(Color::Black).to_bytes();
        for (index, symbol) in symbols.iter_mut().enumerate() {
            let role = position.role_on(Square::from_index(index)).unwrap_or(Role::Pawn);
            *symbol = *symbol * 6 + role as u8;
        }
        let occupied = position.occupied().0.to_le_bytes();
        let mut sources: [u8; 16] = std::array::from_fn(|at| (FIRST_DIGIT + at % 8) as u8);
        for (rank, symbols) in symbols.as_chunks::<8>().0.iter().enumerate().rev() {
            sources[..8].copy_from_slice(symbols);
            let layout = &LAYOUTS[usize::from(occupied[rank])];
            // All eight bytes are written, and what follows overwrites those that are too many.
            for (byte, source) in self.bytes[self.len..][..8].iter_mut().zip(layout.sources) {
                *byte = SYMBOLS[usize::from(sources[usize::from(source) % 16]) % 32];
            }
            self.len += usize::from(layout.len);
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
