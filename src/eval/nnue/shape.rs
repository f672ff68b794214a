//! The dimensions of a subnet, and the fixed-point scales of its integers.

/// The lanes in a tile. A lane is one neuron of an accumulator, and an accumulator is a whole
/// number of tiles.
pub const TILE: usize = 128;
/// The widest accumulator.
pub const MAX_WIDTH: usize = 1024;
/// The most king buckets, and the most output buckets.
pub const MAX_BUCKETS: usize = 32;
/// The number of products in a tile. Each lane of its first half is multiplied by the same lane of
/// its second half.
pub const PRODUCTS: usize = TILE / 2;
/// The neurons of L1, the first layer after the accumulators.
pub const L1_SIZE: usize = 16;
/// The neurons of L2.
pub const L2_SIZE: usize = 32;

/// The integer that stands for 1.0 in an accumulator.
pub const FEATURE_ONE: i32 = 256;
/// The upper limit to which an accumulator's lanes are clipped, so that a product fits in 16 bits.
pub const MAX_ACTIVATION: i16 = 255;
/// The integer that stands for 1.0 in a product.
pub const PRODUCT_ONE: i32 = 128;
/// The integer that stands for 1.0 in a weight of L1.
pub const L1_ONE: i32 = 64;
/// The largest weight of L1. Four products, each times its weight, then fit in 16 bits.
pub const MAX_L1_WEIGHT: i8 = 64;
/// The integer that stands for 1.0 in every weight and value after the sums of L1.
pub const DENSE_ONE: i32 = 1024;
/// The largest weight of L2 and L3, and the largest bias. Together with [`MAX_L1_OUTPUT`], it keeps
/// the output within 32 bits.
pub const MAX_DENSE_WEIGHT: i16 = 8191;
/// The limit to which an output of L1 is clipped on the skip connection, which bypasses L2.
pub const MAX_L1_OUTPUT: i32 = 8191;
/// The units of score in one unit of the network's output.
pub const SCORE_SCALE: i32 = 400;

/// A block of an accumulator's lanes. Its fixed length lets the compiler unroll the vector loops.
pub type Tile = [i16; TILE];

/// A range of the number of men on the board, kings included.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MenRange {
    /// The first number of the range.
    pub fewest: u8,
    /// The last number of the range.
    pub most: u8,
}

impl MenRange {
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
    /// The king bucket for each square of the side's own king, indexed by `4 * rank + file`. The
    /// board is mirrored so that the king is on files a to d.
    pub king_buckets: [u8; 32],
    /// The number of copies of L1, L2 and L3, of which the number of men chooses one.
    pub output_buckets: usize,
    /// Whether the relations, which are the threats and the pawn pairs, are inputs besides the
    /// pieces.
    pub has_relations: bool,
    /// The positions that the subnet evaluates.
    pub men: MenRange,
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
