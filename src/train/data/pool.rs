//! A folder of sample files, each written once and never changed. Their samples are in the order
//! of their games.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::sample::Sample;
use crate::files::write_atomically;

const MAGIC: &[u8; 8] = b"RAVLDATA";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const EXTENSION: &str = ".samples";

/// The folder that `generate` fills and `train` reads, perhaps at the same time.
pub(in crate::train) struct Pool {
    folder: PathBuf,
}

impl Pool {
    /// The most samples that [`Self::read_evenly`] shows at once.
    pub const BATCH: usize = 16_384;

    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        Ok(Self::at(folder))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The name of the file that holds part `index` of the games played from `seed`.
    pub fn name(seed: u64, index: u64) -> String {
        format!("{seed}-{index:06}{EXTENSION}")
    }

    /// The names of the sample files, in order. Other files are ignored.
    pub fn names(&self) -> Result<Vec<String>> {
        let entries = fs::read_dir(&self.folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries =
            entries.with_context(|| format!("cannot read the folder {}", self.folder.display()))?;
        let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(EXTENSION)).collect();
        names.sort();
        Ok(names)
    }

    /// The indices of the pool's files that were made from `seed`.
    pub fn indices(&self, seed: u64) -> Result<BTreeSet<u64>> {
        let prefix = format!("{seed}-");
        let index =
            |name: &String| name.strip_prefix(&prefix)?.strip_suffix(EXTENSION)?.parse().ok();
        Ok(self.names()?.iter().filter_map(index).collect())
    }

    /// The seeds whose games the pool holds, as far as the names of its files tell.
    pub fn seeds(&self) -> Result<BTreeSet<u64>> {
        let seed = |name: &String| name.split_once('-')?.0.parse().ok();
        Ok(self.names()?.iter().filter_map(seed).collect())
    }

    /// The number of samples in all files.
    pub fn len(&self) -> Result<u64> {
        self.names()?.iter().map(|name| Ok(self.open(name)?.map_or(0, |file| file.len))).sum()
    }

    pub fn write(&self, name: &str, samples: &[Sample]) -> Result<()> {
        let path = self.folder.join(name);
        write_atomically(&path, |file| {
            file.write_all(MAGIC)?;
            file.write_all(&VERSION.to_le_bytes())?;
            file.write_all(&(Sample::BYTES as u32).to_le_bytes())?;
            file.write_all(&(samples.len() as u64).to_le_bytes())?;
            file.write_all(&[0; 8])?;
            let mut bytes = Vec::new();
            samples.chunks(1 << 15).try_for_each(|part| {
                bytes.clear();
                part.iter().for_each(|sample| bytes.extend_from_slice(&sample.to_bytes()));
                file.write_all(&bytes)
            })
        })
        .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Opens a file and checks its header. `None` if it has left the pool since it was listed.
    pub fn open(&self, name: &str) -> Result<Option<SampleFile>> {
        let path = self.folder.join(name);
        let opened = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(anyhow::Error::from),
        };
        let checked = opened.and_then(|mut file| Ok((read_header(&mut file)?, file)));
        let (len, file) =
            checked.with_context(|| format!("cannot use the samples in {}", path.display()))?;
        Ok(Some(SampleFile { path, file, len }))
    }

    /// Shows about `limit` samples to `visit`, in batches and evenly from all files, each with the
    /// share that is then done. Returns their exact number.
    pub fn read_evenly(&self, limit: u64, mut visit: impl FnMut(&[Sample], f64)) -> Result<u64> {
        let (names, mut count, mut batch) = (self.names()?, 0, Vec::new());
        for (index, name) in names.iter().enumerate() {
            let Some(mut file) = self.open(name)? else { continue };
            let share = file.len.min(limit.div_ceil(names.len() as u64));
            for start in (0..share).step_by(Self::BATCH) {
                batch.clear();
                file.read(start, (share - start).min(Self::BATCH as u64) as usize, &mut batch)?;
                count += batch.len() as u64;
                visit(&batch, (index as f64 + start as f64 / share as f64) / names.len() as f64);
            }
        }
        ensure!(count > 0, "there are no sample files in {}", self.folder.display());
        Ok(count)
    }

    /// Deletes the oldest files until at most `limit` samples are left, sparing the newest one.
    pub fn trim(&self, limit: u64) -> Result<()> {
        let mut files = Vec::new();
        for name in self.names()? {
            // Opening checks the header, so a file that is not ours is never deleted.
            if let Some(SampleFile { path, file, len }) = self.open(&name)? {
                files.push((file.metadata()?.modified()?, path, len));
            }
        }
        files.sort();
        let mut total: u64 = files.iter().map(|(.., len)| len).sum();
        files.pop();
        for (_, path, len) in files {
            if total <= limit {
                break;
            }
            match fs::remove_file(&path) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).with_context(|| format!("cannot delete {}", path.display()));
                }
                _ => total -= len,
            }
        }
        Ok(())
    }
}

/// Checks a sample file's header and length, and returns its number of samples.
fn read_header(file: &mut File) -> Result<u64> {
    let size = file.metadata()?.len();
    ensure!(size >= HEADER_BYTES as u64, "it is truncated: {size} bytes are less than a header");
    let mut header = [[0; 8]; HEADER_BYTES / 8];
    file.read_exact(header.as_flattened_mut())?;
    ensure!(header[0] == *MAGIC, "it is not a sample file of ravelin-train");
    let [_, format, len, _] = header.map(u64::from_le_bytes);
    let (version, record) = (format as u32, format >> 32);
    ensure!(
        version == VERSION,
        "it has format version {version}, and this trainer reads {VERSION}"
    );
    ensure!(
        record == Sample::BYTES as u64,
        "its samples have {record} bytes, not {}",
        Sample::BYTES
    );
    ensure!(len > 0, "it holds no samples");
    let expected = len.saturating_mul(record).saturating_add(HEADER_BYTES as u64);
    ensure!(size >= expected, "it is truncated: {size} of {expected} bytes");
    ensure!(size == expected, "it is too long: {size} bytes in place of {expected}");
    Ok(len)
}

/// An open file of the pool.
pub(in crate::train) struct SampleFile {
    path: PathBuf,
    file: File,
    /// The number of samples, at least one.
    pub len: u64,
}

impl SampleFile {
    /// Appends the samples from `start` on: `count` of them, or as many as are left.
    pub fn read(&mut self, start: u64, count: usize, samples: &mut Vec<Sample>) -> Result<()> {
        let mut records = vec![[0; Sample::BYTES]; (self.len - start).min(count as u64) as usize];
        self.file
            .seek(SeekFrom::Start(HEADER_BYTES as u64 + start * Sample::BYTES as u64))
            .and_then(|_| self.file.read_exact(records.as_flattened_mut()))
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        for (record, index) in records.iter().zip(start..) {
            let damaged =
                || format!("{} is damaged: sample {index} is not a position", self.path.display());
            samples.push(Sample::from_bytes(record).with_context(damaged)?);
        }
        Ok(())
    }
}
