//! A result that is being written.

use super::target::Target;
use super::{cannot_write, folder_of};
use crate::files::target_of;
use anyhow::Context;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// A result that is being written. A stream receives each part at once, but a file is untouched
/// until [`Draft::commit`].
pub(in crate::cli) struct Draft(DraftStore);

enum DraftStore {
    Stream(Box<dyn Write + Send>),
    /// A temporary file and the file that it will replace. The temporary file has no name, so even
    /// a killed process leaves nothing behind.
    Held(File, Target),
}

impl Draft {
    pub(super) fn of_stream(stream: impl Write + Send + 'static) -> Self {
        Self(DraftStore::Stream(Box::new(stream)))
    }

    pub(super) fn of_file(target: Target) -> io::Result<Self> {
        let held = tempfile::tempfile_in(folder_of(&target_of(target.path())))?;
        Ok(Self(DraftStore::Held(held, target)))
    }

    /// Appends whatever `write` writes.
    pub fn add(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let add_to = |sink: &mut dyn Write| {
            let mut buffer = BufWriter::new(sink);
            write(&mut buffer)?;
            buffer.flush()
        };
        match &mut self.0 {
            DraftStore::Stream(stream) => Ok(add_to(stream)?),
            DraftStore::Held(held, target) => {
                add_to(held).with_context(|| cannot_write(target.path()))
            }
        }
    }

    /// Replaces the target file with the complete result. If that fails or is no longer allowed,
    /// the result is saved under a name such as `games.new.pgn`, and the error names that file.
    pub fn commit(self) -> anyhow::Result<()> {
        let DraftStore::Held(held, target) = self.0 else { return Ok(()) };
        target.replace_with(&held).or_else(|cause| {
            let failure = format!("{}: {cause:#}", cannot_write(target.path()));
            let kept = target.put_beside("new", &held).context(failure.clone())?;
            anyhow::bail!("{failure}. The result is in {}", kept.display())
        })
    }

    /// Saves an incomplete result under a name such as `games.partial.pgn`, and leaves the target
    /// file as it is. Returns that name, or `None` for a stream or an empty draft.
    pub fn keep_as_partial(self) -> anyhow::Result<Option<PathBuf>> {
        match self.0 {
            DraftStore::Held(held, target) if held.metadata()?.len() > 0 => {
                target.put_beside("partial", &held).map(Some)
            }
            _ => Ok(None),
        }
    }
}
