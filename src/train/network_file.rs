//! Reading and writing the networks that the user names.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::input::read_bounded;
use crate::eval::nnue::{Network, Parameters};
use crate::files::write_atomically;

/// The network in a file, or without one the network that is built in.
pub(super) fn read(path: Option<&Path>) -> Result<Parameters> {
    let Some(path) = path else { return Ok(Parameters::from_bytes(Network::EMBEDDED_BYTES)?) };
    read_bounded(path, 64 << 20)
        .and_then(|bytes| Ok(Parameters::from_bytes(&bytes)?))
        .with_context(|| format!("cannot use the network {}", path.display()))
}

pub(super) fn write(path: &Path, parameters: &Parameters) -> Result<()> {
    write_atomically(path, |file| file.write_all(&parameters.to_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}
