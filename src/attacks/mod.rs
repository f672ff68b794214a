//! The squares that a piece attacks. Nothing here knows a position.

mod backend;
mod computed;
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
