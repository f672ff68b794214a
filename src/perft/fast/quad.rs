//! A position in four words, for storing millions of them.

use super::boards::Boards;
use crate::board::{Position, Setup};
use crate::cpu::lanes::{Lanes, MAX_WIDTH, One};
use crate::types::{Bitboard, Color, Role};

/// A quad-bitboard: a position without its side to move and its move counters, as four bits for
/// each square. Two positions with the same side to move have the same moves if these are equal.
///
/// | Words 0, 1 and 2 | Piece |
/// |---|---|
/// | 100, 110, 101 | pawn, knight, king |
/// | 010, 001, 011 | bishop, rook, queen |
/// | 111 | rook that may castle |
///
/// Word 3 holds White's pieces, and the en passant square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::perft) struct Quad(pub [u64; 4]);

impl Quad {
    /// `position` with White to move. If Black is to move in it, the colours are flipped.
    pub fn of(position: &Position) -> Self {
        Self(Boards::splat(One(0), position, Color::White).to_quad().map(|word| word.0))
    }

    /// The position with White to move, which must be legal.
    pub fn to_position(self) -> Position {
        let boards = Boards::from_quad(self.0.map(One));
        let mut setup = Setup::EMPTY;
        for color in Color::ALL {
            let roles = [
                (Role::Pawn, boards.pawns),
                (Role::Knight, boards.knights),
                (Role::Bishop, boards.diagonal & !boards.straight),
                (Role::Rook, boards.straight & !boards.diagonal),
                (Role::Queen, boards.straight & boards.diagonal),
                (Role::King, boards.king(color)),
            ];
            for (role, squares) in roles {
                for square in Bitboard((squares & boards.side(color)).0) {
                    setup.put(role.of(color), square);
                }
            }
        }
        setup.castling_rooks = Bitboard(boards.rights.0) & Bitboard::BACK_RANKS;
        setup.en_passant = (Bitboard(boards.rights.0) & !Bitboard::BACK_RANKS).first();
        setup.into_position().expect("legal moves lead to legal positions")
    }

    /// The position with the board turned over and the colours swapped.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        let [a, b, c, white] = self.0;
        Self([a, b, c, white ^ (a | b | c)].map(u64::swap_bytes))
    }

    /// The position with only Black's pieces on the board.
    #[inline(always)]
    pub fn black_pieces(self) -> Self {
        let [a, b, c, white] = self.0;
        Self([a & !white, b & !white, c & !white, 0])
    }

    /// A quick hash that is the same on every machine. Checkpoints depend on it.
    #[inline(always)]
    pub fn scattered(self) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product >> 64) as u64 ^ product as u64
        };
        // The constants are the first hexadecimal digits of pi.
        let [a, b, c, d] = self.0;
        fold(
            fold(a ^ 0x243f_6a88_85a3_08d3, b ^ 0x1319_8a2e_0370_7344),
            fold(c ^ 0xa409_3822_299f_31d0, d ^ 0x082e_fa98_ec4e_6c89),
        )
    }
}

impl<L: Lanes> Boards<L> {
    /// One of `quads` in each lane. Lanes that are left over are empty.
    #[inline(always)]
    pub(super) fn load(lanes: L, quads: &[Quad]) -> Self {
        let mut columns = [[0; MAX_WIDTH]; 4];
        for (lane, quad) in quads.iter().take(L::WIDTH).enumerate() {
            unrolled!(word in [0, 1, 2, 3] {
                columns[word][lane] = quad.0[word];
            });
        }
        let [a, b, c, white] = &columns;
        Self::from_quad([lanes.load(a), lanes.load(b), lanes.load(c), lanes.load(white)])
    }

    /// The four words of a [`Quad`], in each lane.
    #[inline(always)]
    pub(super) fn to_quad(self) -> [L; 4] {
        let castling = self.rights.masked(Bitboard::BACK_RANKS.0);
        let kings = self.king(Color::White) | self.king(Color::Black);
        [
            self.pawns | self.knights | kings | castling,
            self.diagonal | self.knights | castling,
            self.straight | kings,
            self.side(Color::White) | (self.rights ^ castling),
        ]
    }

    #[inline(always)]
    fn from_quad([a, b, c, white]: [L; 4]) -> Self {
        let occupied = a | b | c;
        Self {
            sides: [occupied & white, occupied & !white],
            pawns: a & !(b | c),
            knights: a & b & !c,
            diagonal: b & !a,
            straight: c & (b | !a),
            rights: (a & b & c) | (white & !occupied),
        }
    }
}
