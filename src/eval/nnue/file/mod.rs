//! The network file. `docs/network.md` describes the format.

mod header;
mod packed;
#[cfg(test)]
mod tests;
mod unpacked;

pub use packed::Steps;

use super::{Parameters, Shape};
use header::{Fields, read_shape, write_shape};
use std::io;

const MAGIC: [u8; 8] = *b"RAVELNET";
const VERSION: u32 = 3;
/// The magic number, the version and the checksum.
const PREAMBLE_LEN: usize = 16;

/// The most subnets that a network can have.
pub const MAX_SUBNETS: usize = 4;
/// No network file is longer than this.
pub const MAX_FILE_LEN: u64 = 256 << 20;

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
    /// The packed weights do not unpack to the shape in the header.
    #[error("it is damaged: its packed weights do not fit its shape")]
    Packing,
    /// Some position could overflow a sum.
    #[error("its weights are so large that a sum could overflow")]
    Overflow,
}

/// How far the training run that wrote a network had come. The engine ignores it.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct TrainingProgress {
    /// The samples that the run has learnt from.
    pub samples: u64,
    /// The share of the learning rate's schedule that is done, from 0 to 1.
    pub done: f64,
}

/// All that a network file holds.
#[derive(Clone, PartialEq, Debug)]
pub struct NetworkFile {
    /// The weights of each subnet, starting with the one for the fewest men.
    pub subnets: Vec<Parameters>,
    /// What a training run needs to resume from this file.
    pub progress: TrainingProgress,
}

/// A network with one subnet for all positions.
impl From<Parameters> for NetworkFile {
    fn from(parameters: Parameters) -> Self {
        Self { subnets: vec![parameters], progress: TrainingProgress::default() }
    }
}

impl NetworkFile {
    /// The shape of each subnet.
    pub fn shapes(&self) -> Vec<Shape> {
        self.subnets.iter().map(|subnet| subnet.shape).collect()
    }

    /// The file, with every weight exact.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_rounded_bytes(&self.shapes().iter().map(Steps::exact).collect::<Vec<_>>())
    }

    /// A smaller file, in which the rows of each subnet are rounded to their `steps`.
    pub fn to_rounded_bytes(&self, steps: &[Steps]) -> Vec<u8> {
        let subnets = self.subnets.iter().zip(steps);
        let streams: Vec<_> = subnets.map(|(subnet, steps)| packed::write(subnet, steps)).collect();
        let mut body = self.progress.samples.to_le_bytes().to_vec();
        body.extend(self.progress.done.to_le_bytes());
        body.extend((self.subnets.len() as u32).to_le_bytes());
        for (Parameters { shape, .. }, stream) in self.subnets.iter().zip(&streams) {
            write_shape(shape, &mut body);
            body.extend([shape.men.fewest, shape.men.most]);
            body.extend((stream.len() as u32).to_le_bytes());
        }
        body.extend(streams.concat());
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Reads and checks a file of any version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let layout = Layout::of(bytes)?;
        if crc32fast::hash(&bytes[PREAMBLE_LEN..]) != layout.checksum {
            return Err(NetworkError::Checksum);
        }
        let subnets = layout.subnets.iter().map(StoredSubnet::read).collect::<Result<_, _>>()?;
        let file = Self { subnets, progress: layout.progress };
        file.check()?;
        Ok(file)
    }

    /// Fails if some position could overflow a sum.
    pub(super) fn check(&self) -> Result<(), NetworkError> {
        let can_overflow = self.subnets.iter().any(Parameters::can_overflow);
        if can_overflow { Err(NetworkError::Overflow) } else { Ok(()) }
    }
}

/// A file cut into its parts, with its header and length checked.
pub(super) struct Layout<'a> {
    pub checksum: u32,
    pub subnets: Vec<StoredSubnet<'a>>,
    progress: TrainingProgress,
}

/// The weights of one subnet, as they lie in a file.
pub(super) struct StoredSubnet<'a> {
    shape: Shape,
    bytes: &'a [u8],
    is_packed: bool,
}

impl<'a> Layout<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(NetworkError::Foreign);
        }
        let mut fields = Fields::after(MAGIC.len(), bytes);
        let (version, checksum) = (fields.word()?, fields.word()?);
        let (progress, subnets) = match version {
            1 | 2 => {
                let shape = read_shape(&mut fields, version)?;
                (TrainingProgress::default(), vec![(shape, unpacked::len(&shape))])
            }
            VERSION => (header::read_progress(&mut fields)?, header::read_subnets(&mut fields)?),
            _ => return Err(NetworkError::Version(version)),
        };
        fields.expect_rest(subnets.iter().map(|&(_, len)| len))?;
        let stored = |(shape, len)| {
            Ok(StoredSubnet { shape, bytes: fields.take(len)?, is_packed: version == VERSION })
        };
        let subnets = subnets.into_iter().map(stored).collect::<Result<_, NetworkError>>()?;
        Ok(Self { checksum, subnets, progress })
    }
}

impl StoredSubnet<'_> {
    /// The weights, which may still be too large.
    pub fn read(&self) -> Result<Parameters, NetworkError> {
        if self.is_packed {
            packed::read(self.shape, self.bytes)
        } else {
            Ok(unpacked::read(self.shape, self.bytes)?)
        }
    }
}
