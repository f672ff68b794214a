//! Locks a file while it is replaced, because another Ravelin process may be writing the same file.

use crate::files::write_atomically;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// Reads the file at `path`, lets `edit` change its bytes, and writes them back. The file is
/// created if it is missing, and stays locked against other Ravelin processes throughout.
pub(in crate::cli) fn rewrite(
    path: &Path,
    edit: impl FnOnce(&mut Vec<u8>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Create the file first, because only an existing file can be locked.
    File::options().append(true).create(true).open(path)?;
    let (old, mut bytes) = (lock(path)?, Vec::new());
    if let Some(old) = &old {
        old.as_file().read_to_end(&mut bytes)?;
    }
    edit(&mut bytes)?;
    Ok(write_atomically(path, |file| file.write_all(&bytes))?)
}

/// Waits for an exclusive lock on the file at `path`. The lock is released when the handle is
/// dropped. Returns `None` if the file does not exist.
pub(super) fn lock(path: &Path) -> io::Result<Option<Handle>> {
    loop {
        // On NFS, an exclusive lock requires the file to be open for writing.
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        // If the file system does not support locks, go on without one.
        _ = file.lock();
        let locked = Handle::from_file(file)?;
        // The previous holder of the lock may have replaced the file. In that case our lock is on
        // the old file, so try again.
        if Handle::from_path(path)? == locked {
            return Ok(Some(locked));
        }
    }
}
