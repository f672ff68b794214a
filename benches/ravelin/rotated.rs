//! Rotated bitboards. The occupancy is kept in four differently ordered copies, so that each rank,
//! file and diagonal lies within one byte of some copy. That byte indexes a table of attacks.

use ravelin::Square;
use ravelin::internals::{Bitboard, walk_rays};

/// A step along a rank, a file, and each diagonal.
const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The byte and the bit that hold `square` in the copy for `axis`. Two short diagonals whose
/// lengths add up to eight share a byte.
fn place(axis: usize, square: Square) -> (u8, u8) {
    let (file, rank) = (square.file(), square.rank());
    [(rank, file), (file, rank), ((8 + rank - file) % 8, file), ((rank + file) % 8, file)][axis]
}

/// The four copies of the occupancy.
#[derive(Clone, Copy, Default)]
pub struct Boards([u64; 4]);

pub struct Tables {
    /// For each square and axis, the square's bit in the copy for that axis.
    bits: [[u64; 4]; 64],
    /// For each square and axis, the right shift that extracts the six inner bits of the line.
    shifts: [[u8; 4]; 64],
    /// The attacks, indexed by square, axis and those six bits (128 KB).
    attacks: Box<[[[u64; 64]; 4]; 64]>,
}

impl Tables {
    pub fn new() -> Self {
        let mut tables =
            Self { bits: [[0; 4]; 64], shifts: [[0; 4]; 64], attacks: bytemuck::zeroed_box() };
        for square in Square::all() {
            for (axis, (files, ranks)) in AXES.into_iter().enumerate() {
                let (at, (byte, bit)) = (square.index(), place(axis, square));
                tables.bits[at][axis] = 1 << (8 * byte + bit);
                tables.shifts[at][axis] = 8 * byte + 1;
                let (out, back) = ((files, ranks), (-files, -ranks));
                for (inner, attacks) in tables.attacks[at][axis].iter_mut().enumerate() {
                    let is_occupied = |other: &Square| {
                        let (other_byte, other_bit) = place(axis, *other);
                        other_byte == byte && inner << 1 >> other_bit & 1 != 0
                    };
                    let occupied: Bitboard = Square::all().filter(is_occupied).collect();
                    *attacks = walk_rays(at, [out, back, out, back], occupied.0);
                }
            }
        }
        tables
    }

    /// Fills or empties `squares` in all four copies.
    #[inline(always)]
    pub fn toggle(&self, boards: &mut Boards, squares: Bitboard) {
        for square in squares {
            for (board, bit) in boards.0.iter_mut().zip(self.bits[square.index()]) {
                *board ^= bit;
            }
        }
    }

    #[inline(always)]
    fn along(&self, axis: usize, boards: &Boards, square: Square) -> u64 {
        let inner = boards.0[axis] >> self.shifts[square.index()][axis] & 63;
        self.attacks[square.index()][axis][inner as usize]
    }

    #[inline(always)]
    pub fn rook(&self, boards: &Boards, square: Square) -> Bitboard {
        Bitboard(self.along(0, boards, square) | self.along(1, boards, square))
    }

    #[inline(always)]
    pub fn bishop(&self, boards: &Boards, square: Square) -> Bitboard {
        Bitboard(self.along(2, boards, square) | self.along(3, boards, square))
    }
}
