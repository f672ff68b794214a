//! Opens files and pipes, and unpacks those that are compressed.

use super::chunks::Chunks;
use super::{Text, TextError};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
#[cfg(feature = "cli")]
use {
    super::{Archive, unpack},
    std::io::Seek,
    std::sync::Arc,
};

impl Text<'_> {
    /// Opens a file, or standard input for `-`. With the feature `cli`, it may be compressed.
    pub fn open(path: &Path) -> Result<Self, TextError> {
        let name = Self::name_of(path);
        let open = || {
            if path == Path::new("-") {
                return Self::of_pipe(&name, io::stdin());
            }
            let file = File::open(path)?;
            if file.metadata()?.is_file() {
                Self::of_file(&name, file)
            } else {
                Self::of_pipe(&name, file)
            }
        };
        open().map_err(|cause| TextError::Unreadable { name, cause })
    }

    /// The name by which messages refer to `path`.
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") {
            "standard input".to_owned()
        } else {
            path.display().to_string()
        }
    }

    /// Reads a regular file, as [`Self::open`] does. Messages refer to it as `name`.
    pub(crate) fn of_file(name: &str, file: File) -> io::Result<Self> {
        let length = Some(file.metadata()?.len());
        #[cfg(feature = "cli")]
        if let Some(format) = format_of(&file)? {
            let file = Arc::new(file);
            let packed = Some(Arc::clone(&file));
            let chunks = Chunks::from_thread(false, move |funnel| match format {
                Archive::Zip => unpack::zip(file, funnel),
                _ => unpack::stream(format, file, funnel),
            })?;
            return Ok(Self { length, packed, ..Self::of_chunks(name, chunks) });
        }
        Ok(Self { length, ..Self::new(name, file) })
    }

    fn of_pipe(name: &str, mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let chunks = Chunks::from_thread(true, move |funnel| {
            let start = start_of(&mut pipe)?;
            let mut whole = start.chain(pipe);
            #[cfg(feature = "cli")]
            if let Some(format) = Archive::of(&start) {
                return unpack::stream(format, whole, funnel);
            }
            funnel.pour(&mut whole)
        })?;
        Ok(Self::of_chunks(name, chunks))
    }
}

#[cfg(feature = "cli")]
fn format_of(mut file: &File) -> io::Result<Option<Archive>> {
    let start = start_of(&mut file)?;
    file.rewind()?;
    Ok(Archive::of(&start))
}

/// Reads the bytes that tell a compressed file from others.
fn start_of(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(4).read_to_end(&mut start)?;
    Ok(start)
}
