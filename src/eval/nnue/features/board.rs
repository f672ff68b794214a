//! The network's own record of where the pieces stand.

use super::numbering::{Code, View, code};
use crate::board::{Observer, Position};
use crate::eval::nnue::Shape;
use crate::types::{Bitboard, Color, Piece, Role, Square};

/// The pieces, stored in the form that is quickest for finding inputs. As an [`Observer`] it is
/// told of every move, and so stays equal to a position.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Board {
    pub(super) by_code: [u64; Piece::COUNT],
    pub(super) occupied: Bitboard,
    /// The piece code on each square. The entries of empty squares are stale.
    codes: [u8; 64],
}

impl Observer for Board {
    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.remove(piece, square);
        self.codes[square.index()] = code(piece.role, piece.color) as u8;
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.by_code[code(piece.role, piece.color)] ^= square.bitboard().0;
        self.occupied ^= square;
    }
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        let mut board = Self { occupied: position.occupied(), ..Self::EMPTY };
        for color in Color::ALL {
            for role in Role::ALL {
                board.by_code[code(role, color)] = position.pieces(color, role).0;
            }
        }
        for (index, is_black) in position.side(Color::Black).to_bytes().iter().enumerate() {
            let role = position.role_on(Square::from_index(index)).unwrap_or(Role::Pawn);
            board.codes[index] = code(role, Color::White) as u8 + is_black;
        }
        board
    }
}

impl Board {
    /// No pieces.
    pub const EMPTY: Self = Self { by_code: [0; _], occupied: Bitboard::EMPTY, codes: [0; _] };

    /// The board with the pieces that `piece_on` gives for the occupied squares, lowest first.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn new(occupied: Bitboard, mut piece_on: impl FnMut(Square) -> Piece) -> Self {
        let (mut by_code, mut codes) = ([0; _], [0; _]);
        for square in occupied {
            let Piece { role, color } = piece_on(square);
            by_code[code(role, color)] |= square.bitboard().0;
            codes[square.index()] = code(role, color) as u8;
        }
        Self { by_code, occupied, codes }
    }

    /// The number of men.
    #[inline(always)]
    pub fn men(&self) -> u32 {
        self.occupied.count()
    }

    /// The squares that do not hold the same on this board and on `other`.
    #[inline(always)]
    pub fn changed_squares(&self, other: &Self) -> Bitboard {
        let mut changed = 0;
        for code in 0..Piece::COUNT {
            changed |= self.by_code[code] ^ other.by_code[code];
        }
        Bitboard(changed)
    }

    /// White's and Black's view.
    #[inline(always)]
    pub fn views(&self, shape: &Shape) -> [View; 2] {
        let king = |color| Bitboard(self.by_code[code(Role::King, color)]).single();
        [
            View::new(shape, Color::White, king(Color::White)),
            View::new(shape, Color::Black, king(Color::Black)),
        ]
    }

    #[inline(always)]
    pub(super) fn role(&self, role: Role) -> [u64; 2] {
        [self.by_code[code(role, Color::White)], self.by_code[code(role, Color::Black)]]
    }

    #[inline(always)]
    pub(super) fn pawns(&self) -> Bitboard {
        let [white, black] = self.role(Role::Pawn);
        Bitboard(white | black)
    }

    #[inline(always)]
    pub(super) fn code_on(&self, square: Square) -> Code {
        self.codes[square.index()].into()
    }
}
