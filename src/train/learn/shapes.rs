//! The shapes that a new network can have.

use anyhow::{Result, ensure};

use crate::eval::nnue::{MAX_BUCKETS, MAX_WIDTH, Shape, TILE};

/// Fails unless the engine can load a network of this shape.
pub(super) fn check(shape: &Shape) -> Result<()> {
    let Shape { width, output_buckets, .. } = *shape;
    ensure!(
        width.is_multiple_of(TILE) && (TILE..=MAX_WIDTH).contains(&width),
        "the width is {width}, and must be a multiple of {TILE} up to {MAX_WIDTH}"
    );
    for (kind, count) in [("king", shape.king_bucket_count()), ("output", output_buckets)] {
        ensure!(
            (1..=MAX_BUCKETS).contains(&count),
            "there are {count} {kind} buckets, and must be 1 to {MAX_BUCKETS}"
        );
    }
    Ok(())
}

/// How the king's squares are divided. Each map lists files a to d, from the first rank up.
#[derive(clap::ValueEnum, Clone, Copy)]
enum KingBuckets {
    #[value(name = "1")]
    One,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
    #[value(name = "8")]
    Eight,
    #[value(name = "10")]
    Ten,
}

impl KingBuckets {
    fn map(self) -> [u8; 32] {
        // The ranks that are not listed share the last bucket.
        let ranks: &[[u8; 4]] = match self {
            Self::One => &[[0; 4]],
            Self::Four => &[[0, 0, 1, 1], [2; 4], [3; 4]],
            Self::Six => &[[0, 0, 1, 1], [2, 2, 3, 3], [4; 4], [5; 4]],
            Self::Eight => &[[0, 0, 1, 2], [3, 3, 4, 4], [5; 4], [6; 4], [7; 4]],
            Self::Ten => &[[0, 1, 2, 3], [4, 4, 5, 5], [6, 6, 7, 7], [8; 4], [9; 4]],
        };
        std::array::from_fn(|place| ranks[(place / 4).min(ranks.len() - 1)][place % 4])
    }
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum InputSet {
    /// Pieces on squares
    Pieces,
    /// Also threats and pawn pairs
    All,
}

/// What the command line says of the shape.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct ShapeChoice {
    /// The neurons for each side: a multiple of 128, up to 1024 [default: 512]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// How many sets of feature weights the king's square chooses from [default: 8]
    #[arg(long, value_name = "N")]
    king_buckets: Option<KingBuckets>,
    /// How many copies of L1, L2 and L3 the piece count chooses from [default: 8]
    #[arg(long, value_name = "N")]
    output_buckets: Option<usize>,
    /// What the network sees [default: all]
    #[arg(long, value_name = "SET")]
    inputs: Option<InputSet>,
}

impl ShapeChoice {
    /// What was asked for, and otherwise as in `base` or the default.
    pub fn shape(self, base: Option<Shape>) -> Result<Shape> {
        let king_buckets = KingBuckets::Eight.map();
        let default = Shape { width: 512, king_buckets, output_buckets: 8, has_relations: true };
        let shape = self.over(base.unwrap_or(default));
        check(&shape)?;
        Ok(shape)
    }

    /// Whether `shape` has everything that was asked for.
    pub fn allows(self, shape: &Shape) -> bool {
        self.over(*shape) == *shape
    }

    fn over(self, base: Shape) -> Shape {
        Shape {
            width: self.width.unwrap_or(base.width),
            king_buckets: self.king_buckets.map_or(base.king_buckets, KingBuckets::map),
            output_buckets: self.output_buckets.unwrap_or(base.output_buckets),
            has_relations: self.inputs.map_or(base.has_relations, |set| set == InputSet::All),
        }
    }
}
