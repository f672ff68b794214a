//! Changing a file that another Ravelin may be changing too.

use crate::files::write_atomically;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// Lets `edit` change the bytes of a file, which is made if it is missing. No other Ravelin replaces
/// the file between the reading and the writing.
pub(in crate::cli) fn rewrite(
    path: &Path,
    edit: impl FnOnce(&mut Vec<u8>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Only a file that exists can be locked.
    File::options().append(true).create(true).open(path)?;
    let (old, mut bytes) = (lock(path)?, Vec::new());
    if let Some(old) = &old {
        old.as_file().read_to_end(&mut bytes)?;
    }
    edit(&mut bytes)?;
    Ok(write_atomically(path, |file| file.write_all(&bytes))?)
}

/// Waits for its turn to replace the file at `path`, if there is one. The turn ends with the handle.
pub(super) fn lock(path: &Path) -> io::Result<Option<Handle>> {
    loop {
        // Over NFS a lock needs the right to write.
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        // A file system without locks is no reason to refuse the result.
        _ = file.lock();
        let locked = Handle::from_file(file)?;
        // Whoever had the lock before may have put another file under this name.
        if Handle::from_path(path)? == locked {
            return Ok(Some(locked));
        }
    }
}
