//! The format of a hash file. `engine/hash` decides when and where one is read or written.
//!
//! All numbers are little-endian:
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | `RAVLHASH` |
//! | 4 | version: 2, or 1 if the keys ignore the halfmove clock |
//! | 4 | the table's age |
//! | 8 | key of the start position, which changes if the Zobrist keys do |
//! | 4 | checksum of the network that filled the table |
//! | 2 | 0, or in a file of release 0.1.0 the `UCI_Elo` that limited its searches |
//! | 2 | the most pieces in the tablebases that its searches probed |
//! | 8 | megabytes |
//! | 8 | buckets |
//! | 32 a bucket | the table |
//! | 4 | CRC-32 of everything before it |

use super::entry::PackedEntry;
use super::table::{Bucket, TranspositionTable};
use crate::board::Position;
use std::io::{self, Read, Write};
use std::sync::atomic::Ordering::Relaxed;

const MAGIC: [u8; 8] = *b"RAVLHASH";
/// To be raised whenever the header, or the layout or meaning of an entry, changes.
const VERSION: u32 = 2;
const VERSION_WITHOUT_CLOCK: u32 = 1;
const HEADER_BYTES: usize = 48;
const CHECKSUM_BYTES: usize = 4;
const BUCKET_BYTES: usize = size_of::<Bucket>();
const CHUNK_BYTES: usize = 1 << 16;

/// Why a hash file cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Ravelin hash file")]
    Foreign,
    #[error("it has version {0} of the format, and this engine reads up to version {VERSION}")]
    Version(u32),
    #[error("it was saved by an engine with other position keys")]
    Keys,
    #[error("it is truncated or damaged: its length does not match its header")]
    Length,
    #[error("it is damaged: the checksum is wrong")]
    Checksum,
}

/// The network and tablebases with which a table's scores were computed.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Fingerprint {
    /// The network's checksum.
    pub network: u32,
    /// The most pieces in the tablebases, or 0 without any.
    pub tablebase_pieces: u16,
}

/// Writes the bytes of a hash file.
pub fn write(
    table: &TranspositionTable,
    fingerprint: Fingerprint,
    file: &mut impl Write,
) -> io::Result<()> {
    let mut checksum = crc32fast::Hasher::new();
    let mut put = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    put(&MAGIC)?;
    put(&if table.keys_hold_clock() { VERSION } else { VERSION_WITHOUT_CLOCK }.to_le_bytes())?;
    put(&u32::from(table.age()).to_le_bytes())?;
    put(&start_key().to_le_bytes())?;
    put(&fingerprint.network.to_le_bytes())?;
    put(&0u16.to_le_bytes())?;
    put(&fingerprint.tablebase_pieces.to_le_bytes())?;
    put(&(table.megabytes() as u64).to_le_bytes())?;
    put(&(table.buckets().len() as u64).to_le_bytes())?;
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    for words in table.buckets().as_flattened().chunks(CHUNK_BYTES / 8) {
        chunk.clear();
        chunk.extend(words.iter().flat_map(|word| word.load(Relaxed).to_le_bytes()));
        put(&chunk)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())
}

/// A hash file whose header has been read, and agrees with its length.
pub struct TableReader<R> {
    file: R,
    checksum: crc32fast::Hasher,
    version: u32,
    age: u8,
    is_weak_play: bool,
    buckets: u64,
    /// The size of the table that was saved.
    pub megabytes: usize,
    /// The network and tablebases with which its scores were computed.
    pub fingerprint: Fingerprint,
}

impl<R: Read> TableReader<R> {
    /// Reads and checks the header of a file of `length` bytes.
    pub fn new(mut file: R, length: u64) -> Result<Self, LoadError> {
        let (mut bytes, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
        file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        checksum.update(&bytes);
        let header = &mut bytes.strip_prefix(&MAGIC).ok_or(LoadError::Foreign)?;
        let version = u32::from_le_bytes(field(header)?);
        if !(VERSION_WITHOUT_CLOCK..=VERSION).contains(&version) {
            return Err(LoadError::Version(version));
        }
        let age = u32::from_le_bytes(field(header)?) as u8;
        if u64::from_le_bytes(field(header)?) != start_key() {
            return Err(LoadError::Keys);
        }
        let network = u32::from_le_bytes(field(header)?);
        let is_weak_play = u16::from_le_bytes(field(header)?) != 0;
        let fingerprint =
            Fingerprint { network, tablebase_pieces: u16::from_le_bytes(field(header)?) };
        let megabytes = u64::from_le_bytes(field(header)?);
        let buckets = u64::from_le_bytes(field(header)?);
        let size = u128::from(buckets) * BUCKET_BYTES as u128;
        let is_whole = size + (HEADER_BYTES + CHECKSUM_BYTES) as u128 == length.into();
        if megabytes == 0 || size != u128::from(megabytes) << 20 || !is_whole {
            return Err(LoadError::Length);
        }
        let megabytes = megabytes.try_into().unwrap_or(usize::MAX);
        Ok(Self { file, checksum, version, age, is_weak_play, buckets, megabytes, fingerprint })
    }

    /// Reads the entries into an empty `table`, which need not have the size that was saved. After
    /// an error the table holds rubbish.
    pub fn fill(mut self, table: &TranspositionTable) -> Result<(), LoadError> {
        table.set_age(self.age);
        table.set_keys_hold_clock(self.version != VERSION_WITHOUT_CLOCK);
        for first in (0..self.buckets).step_by(CHUNK_BYTES / BUCKET_BYTES) {
            for (index, words) in (first..).zip(self.next_chunk()?) {
                table.adopt(words, index, self.buckets);
            }
        }
        let mut stored = [0; CHECKSUM_BYTES];
        self.file.read_exact(&mut stored)?;
        if self.checksum.finalize().to_le_bytes() != stored {
            return Err(LoadError::Checksum);
        }
        if self.is_weak_play {
            // Version 0.1.0 stored the noisy scores of limited strength without a salt, so they
            // would mislead a search at full strength.
            table.forget_scores(|_| true);
        }
        Ok(())
    }

    /// How much searching the file holds: the sum of its entries' depths, estimated from a sample.
    pub fn total_depth(mut self) -> io::Result<u64> {
        let sample = self.next_chunk()?;
        let entries = sample.iter().flat_map(|[entries @ .., _tags]| entries);
        let depths: u64 = entries.map(|&word| PackedEntry(word).depth().get().max(0) as u64).sum();
        Ok(depths * (self.buckets / sample.len() as u64))
    }

    /// Reads the next chunk of buckets. A megabyte is a whole number of chunks, so no chunk is
    /// partial.
    fn next_chunk(&mut self) -> io::Result<Vec<[u64; 4]>> {
        let mut buckets = vec![[0u64; 4]; CHUNK_BYTES / BUCKET_BYTES];
        let bytes = bytemuck::cast_slice_mut(&mut buckets);
        self.file.read_exact(bytes)?;
        self.checksum.update(bytes);
        buckets.as_flattened_mut().iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(buckets)
    }
}

fn field<const N: usize>(header: &mut &[u8]) -> Result<[u8; N], LoadError> {
    let (field, rest) = header.split_first_chunk().ok_or(LoadError::Length)?;
    *header = rest;
    Ok(*field)
}

fn start_key() -> u64 {
    Position::start().key().0
}

#[cfg(test)]
mod tests {
    use super::*;

    const FINGERPRINT: Fingerprint = Fingerprint { network: 7, tablebase_pieces: 5 };

    fn words(table: &TranspositionTable) -> Vec<u64> {
        table.buckets().as_flattened().iter().map(|word| word.load(Relaxed)).collect()
    }

    fn saved() -> (TranspositionTable, Vec<u8>) {
        let table = TranspositionTable::new(1).unwrap();
        table.set_age(5);
        for (index, word) in (1u64..).zip(table.buckets().as_flattened()) {
            word.store(index.wrapping_mul(0x9e37_79b9_7f4a_7c15), Relaxed);
        }
        let mut bytes = Vec::new();
        write(&table, FINGERPRINT, &mut bytes).unwrap();
        (table, bytes)
    }

    fn read_all(bytes: &[u8]) -> Result<TranspositionTable, LoadError> {
        let table = TranspositionTable::new(1)?;
        TableReader::new(bytes, bytes.len() as u64)?.fill(&table).map(|()| table)
    }

    #[test]
    fn a_table_comes_back_as_it_was() {
        let (table, bytes) = saved();
        let loaded = read_all(&bytes).unwrap();
        assert_eq!((loaded.megabytes(), loaded.age()), (1, 5));
        assert!(words(&loaded) == words(&table));
        assert_eq!(
            TableReader::new(&bytes[..], bytes.len() as u64).unwrap().fingerprint,
            FINGERPRINT
        );
    }

    #[test]
    fn the_keys_of_version_1_ignore_the_clock_until_the_table_is_emptied() {
        let late: Position = "4k3/8/8/8/8/8/8/R3K3 w - - 40 70".parse().unwrap();
        let (table, mut bytes) = (TranspositionTable::new(1).unwrap(), Vec::new());
        assert_ne!(table.key(&late), late.key());
        table.set_keys_hold_clock(false);
        write(&table, FINGERPRINT, &mut bytes).unwrap();
        assert_eq!(bytes[8], 1);
        let loaded = read_all(&bytes).unwrap().resized(2).unwrap();
        assert_eq!(loaded.key(&late), late.key());
        loaded.finish_clearing();
        assert_ne!(loaded.key(&late), late.key());
    }

    #[test]
    fn a_changed_byte_or_length_is_refused() {
        let (_, mut bytes) = saved();
        for index in (0..=HEADER_BYTES).chain([bytes.len() / 2, bytes.len() - 1]) {
            assert!(read_all(&bytes[..index]).is_err(), "cut at {index}");
            bytes[index] ^= 0x80;
            assert!(read_all(&bytes).is_err(), "changed at {index}");
            bytes[index] ^= 0x80;
        }
        bytes.push(0);
        assert!(matches!(read_all(&bytes), Err(LoadError::Length)));
    }
}
