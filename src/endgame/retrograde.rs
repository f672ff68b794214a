//! What the retrograde analyses of four men share. One bitboard covers all 64 squares of the
//! defending king at once, so a table needs an entry only for each placement of the other men.

use crate::types::{Bitboard, Square};

/// The squares of the stronger side's king and of the two pieces, whichever side they belong to.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub king: Square,
    pub pieces: [Square; 2],
}

impl Placement {
    pub const COUNT: usize = 16 * 64 * 64;

    /// Every placement with the king in the quadrant a1 to d4, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index).filter(|men| men.occupied().count() == 3)
    }

    /// Mirrors and flips the men and `squares` so that the king is in the quadrant a1 to d4.
    pub fn turned(mut self, mut squares: Bitboard) -> (Self, Bitboard) {
        if self.king.file() >= 4 {
            (self, squares) = (self.map(Square::mirror), squares.mirror());
        }
        if self.king.rank() >= 4 {
            (self, squares) = (self.map(Square::flip), squares.flip());
        }
        (self, squares)
    }

    fn map(self, turn: impl Fn(Square) -> Square) -> Self {
        Self { king: turn(self.king), pieces: self.pieces.map(turn) }
    }

    /// This placement with other squares for the pieces.
    pub fn with(self, pieces: [Square; 2]) -> Self {
        Self { pieces, ..self }
    }

    pub fn index(self) -> usize {
        let king = usize::from(4 * self.king.rank() + self.king.file());
        (king * 64 + self.pieces[0].index()) * 64 + self.pieces[1].index()
    }

    pub fn from_index(index: usize) -> Self {
        let king = (index >> 12) as u8;
        Self {
            king: Square::new(king % 4, king / 4),
            pieces: [Square::from_index(index >> 6), Square::from_index(index)],
        }
    }

    pub fn occupied(self) -> Bitboard {
        self.king.bitboard() | self.pieces[0] | self.pieces[1]
    }

    /// Adds `squares` to the entry in `earlier` of each placement from which a move of the king
    /// leads to this one.
    pub fn take_back_king_moves(self, squares: Bitboard, earlier: &mut [Bitboard]) {
        for king in crate::attacks::king(self.king) & !self.occupied() {
            let (men, squares) = Self { king, ..self }.turned(squares);
            earlier[men.index()] |= squares;
        }
    }
}

/// A number of moves from 1 to 63 for each square of the defending king, or none in a draw. The
/// numbers are bit-sliced: bitboard `n` holds bit `n` of each.
#[derive(Clone, Copy, Default)]
pub(super) struct Distances([Bitboard; 6]);

impl Distances {
    pub fn record(&mut self, squares: Bitboard, moves: u16) {
        for (digit, set) in self.0.iter_mut().enumerate() {
            *set |= if moves >> digit & 1 == 1 { squares } else { Bitboard::EMPTY };
        }
    }

    /// The plies that the win takes with the stronger side to move.
    pub fn plies(&self, square: Square) -> Option<u16> {
        let moves =
            self.0.iter().rfold(0, |moves, set| 2 * moves + u16::from(set.contains(square)));
        (2 * moves).checked_sub(1)
    }
}
