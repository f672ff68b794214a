//! The network file. `docs/network.md` describes the format.

use super::{
    FEATURES, HEAD_LEN, HIDDEN, Head, MAX_BUCKETS, MAX_HEAD_WEIGHT, MAX_MIXER_WEIGHT, MAX_WIDTH,
    MIXED, Shape, TILE,
};
use std::io;

const MAGIC: [u8; 8] = *b"RAVELNET";
const VERSION: u32 = 1;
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
    #[error("it has format version {0}, and this program reads version {VERSION}")]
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

/// The quantised weights of a network, as a file holds them.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Parameters {
    /// The dimensions.
    pub shape: Shape,
    /// By king bucket, feature and lane.
    pub feature_weights: Vec<i16>,
    /// By lane.
    pub feature_biases: Vec<i16>,
    /// By output bucket, side (the mover first), product and neuron.
    pub mixer_weights: Vec<i8>,
    /// By output bucket.
    pub heads: Vec<Head<i16>>,
}

impl Parameters {
    /// The contents of a network file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { width, king_buckets, output_buckets } = self.shape;
        let dimensions =
            [width, self.shape.king_bucket_count(), output_buckets, FEATURES, MIXED, HIDDEN, 0, 0];
        let mut body: Vec<u8> = dimensions.iter().flat_map(|&n| (n as u16).to_le_bytes()).collect();
        body.extend(king_buckets);
        for numbers in [&self.feature_weights, &self.feature_biases] {
            body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        body.extend(self.mixer_weights.iter().map(|&weight| weight as u8));
        body.extend(self.head_numbers().flat_map(i16::to_le_bytes));
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// The numbers of every head.
    pub fn head_numbers(&self) -> impl Iterator<Item = i16> {
        self.heads.iter().flat_map(|head| head.numbers())
    }

    /// Reads and checks the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let sections = Sections::split(bytes)?;
        if crc32fast::hash(&bytes[16..]) != sections.checksum {
            return Err(NetworkError::Checksum);
        }
        let parameters = Self {
            shape: sections.shape,
            feature_weights: numbers(sections.feature_weights).collect(),
            feature_biases: numbers(sections.feature_biases).collect(),
            mixer_weights: sections.mixer_weights.iter().map(|&byte| byte as i8).collect(),
            heads: sections.heads().collect(),
        };
        if parameters.can_overflow() { Err(NetworkError::Overflow) } else { Ok(parameters) }
    }

    /// Whether a board with the worst piece on every square could overflow a lane, or a later
    /// layer its sums.
    fn can_overflow(&self) -> bool {
        let width = self.shape.width;
        let lane_overflows = |bucket: &[i16], lane: usize| {
            let size = |feature: usize| i32::from(bucket[feature * width + lane]).abs();
            let worst_on = |square| (square..FEATURES).step_by(64).map(size).max().unwrap_or(0);
            let worst: i32 = (0..64).map(worst_on).sum();
            worst + i32::from(self.feature_biases[lane]).abs() > i16::MAX.into()
        };
        let mut buckets = self.feature_weights.chunks(FEATURES * width);
        buckets.any(|bucket| (0..width).any(|lane| lane_overflows(bucket, lane)))
            || self.mixer_weights.iter().any(|weight| weight.saturating_abs() > MAX_MIXER_WEIGHT)
            || self.head_numbers().any(|weight| weight.saturating_abs() > MAX_HEAD_WEIGHT)
    }
}

/// A file cut into its parts, with its header and length checked.
pub(super) struct Sections<'a> {
    pub shape: Shape,
    pub checksum: u32,
    pub feature_weights: &'a [u8],
    pub feature_biases: &'a [u8],
    pub mixer_weights: &'a [u8],
    heads: &'a [u8],
}

impl<'a> Sections<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        let shape = read_header(bytes)?;
        let row = 2 * shape.width;
        let lengths = [
            shape.king_bucket_count() * FEATURES * row,
            row,
            shape.output_buckets * shape.width * MIXED,
            shape.output_buckets * 2 * HEAD_LEN,
        ];
        let expected = HEADER_LEN + lengths.iter().sum::<usize>();
        if bytes.len() < expected {
            return Err(NetworkError::Truncated { found: bytes.len(), expected });
        } else if bytes.len() > expected {
            return Err(NetworkError::TooLong(expected));
        }
        let (feature_weights, rest) = bytes[HEADER_LEN..].split_at(lengths[0]);
        let (feature_biases, rest) = rest.split_at(lengths[1]);
        let (mixer_weights, heads) = rest.split_at(lengths[2]);
        let checksum = header_word(bytes, 12);
        Ok(Self { shape, checksum, feature_weights, feature_biases, mixer_weights, heads })
    }

    pub fn heads(&self) -> impl Iterator<Item = Head<i16>> {
        self.heads.chunks(2 * HEAD_LEN).map(|head| Head::from_numbers(numbers(head)))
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
    } else if header_word(bytes, 8) != VERSION {
        return Err(NetworkError::Version(header_word(bytes, 8)));
    }
    let [width, king_buckets, output_buckets, features, mixed, hidden] = [16, 18, 20, 22, 24, 26]
        .map(|offset| usize::from(u16::from_le_bytes([bytes[offset], bytes[offset + 1]])));
    let shape = Shape {
        width,
        king_buckets: std::array::from_fn(|index| bytes[32 + index]),
        output_buckets,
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
    require(features == FEATURES, "number of features", features, "768")?;
    require(mixed == MIXED, "number of mixer neurons", mixed, "16")?;
    require(hidden == HIDDEN, "number of hidden neurons", hidden, "32")?;
    Ok(shape)
}
