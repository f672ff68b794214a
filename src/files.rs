//! Safe file access: opening a file never blocks, and a failed write leaves the old file intact.

#[cfg(not(target_family = "wasm"))]
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};

/// The longest chain of symbolic links that is followed. Linux has the same limit.
const MOST_LINKS: usize = 40;

/// Opens `path` for reading, and refuses anything but a regular file. Opening a named pipe could
/// block for ever.
pub fn open_plain(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}

/// Lets `write` fill a temporary file, which then replaces `path` and inherits its permissions. On
/// Linux the temporary file has no name until it is complete, so even a killed process leaves
/// nothing behind.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let file = begin_writing(path)?;
    let mut writer = BufWriter::new(file.as_file().try_clone()?);
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    file.commit()
}

/// Fails if [`write_atomically`] would be unable to start writing to `path`. It changes no file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    begin_writing(path)?.discard()
}

/// The file that a write to `path` replaces. Symbolic links are followed, even to a file that does
/// not exist yet, so that the write does not replace the link itself.
pub fn target_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let chain = iter::successors(Some(path.to_owned()), follow);
        chain.take(MOST_LINKS + 1).last().expect("the chain begins with the path")
    })
}

fn begin_writing(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it is the name of a folder"));
    }
    // The final rename would replace even a device or a read-only file, so refuse those here.
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => AtomicWriteFile::open(target_of(path)),
    }
}

/// A stand-in for WebAssembly, which has no files: `open` always fails.
#[cfg(target_family = "wasm")]
enum AtomicWriteFile {}

#[cfg(target_family = "wasm")]
impl AtomicWriteFile {
    fn open(_: PathBuf) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn as_file(&self) -> &File {
        match *self {}
    }

    fn commit(self) -> io::Result<()> {
        match self {}
    }

    fn discard(self) -> io::Result<()> {
        match self {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_atomically(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(target).unwrap() == b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_dangling_link_gets_its_file_and_a_circle_of_links_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (link, target) in [("first", "second"), ("second", "file"), ("circle", "circle")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        write_atomically(&path("first"), |file| file.write_all(b"new")).unwrap();
        assert!(write_atomically(&path("circle"), |_| Ok(())).is_err());
        assert!(["first", "second", "circle"].iter().all(|name| path(name).is_symlink()));
        assert_eq!(fs::read(path("file")).unwrap(), b"new");
        fs::write(path("plain"), "").unwrap();
        let permissions = |name| fs::metadata(path(name)).unwrap().permissions();
        assert_eq!(permissions("file"), permissions("plain"));
    }

    #[cfg(unix)]
    #[test]
    fn permissions_are_kept_and_obeyed() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        for (mode, text) in [(0o440, "old"), (0o640, "new")] {
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            assert_eq!(check_writable(&path).is_ok(), text == "new");
            let written = write_atomically(&path, |file| file.write_all(b"new"));
            assert_eq!(written.is_ok(), text == "new");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
        }
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let failed = write_atomically(&path, |file| {
            file.write_all(b"new")?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
