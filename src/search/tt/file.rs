//! The hash table as a file.
//!
//! All numbers are little-endian:
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | `RAVLHASH` |
//! | 4 | version |
//! | 4 | the table's age |
//! | 8 | key of the start position, which changes if the Zobrist keys do |
//! | 8 | fingerprint of the evaluation that filled the table |
//! | 8 | megabytes |
//! | 8 | buckets |
//! | 32 a bucket | the table |
//! | 4 | CRC-32 of everything before it |

use super::table::TranspositionTable;
use crate::board::Position;
use crate::files::{self, open_plain};
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const MAGIC: [u8; 8] = *b"RAVLHASH";
/// To be raised whenever the header, or the layout or meaning of an entry, changes.
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 48;
const CHECKSUM_BYTES: usize = 4;
const BUCKET_BYTES: usize = size_of::<[AtomicU64; 4]>();
const CHUNK_BYTES: usize = 1 << 16;

/// Why a hash file cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Ravelin hash file")]
    Foreign,
    #[error("it has version {0} of the format, and this engine reads version {VERSION}")]
    Version(u32),
    #[error("it was saved by an engine with other position keys")]
    Keys,
    #[error("it is truncated or damaged: its length does not match its header")]
    Length,
    #[error("it needs {needed} MB of memory, and only {available} MB are available")]
    TooLarge { needed: u64, available: usize },
    #[error("it is damaged: the checksum is wrong")]
    Checksum,
}

/// What tells one evaluation from another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Fingerprint(pub u64);

/// What tells the contents of one hash file from another: its length and its checksum.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stamp(u64, [u8; CHECKSUM_BYTES]);

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let (mut file, mut checksum) = (open_plain(path)?, [0; CHECKSUM_BYTES]);
        let length = file.seek(SeekFrom::End(-(CHECKSUM_BYTES as i64)))?;
        file.read_exact(&mut checksum).map(|()| Self(length, checksum))
    }
}

/// Says why a table could not be saved to `path`.
pub fn check_target(path: &Path) -> io::Result<()> {
    if path.exists() && read_header(&mut open_plain(path)?)?.iter().zip(&MAGIC).any(|(a, b)| a != b)
    {
        return Err(io::Error::other("it exists, and is not a Ravelin hash file"));
    }
    files::check_writable(path)
}

/// Writes `table` to `path`, unless that is some other kind of file. A failure leaves the file that
/// was there whole. Unless that file is the table's `origin` it is kept, under the name returned.
pub fn save(
    table: &TranspositionTable,
    evaluation: Fingerprint,
    path: &Path,
    origin: Option<Stamp>,
) -> io::Result<(Stamp, Option<PathBuf>)> {
    check_target(path)?;
    let (path, mut kept) = (&files::target_of(path), None);
    remove_interrupted_saves(path);
    let written = files::write_atomically(path, |file| {
        write(table, evaluation, file)?;
        // The old file keeps its name for as long as possible.
        file.flush()?;
        file.get_ref().sync_all()?;
        let is_origin = origin.is_some() && Stamp::of(path).ok() == origin;
        if !is_origin && fs::metadata(path).is_ok_and(|old| old.len() > 0) {
            let mut names = (1u64..).map(|number| path.with_added_extension(number.to_string()));
            let free =
                names.find(|name| name.symlink_metadata().is_err()).expect("names never end");
            fs::rename(path, &free)?;
            kept = Some(free);
        }
        Ok(())
    });
    if let (Err(_), Some(kept)) = (&written, &kept) {
        fs::rename(kept, path)?;
    }
    written?;
    Ok((Stamp::of(path)?, kept))
}

/// Where a temporary file needs a name, a killed process leaves the start of one as `.NAME.XXXXXX`.
fn remove_interrupted_saves(path: &Path) {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return };
    let prefix = format!(".{}.", name.display());
    let is_cut_short = |path: &Path| -> io::Result<bool> {
        let mut file = open_plain(path)?;
        let (header, length) = (read_header(&mut file)?, file.metadata()?.len());
        Ok(matches!(check_header(&header, length), Err(LoadError::Length)))
    };
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name().display().to_string();
        let is_temporary = name.strip_prefix(&prefix).is_some_and(|random| random.len() == 6);
        if is_temporary && is_cut_short(&entry.path()).unwrap_or(false) {
            // Only tidying, which must not stand in the way of the save.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Reads a table of at most `max_megabytes` from `path`. Its static evaluations are dropped if they
/// are not those of `evaluation`; what was searched is always kept.
pub fn load(
    path: &Path,
    evaluation: Fingerprint,
    max_megabytes: usize,
) -> Result<(TranspositionTable, Stamp), LoadError> {
    let (file, stamp) = (open_plain(path)?, Stamp::of(path));
    Ok((read(&file, file.metadata()?.len(), evaluation, max_megabytes)?, stamp?))
}

fn read_header(file: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut header = Vec::new();
    file.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    Ok(header)
}

/// Writes the bytes of a hash file.
pub fn write(
    table: &TranspositionTable,
    evaluation: Fingerprint,
    file: &mut impl Write,
) -> io::Result<()> {
    let mut checksum = crc32fast::Hasher::new();
    let mut put = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    put(&MAGIC)?;
    put(&VERSION.to_le_bytes())?;
    put(&u32::from(table.age()).to_le_bytes())?;
    for number in
        [start_key(), evaluation.0, table.megabytes() as u64, table.buckets().len() as u64]
    {
        put(&number.to_le_bytes())?;
    }
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    for words in table.buckets().as_flattened().chunks(CHUNK_BYTES / 8) {
        chunk.clear();
        chunk.extend(words.iter().flat_map(|word| word.load(Relaxed).to_le_bytes()));
        put(&chunk)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())
}

/// Reads a hash file of `length` bytes. Nothing is allocated until its header agrees with that.
pub fn read(
    mut file: impl Read,
    length: u64,
    evaluation: Fingerprint,
    max_megabytes: usize,
) -> Result<TranspositionTable, LoadError> {
    let header = read_header(&mut file)?;
    let (megabytes, age, saved_with) = check_header(&header, length)?;
    if megabytes > max_megabytes as u64 {
        return Err(LoadError::TooLarge { needed: megabytes, available: max_megabytes });
    }

    let table = TranspositionTable::new(megabytes as usize)?;
    table.set_age(age);
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&header);
    let mut chunk = vec![0; CHUNK_BYTES];
    for words in table.buckets().as_flattened().chunks(CHUNK_BYTES / 8) {
        let bytes = &mut chunk[..words.len() * 8];
        file.read_exact(bytes)?;
        checksum.update(bytes);
        for (word, &bytes) in words.iter().zip(bytes.as_chunks().0) {
            word.store(u64::from_le_bytes(bytes), Relaxed);
        }
    }
    let mut stored = [0; CHECKSUM_BYTES];
    file.read_exact(&mut stored)?;
    if checksum.finalize().to_le_bytes() != stored {
        return Err(LoadError::Checksum);
    }
    if saved_with != evaluation {
        table.forget_evaluations();
    }
    Ok(table)
}

/// The table's megabytes, age and evaluation.
fn check_header(mut header: &[u8], length: u64) -> Result<(u64, u8, Fingerprint), LoadError> {
    header = header.strip_prefix(&MAGIC).ok_or(LoadError::Foreign)?;
    let version = u32::from_le_bytes(field(&mut header)?);
    if version != VERSION {
        return Err(LoadError::Version(version));
    }
    let age = u32::from_le_bytes(field(&mut header)?);
    if u64::from_le_bytes(field(&mut header)?) != start_key() {
        return Err(LoadError::Keys);
    }
    let evaluation = Fingerprint(u64::from_le_bytes(field(&mut header)?));
    let megabytes = u64::from_le_bytes(field(&mut header)?);
    let bytes = u128::from(u64::from_le_bytes(field(&mut header)?)) * BUCKET_BYTES as u128;
    let is_whole = bytes + (HEADER_BYTES + CHECKSUM_BYTES) as u128 == length.into();
    if megabytes == 0 || bytes != u128::from(megabytes) << 20 || !is_whole {
        return Err(LoadError::Length);
    }
    Ok((megabytes, age as u8, evaluation))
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

    const EVALUATION: Fingerprint = Fingerprint(7);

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
        write(&table, EVALUATION, &mut bytes).unwrap();
        (table, bytes)
    }

    fn read_all(bytes: &[u8]) -> Result<TranspositionTable, LoadError> {
        read(bytes, bytes.len() as u64, EVALUATION, 1)
    }

    #[test]
    fn a_table_comes_back_as_it_was() {
        let (table, bytes) = saved();
        let loaded = read_all(&bytes).unwrap();
        assert_eq!((loaded.megabytes(), loaded.age()), (1, 5));
        assert!(words(&loaded) == words(&table));
    }

    #[test]
    fn the_evaluations_of_another_network_are_dropped() {
        let (table, bytes) = saved();
        let loaded = read(&bytes[..], bytes.len() as u64, Fingerprint(8), 1).unwrap();
        assert!(words(&loaded) != words(&table));
        table.forget_evaluations();
        assert!(words(&loaded) == words(&table));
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

    #[test]
    fn a_save_removes_what_an_interrupted_one_has_left_and_nothing_else() {
        let (folder, (table, bytes)) = (tempfile::tempdir().unwrap(), saved());
        let beside = [
            (".night.Xy3abc", &bytes[..5000]),
            (".night.backup", &bytes),
            (".night.readme", b"notes"),
            (".other.Xy3abc", &bytes[..5000]),
        ];
        beside.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        save(&table, EVALUATION, &folder.path().join("night"), None).unwrap();
        assert_eq!(
            beside.map(|(name, _)| folder.path().join(name).exists()),
            [false, true, true, true]
        );
    }

    #[test]
    fn a_table_larger_than_memory_is_refused() {
        let (_, bytes) = saved();
        let loaded = read(&bytes[..], bytes.len() as u64, EVALUATION, 0);
        assert!(matches!(loaded, Err(LoadError::TooLarge { needed: 1, available: 0 })));
    }
}
