//! Where results go, without harm to the file that they come from.

use crate::files::write_atomically;
use anyhow::{Context, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Lets `write` fill the file at `path`, which is replaced only if it succeeds.
pub(super) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    // A device or a pipe is written to, and not replaced. A folder is refused here.
    if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return write(&mut File::create(path).with_context(cannot_write)?);
    }
    let mut failure = None;
    let written = write_atomically(path, |file| {
        failure = write(file).err();
        if failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
    });
    match failure {
        Some(cause) => Err(cause.context(format!("{} was not written", path.display()))),
        None => written.with_context(cannot_write),
    }
}

/// Refuses to read a file that `stream` writes to: its end would never come.
pub(super) fn ensure_apart(input: &Path, stream: io::Result<Handle>) -> anyhow::Result<()> {
    let input = match input {
        _ if input == Path::new("-") => Handle::stdin().ok(),
        // Opening a named pipe could wait for ever.
        _ => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    let input = input.filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    ensure!(
        input.is_none() || input != stream.ok(),
        "the output goes to the file that is being read; use --output to replace that file"
    );
    Ok(())
}
