//! The vocabulary of chess: squares and sets of them, pieces, moves, scores and depths.

mod bitboard;
mod bound;
mod depth;
mod moves;
mod operators;
mod piece;
mod score;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use bound::Bound;
pub use depth::{Depth, Ply};
pub use moves::{Move, MoveKind};
pub(crate) use operators::operator;
pub use piece::{Color, Piece, Role};
pub use score::Score;
pub use square::{Square, SquareError};
