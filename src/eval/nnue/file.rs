//! The network file. `docs/network.md` describes the format.

use super::features::{PAWN_PAIR_INPUTS, PIECE_INPUTS, THREAT_INPUTS};
use super::{DENSE_LEN, Dense, L1_SIZE, L2_SIZE, MAX_BUCKETS, MAX_WIDTH, Parameters, Shape, TILE};
use std::io;

const MAGIC: [u8; 8] = *b"RAVELNET";
const VERSION: u32 = 2;
/// The inputs that version 2 adds.
const RELATIONS: [usize; 2] = [THREAT_INPUTS, PAWN_PAIR_INPUTS];
const HEADER_LEN: usize = 64;

/// More bytes than the largest shape needs.
pub(super) const MAX_FILE_LEN: u64 = 64 << 20;

/// Why a file cannot be used as a network.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    /// The system's reason.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The magic number is wrong.
    #[error("it is not a Ravelin network")]
    Foreign,
    /// The format is a later one.
    #[error("it has format version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// A dimension is out of range.
    #[error("its {name} is {value}, and must be {rule}")]
    Dimension {
        /// The dimension.
        name: &'static str,
        /// What the header says.
        value: usize,
        /// What is allowed.
        rule: &'static str,
    },
    /// The file ends early.
    #[error("it is truncated: {found} bytes of {expected}")]
    Truncated {
        /// The length of the file.
        found: usize,
        /// The length that the header calls for.
        expected: usize,
    },
    /// The file goes on after its last weight.
    #[error("it is longer than the {0} bytes that its header calls for")]
    TooLong(usize),
    /// The contents have changed since they were written.
    #[error("it is damaged: the checksum does not match")]
    Checksum,
    /// Some position could overflow a sum.
    #[error("its weights are so large that a sum could overflow")]
    Overflow,
}

impl Parameters {
    /// The contents of a network file. Without relations it is of version 1, which earlier
    /// releases read too.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { width, king_buckets, output_buckets, has_relations } = self.shape;
        let (version, [threats, pawn_pairs]) =
            if has_relations { (VERSION, RELATIONS) } else { (1, [0, 0]) };
        let buckets = self.shape.king_bucket_count();
        let dimensions =
            [width, buckets, output_buckets, PIECE_INPUTS, L1_SIZE, L2_SIZE, threats, pawn_pairs];
        let mut body: Vec<u8> = dimensions.iter().flat_map(|&n| (n as u16).to_le_bytes()).collect();
        body.extend(king_buckets);
        for numbers in [&self.piece_weights, &self.biases] {
            body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        for bytes in [&self.relation_weights, &self.l1_weights] {
            body.extend_from_slice(bytemuck::must_cast_slice(bytes));
        }
        body.extend(self.dense_numbers().flat_map(i16::to_le_bytes));
        [&MAGIC[..], &version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Reads and checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let sections = Sections::split(bytes)?;
        if crc32fast::hash(&bytes[16..]) != sections.checksum {
            return Err(NetworkError::Checksum);
        }
        let parameters = Self {
            shape: sections.shape,
            piece_weights: numbers(sections.piece_weights).collect(),
            biases: numbers(sections.biases).collect(),
            relation_weights: bytemuck::must_cast_slice(sections.relation_weights).to_vec(),
            l1_weights: bytemuck::must_cast_slice(sections.l1_weights).to_vec(),
            dense: sections.dense().collect(),
        };
        if parameters.can_overflow() { Err(NetworkError::Overflow) } else { Ok(parameters) }
    }
}

/// A file cut into its parts, with its header and length checked.
pub(super) struct Sections<'a> {
    pub shape: Shape,
    pub checksum: u32,
    pub piece_weights: &'a [u8],
    pub biases: &'a [u8],
    pub relation_weights: &'a [u8],
    pub l1_weights: &'a [u8],
    dense: &'a [u8],
}

impl<'a> Sections<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        let shape = read_header(bytes)?;
        let row = 2 * shape.width;
        let lengths = [
            shape.king_bucket_count() * PIECE_INPUTS * row,
            row,
            shape.relation_inputs() * shape.width,
            shape.output_buckets * shape.width * L1_SIZE,
            shape.output_buckets * 2 * DENSE_LEN,
        ];
        let expected = HEADER_LEN + lengths.iter().sum::<usize>();
        if bytes.len() < expected {
            return Err(NetworkError::Truncated { found: bytes.len(), expected });
        } else if bytes.len() > expected {
            return Err(NetworkError::TooLong(expected));
        }
        let (piece_weights, rest) = bytes[HEADER_LEN..].split_at(lengths[0]);
        let (biases, rest) = rest.split_at(lengths[1]);
        let (relation_weights, rest) = rest.split_at(lengths[2]);
        let (l1_weights, dense) = rest.split_at(lengths[3]);
        let checksum = header_word(bytes, 12);
        Ok(Self { shape, checksum, piece_weights, biases, relation_weights, l1_weights, dense })
    }

    pub fn dense(&self) -> impl Iterator<Item = Dense<i16>> {
        self.dense.chunks(2 * DENSE_LEN).map(|dense| Dense::from_numbers(numbers(dense)))
    }
}

/// The 16-bit numbers of a section.
pub(super) fn numbers(section: &[u8]) -> impl Iterator<Item = i16> {
    section.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes))
}

fn header_word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[offset + index]))
}

fn read_header(bytes: &[u8]) -> Result<Shape, NetworkError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(NetworkError::Foreign);
    } else if bytes.len() < HEADER_LEN {
        return Err(NetworkError::Truncated { found: bytes.len(), expected: HEADER_LEN });
    } else if !(1..=VERSION).contains(&header_word(bytes, 8)) {
        return Err(NetworkError::Version(header_word(bytes, 8)));
    }
    let [width, king_buckets, output_buckets, pieces, l1, l2, threats, pawn_pairs] =
        [16, 18, 20, 22, 24, 26, 28, 30]
            .map(|offset| usize::from(u16::from_le_bytes([bytes[offset], bytes[offset + 1]])));
    let shape = Shape {
        width,
        king_buckets: std::array::from_fn(|index| bytes[32 + index]),
        output_buckets,
        has_relations: header_word(bytes, 8) >= 2,
    };

    let require = |holds: bool, name, value, rule| {
        if holds { Ok(()) } else { Err(NetworkError::Dimension { name, value, rule }) }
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
    if shape.has_relations {
        require(threats == THREAT_INPUTS, "number of threat inputs", threats, "6144")?;
        require(pawn_pairs == PAWN_PAIR_INPUTS, "number of pawn pair inputs", pawn_pairs, "2208")?;
    }
    Ok(shape)
}
