//! The fields of a network file's header, and the values that they may have.

use super::{MAX_SUBNETS, NetworkError, TrainingProgress, VERSION};
use crate::eval::nnue::features::{PAWN_PAIR_INPUTS, PIECE_INPUTS, THREAT_INPUTS};
use crate::eval::nnue::{L1_SIZE, L2_SIZE, MAX_BUCKETS, MAX_WIDTH, MenRange, Shape, TILE};

/// Reads a file's fields in their order.
pub(super) struct Fields<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> Fields<'a> {
    pub fn after(offset: usize, file: &'a [u8]) -> Self {
        Self { file, offset }
    }

    pub fn take(&mut self, len: usize) -> Result<&'a [u8], NetworkError> {
        let (found, expected) = (self.file.len(), self.offset + len);
        let field = self.file.get(self.offset..expected);
        self.offset = expected;
        field.ok_or(NetworkError::Truncated { found, expected })
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], NetworkError> {
        self.take(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    pub fn word(&mut self) -> Result<u32, NetworkError> {
        self.array().map(u32::from_le_bytes)
    }

    /// Fails unless the rest of the file is exactly as long as `lengths` together.
    pub fn expect_rest(&self, lengths: impl Iterator<Item = usize>) -> Result<(), NetworkError> {
        let (found, expected) = (self.file.len(), lengths.fold(self.offset, usize::saturating_add));
        match found.cmp(&expected) {
            std::cmp::Ordering::Less => Err(NetworkError::Truncated { found, expected }),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(NetworkError::TooLong(expected)),
        }
    }
}

fn require(
    holds: bool,
    name: &'static str,
    value: usize,
    rule: &'static str,
) -> Result<(), NetworkError> {
    if holds { Ok(()) } else { Err(NetworkError::Dimension { name, value, rule }) }
}

pub(super) fn read_progress(fields: &mut Fields) -> Result<TrainingProgress, NetworkError> {
    let (samples, done) =
        (u64::from_le_bytes(fields.array()?), f64::from_le_bytes(fields.array()?));
    let percent = (100.0 * done) as usize;
    require((0.0..=1.0).contains(&done), "percentage of training", percent, "from 0 to 100")?;
    Ok(TrainingProgress { samples, done })
}

/// The shape of each subnet, and the length of its packed weights.
pub(super) fn read_subnets(fields: &mut Fields) -> Result<Vec<(Shape, usize)>, NetworkError> {
    let count = fields.word()? as usize;
    require((1..=MAX_SUBNETS).contains(&count), "number of subnets", count, "from 1 to 4")?;
    let mut subnets: Vec<(Shape, usize)> = Vec::new();
    for index in 0..count {
        let (shape, [fewest, most]) = (read_shape(fields, VERSION)?, fields.array()?);
        let follows = match subnets.last() {
            Some((previous, _)) => fewest == previous.men.most + 1,
            None => fewest <= MenRange::ALL.fewest,
        };
        let rule = "at most 2 in the first subnet, and next after the previous range in the others";
        require(follows, "fewest number of men", fewest.into(), rule)?;
        let is_last = index + 1 == count;
        let ends_well = (fewest..=MenRange::ALL.most).contains(&most)
            && is_last == (most == MenRange::ALL.most);
        let rule = "at least the fewest, and 32 in the last subnet only";
        require(ends_well, "greatest number of men", most.into(), rule)?;
        subnets.push((Shape { men: MenRange { fewest, most }, ..shape }, fields.word()? as usize));
    }
    Ok(subnets)
}

/// The dimensions and the king bucket map, which all versions store alike.
pub(super) fn write_shape(shape: &Shape, body: &mut Vec<u8>) {
    let relations = if shape.has_relations { [THREAT_INPUTS, PAWN_PAIR_INPUTS] } else { [0, 0] };
    let sizes = [shape.width, shape.king_bucket_count(), shape.output_buckets];
    let dimensions = [&sizes[..], &[PIECE_INPUTS, L1_SIZE, L2_SIZE], &relations].concat();
    body.extend(dimensions.iter().flat_map(|&dimension| (dimension as u16).to_le_bytes()));
    body.extend(shape.king_buckets);
}

/// The counterpart of [`write_shape`]. The shape is for all numbers of men.
pub(super) fn read_shape(fields: &mut Fields, version: u32) -> Result<Shape, NetworkError> {
    let dimensions: [[u8; 2]; 8] = bytemuck::must_cast(fields.array::<16>()?);
    let [width, king_buckets, output_buckets, pieces, l1, l2, threats, pawn_pairs] =
        dimensions.map(|bytes| usize::from(u16::from_le_bytes(bytes)));
    let has_relations = match version {
        1 => false,
        2 => true,
        _ => threats + pawn_pairs > 0,
    };
    let shape = Shape {
        width,
        king_buckets: fields.array()?,
        output_buckets,
        has_relations,
        men: MenRange::ALL,
    };

    let is_tiled = width.is_multiple_of(TILE) && (TILE..=MAX_WIDTH).contains(&width);
    require(is_tiled, "width", width, "a multiple of 128 up to 1024")?;
    let fits_map = king_buckets == shape.king_bucket_count() && king_buckets <= MAX_BUCKETS;
    require(fits_map, "number of king buckets", king_buckets, "that of its map, and at most 32")?;
    let has_outputs = (1..=MAX_BUCKETS).contains(&output_buckets);
    require(has_outputs, "number of output buckets", output_buckets, "from 1 to 32")?;
    require(pieces == PIECE_INPUTS, "number of piece inputs", pieces, "768")?;
    require(l1 == L1_SIZE, "number of L1 neurons", l1, "16")?;
    require(l2 == L2_SIZE, "number of L2 neurons", l2, "32")?;
    if has_relations {
        require(threats == THREAT_INPUTS, "number of threat inputs", threats, "6144")?;
        require(pawn_pairs == PAWN_PAIR_INPUTS, "number of pawn pair inputs", pawn_pairs, "2208")?;
    }
    Ok(shape)
}
