//! A regular file that a result will replace, and the rules for when that is allowed.

use super::kind::{self, Kind};
use super::{cannot_write, shared};
use crate::cli::note;
use crate::files::{check_writable, open_plain, target_of, write_atomically};
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(in crate::cli) struct Target {
    path: PathBuf,
    replaces: Replaces,
}

/// What the file is allowed to contain at the moment when it is replaced.
#[derive(Clone, Copy)]
enum Replaces {
    EarlierOutput(Kind),
    /// The file is an input of `analyse`, and must still have the checksum that it had before it
    /// was read.
    Original(Checksum),
    Anything,
}

impl Target {
    pub(super) fn new(
        path: &Path,
        kind: Kind,
        is_input: bool,
        force: bool,
    ) -> anyhow::Result<Self> {
        check_writable(path)?;
        let replaces = if is_input {
            ensure!(kind == Kind::Analysis, "it is one of the input files; name another file");
            Replaces::Original(Checksum::of(&open_plain(path)?)?)
        } else if force {
            Replaces::Anything
        } else {
            if path.exists() {
                ensure_earlier_output(&open_plain(path)?, kind)?;
            }
            Replaces::EarlierOutput(kind)
        };
        Ok(Self { path: path.to_owned(), replaces })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_original(&self) -> bool {
        matches!(self.replaces, Replaces::Original(_))
    }

    /// Replaces the file with the contents of `new`, unless the file now holds something that must
    /// be kept.
    pub(super) fn replace_with(&self, new: &File) -> anyhow::Result<()> {
        let old = shared::lock(&self.path)?;
        match (self.replaces, old.as_ref().map(|it| it.as_file())) {
            (Replaces::Original(before), old) => ensure!(
                old.map(Checksum::of).transpose()? == Some(before),
                "it has changed since it was read, and is left as it is"
            ),
            (Replaces::EarlierOutput(kind), Some(old)) => {
                ensure_earlier_output(old, kind)?;
                // The earlier analysis may be the only copy of its games, or a person may have
                // added notes to it. If so, it is kept under another name.
                if kind == Kind::Analysis && !kind::has_all_games_of(new, old)? {
                    let kept = self.put_beside("old", old)?;
                    let (path, kept) = (self.path.display(), kept.display());
                    note(format_args!("{path} had other games or notes, and is kept as {kept}"));
                }
            }
            _ => {}
        }
        Ok(copy(new, &self.path)?)
    }

    /// Copies `contents` to a new file such as `games.LABEL.pgn`, or `games.LABEL-2.pgn` if that is taken.
    pub(super) fn put_beside(&self, label: &str, contents: &File) -> anyhow::Result<PathBuf> {
        let beside = if self.path.is_symlink() { target_of(&self.path) } else { self.path.clone() };
        let name = |number: u64| {
            let label = if number == 1 { label.to_owned() } else { format!("{label}-{number}") };
            beside
                .with_extension(label)
                .with_added_extension(beside.extension().unwrap_or_default())
        };
        let create = |path: PathBuf| match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => None,
            created => Some((path, created.map(drop))),
        };
        let (path, created) = (1..).map(name).find_map(create).expect("the names never end");
        created.with_context(|| cannot_write(&path))?;
        // Give the new file the target's permissions, so that the copy of a private file is private
        // too.
        if let Some(old) = fs::metadata(&beside).ok().filter(|it| !it.permissions().readonly()) {
            _ = fs::set_permissions(&path, old.permissions());
        }
        let copied = copy(contents, &path).inspect_err(|_| _ = fs::remove_file(&path));
        copied.with_context(|| cannot_write(&path))?;
        Ok(path)
    }
}

fn ensure_earlier_output(file: &File, kind: Kind) -> anyhow::Result<()> {
    ensure!(
        file.metadata()?.len() == 0 || kind.is_in(file)?,
        "it exists and is not {kind}; name another file, or replace it with --force"
    );
    Ok(())
}

fn copy(mut contents: &File, path: &Path) -> io::Result<()> {
    contents.rewind()?;
    write_atomically(path, |file| io::copy(&mut contents, file).map(drop))
}

/// The length and CRC-32 of a file. The modification time is not used, because its resolution can
/// be too coarse to reveal an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Checksum(u64, u32);

impl Checksum {
    fn of(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let (mut reader, mut sum) = (BufReader::new(file), crc32fast::Hasher::new());
        while !reader.fill_buf()?.is_empty() {
            sum.update(reader.buffer());
            reader.consume(reader.buffer().len());
        }
        Ok(Self(reader.stream_position()?, sum.finalize()))
    }
}
