//! The dimensions of a network, and which of its weights a position selects.

use crate::types::{Color, Piece, Square};

/// The inputs of one king bucket: own and other pieces, six roles, 64 squares.
pub const FEATURES: usize = 768;
/// Widths are multiples of this many lanes.
pub const TILE: usize = 128;
/// The widest accumulator.
pub const MAX_WIDTH: usize = 1024;
/// The most king buckets, and the most output buckets.
pub const MAX_BUCKETS: usize = 32;
/// The products of a tile: the lanes of its first half, each with its match in the second.
pub const PRODUCTS: usize = TILE / 2;
/// The neurons of the mixer.
pub const MIXED: usize = 16;
/// The neurons of the hidden layer.
pub const HIDDEN: usize = 32;

/// The integer that stands for 1.0 in an accumulator.
pub const FEATURE_ONE: i32 = 256;
/// Where an accumulator's lanes are clipped, so that a product fits in 16 bits.
pub const MAX_ACTIVATION: i16 = 255;
/// The integer that stands for 1.0 in a product.
pub const PRODUCT_ONE: i32 = 128;
/// The integer that stands for 1.0 in a weight of the mixer.
pub const MIXER_ONE: i32 = 64;
/// The largest weight of the mixer. Four products, each times its weight, then fit in 16 bits.
pub const MAX_MIXER_WEIGHT: i8 = 64;
/// The integer that stands for 1.0 in the weights and values of a head.
pub const HEAD_ONE: i32 = 1024;
/// The largest weight of a head. With [`MAX_MIXED`], it keeps the output within 32 bits.
pub const MAX_HEAD_WEIGHT: i16 = 8191;
/// Where a mixed value is clipped on its way to the output.
pub const MAX_MIXED: i32 = 8191;
/// The units of score in one unit of the network's output.
pub const SCORE_SCALE: i32 = 400;

/// The unit in which lanes are processed. Its fixed length lets the vector loops unroll.
pub type Tile = [i16; TILE];

/// The dimensions of a network.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shape {
    /// The lanes of each side's accumulator.
    pub width: usize,
    /// The bucket for each place of the own king, at `4 * rank + file` on the a to d files.
    pub king_buckets: [u8; 32],
    /// The number of mixers and heads, chosen by the number of pieces.
    pub output_buckets: usize,
}

impl Shape {
    /// The number of king buckets.
    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }

    /// The mixer and head for a position with `pieces` pieces, kings included.
    #[inline(always)]
    pub fn output_bucket(&self, pieces: u32) -> usize {
        ((pieces as usize).saturating_sub(2) * self.output_buckets / 31)
            .min(self.output_buckets - 1)
    }

    /// How `color` sees the board when its king is on `king`.
    #[inline(always)]
    pub fn view(&self, color: Color, king: Square) -> View {
        let ranks = if color == Color::Black { 56 } else { 0 };
        let flip = ranks | if king.file() >= 4 { 7 } else { 0 };
        let king = Square::from_index(king.index() ^ usize::from(flip));
        let bucket = self.king_buckets[usize::from(4 * king.rank() + king.file() % 4)];
        View { bucket, flip }
    }
}

/// One side's view: from its own first rank, with its king on the left, through its king bucket.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct View {
    bucket: u8,
    flip: u8,
}

impl View {
    /// The number of different views for each king bucket: two colours, mirrored or not.
    pub const PER_BUCKET: usize = 4;

    /// A number that is different for each view.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.bucket) * Self::PER_BUCKET + usize::from(self.flip >> 2 & 3)
    }

    /// The input that `piece` on `square` switches on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        let is_theirs = piece.color.index() ^ usize::from(self.flip >> 5);
        usize::from(self.bucket) * FEATURES
            + is_theirs * (FEATURES / 2)
            + piece.role.index() * 64
            + (square.index() ^ usize::from(self.flip))
    }
}
