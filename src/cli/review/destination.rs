//! Where the page and the puzzles go. It is settled before the work, and never harms the games.

use super::{Args, page};
use crate::cli::output;
use crate::files::check_writable;
use anyhow::{Context, ensure};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{self, Path, PathBuf};

#[derive(PartialEq)]
pub(super) enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    /// The destinations of the page or JSON, and of the puzzles.
    pub fn choose(args: &Args) -> anyhow::Result<(Self, Option<Self>)> {
        let output = match &args.output {
            Some(path) => Self::named(path, &args.file)?,
            None if args.json || !args.file.is_file() || args.file == Path::new("-") => {
                Self::named(Path::new("-"), &args.file)?
            }
            None => {
                let path = args.file.with_extension("html");
                let name = path.display();
                ensure!(
                    !path.exists() || is_page(&path),
                    "{name} exists and is no review; name a file with --output"
                );
                Self::named(&path, &args.file)?
            }
        };
        let puzzles =
            args.puzzles.as_ref().map(|path| Self::named(path, &args.file)).transpose()?;
        let is_shared = match (&output, &puzzles) {
            (Self::File(one), Some(Self::File(other))) => {
                path::absolute(one)? == path::absolute(other)? || is_same_file(one, other)
            }
            (output, puzzles) => puzzles.as_ref() == Some(output),
        };
        ensure!(!is_shared, "the puzzles need a file of their own");
        Ok((output, puzzles))
    }

    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match self {
            Self::File(path) => output::write_whole(path, |file| Ok(write(file)?)),
            Self::Stdout => {
                let mut out = BufWriter::new(io::stdout().lock());
                write(&mut out)?;
                Ok(out.flush()?)
            }
        }
    }

    fn named(path: &Path, input: &Path) -> anyhow::Result<Self> {
        const HARM: &str = "the output would go into the file of games; name another";
        if path == Path::new("-") {
            output::ensure_apart(input, Handle::stdout()).ok().context(HARM)?;
            return Ok(Self::Stdout);
        }
        if path.is_file() {
            output::ensure_apart(input, Handle::from_path(path)).ok().context(HARM)?;
        }
        // A device or a pipe is only opened when there is something to write.
        if !fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Self::File(path.to_owned()))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether `path` is empty or an earlier page, which may be replaced unasked.
fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok()
        && (start.is_empty() || String::from_utf8_lossy(&start).contains(page::GENERATOR))
}
