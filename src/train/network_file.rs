//! Reading and writing the networks that the user names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::input::read_bounded;
use crate::eval::nnue::{MAX_FILE_LEN, Network, NetworkFile};
use crate::files;

/// The network in a file, or without one the network that is built in.
pub(super) fn read(path: Option<&Path>) -> Result<NetworkFile> {
    let Some(path) = path else { return Ok(NetworkFile::from_bytes(Network::EMBEDDED_BYTES)?) };
    read_bounded(path, MAX_FILE_LEN)
        .and_then(|bytes| Ok(NetworkFile::from_bytes(&bytes)?))
        .with_context(|| format!("cannot use the network {}", path.display()))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    naming(path, files::write_atomically(path, |file| file.write_all(bytes)))
}

/// Fails if [`write()`] would.
pub(super) fn check_writable(path: &Path) -> Result<()> {
    naming(path, files::check_writable(path))
}

/// Fails if writing to `out` would replace a file.
pub(super) fn check_absent(out: &Path) -> Result<()> {
    ensure!(!out.exists(), "{} exists; delete it or choose another --out", out.display());
    Ok(())
}

fn naming(path: &Path, written: io::Result<()>) -> Result<()> {
    written.with_context(|| format!("cannot write {}", path.display()))
}
