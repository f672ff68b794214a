//! Writes the commands' output files without destroying a user's data.
//!
//! A [`Destination`] is chosen before the work starts, so that a file which must not be replaced is
//! refused at once. The result is then written to a [`Draft`]. The file is checked again just
//! before the draft replaces it, because it may have changed in the meantime.

mod draft;
mod kind;
mod shared;
mod target;

pub(super) use draft::Draft;
pub(super) use kind::{ANALYST_TAGS, Kind, PAGE_GENERATOR};
pub(super) use shared::rewrite;

use crate::files::target_of;
use crate::notation::text::Archive;
use anyhow::{Context, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use target::Target;

/// The facts that decide whether an existing file may be replaced.
#[derive(Clone, Copy)]
pub(super) struct ReplacePolicy<'a> {
    /// The files that the command reads.
    pub inputs: &'a [PathBuf],
    /// Whether `--force` was given.
    pub force: bool,
}

/// Where a result goes.
#[derive(Clone)]
pub(super) enum Destination {
    Stdout,
    /// A device or a pipe, which is written to and not replaced.
    Device(PathBuf),
    File(Target),
}

impl Destination {
    /// The destination that `path` names, or an error if a result of this `kind` may not be written
    /// there. `-` is standard output.
    pub fn choose(path: &Path, kind: Kind, policy: ReplacePolicy) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            ensure_apart(policy.inputs, Handle::stdout())?;
            return Ok(Self::Stdout);
        }
        if fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(Self::Device(path.to_owned()));
        }
        ensure!(
            !Archive::is_named(path),
            "{}: the output is not compressed; name another file, or pipe it into a compressor",
            cannot_write(path)
        );
        let is_input = plain_handle(path).is_some_and(|file| is_among(&file, policy.inputs));
        let target = Target::new(path, kind, is_input, policy.force);
        target.map(Self::File).with_context(|| cannot_write(path))
    }

    /// The path of the file, if it is one of the command's inputs.
    pub fn original(&self) -> Option<&Path> {
        match self {
            Self::File(target) if target.is_original() => Some(target.path()),
            _ => None,
        }
    }

    /// Whether both destinations lead to the same place, so that their results would overwrite or
    /// mix with each other.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stdout, Self::Stdout) => true,
            (Self::Stdout, Self::File(it)) | (Self::File(it), Self::Stdout) => {
                plain_handle(it.path()).is_some_and(|it| Some(it) == Handle::stdout().ok())
            }
            (Self::File(one), Self::File(other)) => place(one.path()) == place(other.path()),
            _ => false,
        }
    }

    /// Starts an empty draft for this destination.
    pub fn begin(&self) -> anyhow::Result<Draft> {
        Ok(match self {
            Self::Stdout => Draft::of_stream(io::stdout()),
            Self::Device(path) => {
                Draft::of_stream(File::create(path).with_context(|| cannot_write(path))?)
            }
            Self::File(target) => {
                Draft::of_file(target.clone()).with_context(|| cannot_write(target.path()))?
            }
        })
    }

    /// Starts a draft and lets `write` fill it.
    pub fn draft(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<Draft> {
        let mut draft = self.begin()?;
        draft.add(write)?;
        Ok(draft)
    }
}

/// Fails if `stream` is redirected to one of the `inputs`. The command would keep reading its own
/// output and never finish.
pub(super) fn ensure_apart(inputs: &[PathBuf], stream: io::Result<Handle>) -> anyhow::Result<()> {
    ensure!(
        !stream.is_ok_and(|stream| is_among(&stream, inputs)),
        "the output goes to a file that is being read; name a file with --output"
    );
    Ok(())
}

fn is_among(file: &Handle, inputs: &[PathBuf]) -> bool {
    let handle = |path: &PathBuf| match path == Path::new("-") {
        true => Handle::stdin().ok(),
        false => plain_handle(path),
    };
    file.as_file().metadata().is_ok_and(|it| it.is_file())
        && inputs.iter().filter_map(handle).any(|input| input == *file)
}

/// Opens `path` only if it is a regular file, because opening a named pipe can block for ever.
fn plain_handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// A canonical path for comparing two files. Unlike `fs::canonicalize`, it works for a file that
/// does not exist yet.
fn place(path: &Path) -> PathBuf {
    let file = target_of(path);
    target_of(&folder_of(&file)).join(file.file_name().unwrap_or_default())
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file.parent().unwrap_or(file))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
