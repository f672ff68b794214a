//! Reading the files that the user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::eval::Network;
use crate::eval::network::Parameters;

/// The whole of a file that cannot be of the wanted kind if it has more than `limit` bytes.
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

/// The network in a file, or without one the network that is built in.
pub(super) fn read_parameters(path: Option<&Path>) -> Result<Parameters> {
    let Some(path) = path else { return Ok(Parameters::from_bytes(Network::EMBEDDED_BYTES)?) };
    read_bounded(path, 64 << 20)
        .and_then(|bytes| Ok(Parameters::from_bytes(&bytes)?))
        .with_context(|| format!("cannot use the network {}", path.display()))
}
