//! The squares that pieces attack. This module works on bitboards alone, and does not use
//! `Position`.

mod backend;
mod computed;
mod crossfire;
pub mod fills;
pub mod indexing;
mod leapers;
mod lines;
pub mod setwise;
mod tables;

pub use backend::Backend;
#[cfg(target_arch = "x86_64")]
pub use computed::HyperbolaSimd;
pub use computed::{Hyperbola, KoggeStone};
pub use crossfire::Crossfire;
pub use leapers::{king, knight, pawn, pawns};
pub use lines::{between, bishop_reach, line, rook_reach};
pub use tables::Magic;
#[cfg(target_arch = "x86_64")]
pub use tables::{Pdep, Pext};

use crate::types::{Bitboard, Piece, Role, Square};

/// A way to find the attacks of sliding pieces, up to and including the first piece on each ray.
pub trait Sliders: Copy + Send + Sync + 'static {
    /// The attacks of a bishop on `square`.
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attacks of a rook on `square`.
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attacks of a queen on `square`.
    #[inline(always)]
    fn queen(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.bishop(square, occupied) | self.rook(square, occupied)
    }

    /// The attacks of any `piece` on `square`.
    #[inline(always)]
    fn piece(self, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
        match piece.role {
            Role::Pawn => pawn(piece.color, square),
            Role::Knight => knight(square),
            Role::Bishop => self.bishop(square, occupied),
            Role::Rook => self.rook(square, occupied),
            Role::Queen => self.queen(square, occupied),
            Role::King => king(square),
        }
    }
}

impl Piece {
    /// The squares that this piece attacks from `square`. A slider's rays end at the first of the
    /// `occupied` squares, which they include.
    ///
    /// ```
    /// # use ravelin::{Bitboard, Color, Role};
    /// let rook = Role::Rook.of(Color::White);
    /// assert_eq!(rook.attacks("a1".parse()?, Bitboard::rank(1)).count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        Magic.piece(self, square, occupied)
    }
}

impl Bitboard {
    /// The squares strictly between `a` and `b`. There are none unless the two share a rank, a file
    /// or a diagonal.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::between("a1".parse()?, "d4".parse()?).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn between(a: Square, b: Square) -> Self {
        between(a, b)
    }

    /// The whole rank, file or diagonal through two different squares. It is empty if they share
    /// none.
    ///
    /// ```
    /// # use ravelin::Bitboard;
    /// assert_eq!(Bitboard::line("e2".parse()?, "e4".parse()?), Bitboard::file(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn line(a: Square, b: Square) -> Self {
        line(a, b)
    }
}

#[cfg(test)]
mod tests {
    use super::indexing::{DIAGONAL, SLOTS, walk_rays};
    use super::*;
    use crate::types::Color;

    /// Checks every square with every relevant occupancy, once with the irrelevant squares empty
    /// and once with them occupied.
    fn agrees_with_walking(sliders: impl Sliders) {
        for slot in &SLOTS {
            let square = Square::from_index(slot.square);
            for relevant in Bitboard(slot.mask).subsets() {
                let expected = Bitboard(walk_rays(slot.square, slot.directions, relevant.0));
                for occupied in [relevant, relevant | Bitboard(!slot.mask)] {
                    let found = match slot.directions {
                        DIAGONAL => sliders.bishop(square, occupied),
                        _ => sliders.rook(square, occupied),
                    };
                    assert_eq!(found, expected, "{square} among {occupied:?}");
                }
            }
        }
    }

    #[test]
    fn all_sliders_agree_with_walking_the_rays() {
        agrees_with_walking(Magic);
        agrees_with_walking(Hyperbola);
        agrees_with_walking(KoggeStone);
        #[cfg(target_arch = "x86_64")]
        {
            if let Ok(ssse3) = crate::cpu::Popcnt::detect() {
                agrees_with_walking(HyperbolaSimd(ssse3));
            }
            if let Ok(avx2) = crate::cpu::Avx2::detect() {
                agrees_with_walking(Pext(avx2.into()));
                agrees_with_walking(Pdep(avx2.into()));
            }
        }
    }

    #[test]
    fn a_set_attacks_the_union_of_what_its_pieces_attack() {
        use crate::cpu::lanes::One;
        use rand_xoshiro::rand_core::{Rng, SeedableRng};

        let mut random = rand_xoshiro::Xoshiro256StarStar::seed_from_u64(1);
        for _ in 0..2000 {
            let occupied = random.next_u64() & random.next_u64();
            let set = One(occupied & random.next_u64() & random.next_u64());
            let cases = [
                (Role::Rook.of(Color::White), setwise::rooks(set, One(!occupied))),
                (Role::Bishop.of(Color::White), setwise::bishops(set, One(!occupied))),
                (Role::Knight.of(Color::White), setwise::knights(set)),
                (Role::King.of(Color::White), setwise::kings(set)),
                (Role::Pawn.of(Color::White), setwise::pawns(Color::White, set)),
                (Role::Pawn.of(Color::Black), setwise::pawns(Color::Black, set)),
            ];
            for (piece, found) in cases {
                let add = |union, square| union | Magic.piece(piece, square, Bitboard(occupied)).0;
                assert_eq!(found.0, Bitboard(set.0).into_iter().fold(0, add), "{piece:?}");
            }
        }
    }
}
