//! The shapes that a new network can have.

use anyhow::{Result, ensure};

use crate::eval::nnue::{MAX_BUCKETS, MAX_SUBNETS, MAX_WIDTH, MenRange, Shape, TILE};

/// Fails unless the engine can load a network whose subnets have these shapes.
pub(super) fn check(shapes: &[Shape]) -> Result<()> {
    let count = shapes.len();
    ensure!(count <= MAX_SUBNETS, "there are {count} subnets, and must be at most {MAX_SUBNETS}");
    ensure!(
        shapes.iter().all(|shape| shape.men.fewest <= shape.men.most),
        "the numbers of men at which the subnets end must rise"
    );
    shapes.iter().try_for_each(check_subnet)
}

/// The index of the subnet that evaluates the middle of `men`.
pub(super) fn nearest(shapes: &[Shape], men: MenRange) -> usize {
    let middle = men.fewest.midpoint(men.most).into();
    shapes.iter().position(|shape| shape.men.includes(middle)).unwrap_or(0)
}

fn check_subnet(shape: &Shape) -> Result<()> {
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
    #[value(name = "16")]
    Sixteen,
    #[value(name = "32")]
    ThirtyTwo,
}

impl KingBuckets {
    fn map(self) -> [u8; 32] {
        // The ranks that are not listed have the buckets of the last one that is.
        let ranks: &[[u8; 4]] = match self {
            Self::One => &[[0; 4]],
            Self::Four => &[[0, 0, 1, 1], [2; 4], [3; 4]],
            Self::Six => &[[0, 0, 1, 1], [2, 2, 3, 3], [4; 4], [5; 4]],
            Self::Eight => &[[0, 0, 1, 2], [3, 3, 4, 4], [5; 4], [6; 4], [7; 4]],
            Self::Ten => &[[0, 1, 2, 3], [4, 4, 5, 5], [6, 6, 7, 7], [8; 4], [9; 4]],
            Self::Sixteen => &[
                [0, 1, 2, 3],
                [4, 5, 6, 7],
                [8, 8, 9, 9],
                [10, 10, 11, 11],
                [12, 12, 13, 13],
                [14, 14, 15, 15],
            ],
            Self::ThirtyTwo => return std::array::from_fn(|place| place as u8),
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

/// What the command line says of the shape. A list has one value for all subnets, or one for each.
#[derive(clap::Args)]
pub(super) struct ShapeChoice {
    /// The most men that each subnet evaluates, such as 16,32. The last is 32 [default: 32]
    #[arg(long, value_name = "N,N...", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(2..=32))]
    subnets: Vec<u8>,
    /// The neurons for each side: a multiple of 128, up to 1024. This and the next two flags take
    /// one value for all subnets, or one for each [default: 512]
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    width: Vec<usize>,
    /// How many sets of feature weights the king's square chooses from [default: 8]
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    king_buckets: Vec<KingBuckets>,
    /// How many copies of L1, L2 and L3 the number of men chooses from [default: 8]
    #[arg(long, value_name = "N,N...", value_delimiter = ',')]
    output_buckets: Vec<usize>,
    /// What the network sees [default: all]
    #[arg(long, value_name = "SET")]
    inputs: Option<InputSet>,
}

impl ShapeChoice {
    /// The shape of each subnet: what was asked for, and otherwise as in `base` or the default.
    pub fn shapes(&self, base: Option<&[Shape]>) -> Result<Vec<Shape>> {
        let (king_buckets, men) = (KingBuckets::Eight.map(), MenRange::ALL);
        let default =
            [Shape { width: 512, king_buckets, output_buckets: 8, has_relations: true, men }];
        let base = base.unwrap_or(&default);
        let ranges = self.ranges(base)?;
        let lengths = [self.width.len(), self.king_buckets.len(), self.output_buckets.len()];
        for len in lengths.into_iter().filter(|&len| len > 1) {
            ensure!(len == ranges.len(), "a list has {len} values for {} subnets", ranges.len());
        }
        let shape = |(index, men): (usize, MenRange)| {
            let base = base[nearest(base, men)];
            Shape {
                width: pick(&self.width, index).unwrap_or(base.width),
                king_buckets: pick(&self.king_buckets, index)
                    .map_or(base.king_buckets, KingBuckets::map),
                output_buckets: pick(&self.output_buckets, index).unwrap_or(base.output_buckets),
                has_relations: self.inputs.map_or(base.has_relations, |set| set == InputSet::All),
                men,
            }
        };
        let shapes: Vec<_> = ranges.into_iter().enumerate().map(shape).collect();
        check(&shapes)?;
        Ok(shapes)
    }

    /// The numbers of men that each subnet evaluates.
    fn ranges(&self, base: &[Shape]) -> Result<Vec<MenRange>> {
        let old = base.iter().map(|shape| shape.men);
        if self.subnets.is_empty()
            || old.clone().map(|men| men.most).eq(self.subnets.iter().copied())
        {
            return Ok(old.collect());
        }
        ensure!(
            self.subnets.last() == Some(&MenRange::ALL.most),
            "the last of --subnets must be 32"
        );
        // Counting from one makes the output buckets end at multiples of four men, as the teacher's do.
        let firsts = std::iter::once(1).chain(self.subnets.iter().map(|most| most + 1));
        Ok(firsts.zip(&self.subnets).map(|(fewest, &most)| MenRange { fewest, most }).collect())
    }
}

/// The value that a list has for a subnet.
fn pick<T: Copy>(list: &[T], subnet: usize) -> Option<T> {
    list.get(subnet).or(list.first()).copied()
}
