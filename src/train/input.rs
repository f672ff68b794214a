//! Reading the files that the user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// Reads a whole file. It refuses one of more than `limit` bytes, which cannot be of the expected
/// kind.
pub(super) fn read_bounded(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure!(
        metadata.len() <= limit,
        "it is too long: {} bytes, of at most {limit}",
        metadata.len()
    );
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
