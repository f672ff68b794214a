//! Checks a table file against its own header when the path is set. The probing library would read
//! the file only at the first probe, in the middle of a search, where a bad file cannot be
//! reported.

use super::material::Material;
use crate::types::Role;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

const ALIGNMENT: u64 = 64;
const CHECKSUM_BYTES: u64 = 16;
const SINGLE_VALUE: u8 = 0x80;

/// The two kinds of table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub(super) const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }

    fn magic(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

/// Why a file is skipped.
#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("not a Syzygy table")]
    Foreign,
    #[error("it holds another ending than its name says")]
    OtherMaterial,
    #[error("truncated or damaged")]
    Truncated,
    #[error("{0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}

pub(super) fn check(path: &Path, metric: Metric, material: &Material) -> Result<(), Flaw> {
    // Opening a pipe would block.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Flaw::Foreign);
    }
    let mut header = Header(BufReader::new(File::open(path)?));
    if header.bytes()? != metric.magic() {
        return Err(Flaw::Foreign);
    }
    header.skip(1)?;

    // A table has a part for each file of the leading pawn, and for each side to move that it stores.
    let files = if material.sides_with_pawns() > 0 { 4 } else { 1 };
    let turns = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
    for _ in 0..files {
        header.skip(if material.sides_with_pawns() == 2 { 2 } else { 1 })?;
        if header.material(material.men())? != *material {
            return Err(Flaw::OtherMaterial);
        }
    }
    let odd = header.0.stream_position()? % 2;
    header.skip(odd as i64)?;

    let mut least_size = CHECKSUM_BYTES;
    for _ in 0..files * turns {
        least_size += header.part_size()?;
    }
    least_size += header.0.stream_position()?;
    if metadata.len() < least_size || metadata.len() % ALIGNMENT != CHECKSUM_BYTES {
        return Err(Flaw::Truncated);
    }
    Ok(())
}

struct Header(BufReader<File>);

impl Header {
    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn skip(&mut self, bytes: i64) -> io::Result<()> {
        self.0.seek_relative(bytes)
    }

    /// Reads the list of pieces, one byte each. Bits 0 to 2 are the role (1 for a pawn), and bit 3
    /// is the side.
    fn material(&mut self, men: usize) -> Result<Material, Flaw> {
        let mut sides = [Vec::new(), Vec::new()];
        for _ in 0..men {
            let [code] = self.bytes()?.map(usize::from);
            let role = Role::ALL.get((code & 7).wrapping_sub(1)).ok_or(Flaw::OtherMaterial)?;
            sides[code >> 3 & 1].push(*role);
        }
        Ok(Material::new(sides))
    }

    /// Reads the header of one part, and returns the size in bytes of the part's compressed blocks
    /// and their table of lengths. The part's small index is not included.
    fn part_size(&mut self) -> Result<u64, Flaw> {
        let [flags, block_bits] = self.bytes()?;
        if flags & SINGLE_VALUE != 0 {
            return Ok(0);
        }
        let [_index_bits, spare_lengths] = self.bytes()?;
        let blocks = u64::from(u32::from_le_bytes(self.bytes()?));
        let [longest_code, shortest_code] = self.bytes()?;
        if block_bits > 16 || longest_code < shortest_code {
            return Err(Flaw::Truncated);
        }
        self.skip(2 * (i64::from(longest_code - shortest_code) + 1))?;
        let symbols = i64::from(u16::from_le_bytes(self.bytes()?));
        self.skip(3 * symbols + symbols % 2)?;
        Ok((blocks << block_bits) + 2 * (blocks + u64::from(spare_lengths)))
    }
}
