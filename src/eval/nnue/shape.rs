//! The dimensions of a network, and the units of its integers.

/// Widths are multiples of this many lanes.
pub const TILE: usize = 128;
/// The widest accumulator.
pub const MAX_WIDTH: usize = 1024;
/// The most king buckets, and the most output buckets.
pub const MAX_BUCKETS: usize = 32;
/// The products of a tile: the lanes of its first half, each with its match in the second.
pub const PRODUCTS: usize = TILE / 2;
/// The neurons of L1, the first layer after the accumulators.
pub const L1_SIZE: usize = 16;
/// The neurons of L2.
pub const L2_SIZE: usize = 32;

/// The integer that stands for 1.0 in an accumulator.
pub const FEATURE_ONE: i32 = 256;
/// Where an accumulator's lanes are clipped, so that a product fits in 16 bits.
pub const MAX_ACTIVATION: i16 = 255;
/// The integer that stands for 1.0 in a product.
pub const PRODUCT_ONE: i32 = 128;
/// The integer that stands for 1.0 in a weight of L1.
pub const L1_ONE: i32 = 64;
/// The largest weight of L1. Four products, each times its weight, then fit in 16 bits.
pub const MAX_L1_WEIGHT: i8 = 64;
/// The integer that stands for 1.0 in every weight and value after the sums of L1.
pub const DENSE_ONE: i32 = 1024;
/// The largest such weight. With [`MAX_L1_OUTPUT`], it keeps the output within 32 bits.
pub const MAX_DENSE_WEIGHT: i16 = 8191;
/// Where an output of L1 is clipped on its way past L2.
pub const MAX_L1_OUTPUT: i32 = 8191;
/// The units of score in one unit of the network's output.
pub const SCORE_SCALE: i32 = 400;

/// The unit in which lanes are processed. Its fixed length lets the vector loops unroll.
pub type Tile = [i16; TILE];

/// A range of the number of men on the board, kings included.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Men {
    /// The first number of the range.
    pub fewest: u8,
    /// The last number of the range.
    pub most: u8,
}

impl Men {
    /// Every number that a game can reach.
    pub const ALL: Self = Self { fewest: 2, most: 32 };

    /// Whether the range has `men`. A composed position with more than 32 counts as having 32.
    #[inline(always)]
    pub fn includes(self, men: usize) -> bool {
        (self.fewest.into()..=self.most.into()).contains(&men.min(Self::ALL.most.into()))
    }
}

/// The dimensions of a subnet.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shape {
    /// The lanes of each side's accumulator.
    pub width: usize,
    /// The bucket for each place of the own king, at `4 * rank + file` on the a to d files.
    pub king_buckets: [u8; 32],
    /// The number of copies of L1, L2 and L3, of which the number of men chooses one.
    pub output_buckets: usize,
    /// Whether threats and pawn pairs are inputs, besides the pieces.
    pub has_relations: bool,
    /// The positions that the subnet evaluates.
    pub men: Men,
}

impl Shape {
    /// The number of king buckets.
    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
    }

    /// The tiles in an accumulator.
    #[inline(always)]
    pub fn tiles(&self) -> usize {
        self.width / TILE
    }

    /// The output bucket of a position with so many men. The buckets share the range evenly.
    #[inline(always)]
    pub fn output_bucket(&self, men: u32) -> usize {
        let (fewest, most) = (usize::from(self.men.fewest), usize::from(self.men.most));
        ((men as usize).saturating_sub(fewest) * self.output_buckets / (most + 1 - fewest))
            .min(self.output_buckets - 1)
    }
}
