//! `--encoding`, and the input files that it applies to.

use crate::notation::text::{Encoding, Text, TextError};
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Copy)]
pub(super) struct EncodingArg {
    /// The encoding of what is not UTF-8, such as windows-1250 or koi8-r [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl EncodingArg {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Text<'static>, TextError> {
        Ok(Text::open(path)?.with_encoding(self.encoding))
    }

    /// Checks that all of `paths` can be read, so that a mistyped name is refused before any work.
    pub fn open_all(&self, paths: &[PathBuf]) -> Result<Inputs, TextError> {
        let mut length = Some(0);
        for path in paths {
            let unreadable = |cause| TextError::Unreadable { name: Text::name_of(path), cause };
            let own = plain_length(path).map_err(unreadable)?;
            length = length.zip(own).map(|(sum, own)| sum + own);
        }
        Ok(Inputs { paths: paths.to_vec(), encoding: *self, length })
    }
}

/// Files to be read one after the other.
pub(super) struct Inputs {
    paths: Vec<PathBuf>,
    encoding: EncodingArg,
    length: Option<u64>,
}

impl Inputs {
    /// What messages call all of them together, as in "{name} holds no game".
    pub fn name(&self) -> String {
        match &self.paths[..] {
            [path] => Text::name_of(path),
            paths => format!("the input of {} files", paths.len()),
        }
    }

    /// Whether messages must say which file they mean.
    pub fn are_several(&self) -> bool {
        self.paths.len() > 1
    }

    /// Their size in bytes, if all are plain files.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// Opens each file when its turn comes, since there may be more than a process can hold open.
    pub fn texts(self) -> impl Iterator<Item = Result<Text<'static>, TextError>> {
        self.paths.into_iter().map(move |path| self.encoding.open(&path))
    }
}

/// The size of a plain file. A pipe is left alone, because it can be opened only once.
fn plain_length(path: &Path) -> std::io::Result<Option<u64>> {
    if path == Path::new("-") {
        return Ok(None);
    }
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(std::io::ErrorKind::IsADirectory.into());
    }
    metadata.is_file().then(|| File::open(path).map(|_| metadata.len())).transpose()
}

/// The warning that text from this `line` of a file is read in an `encoding` that was guessed.
pub(super) fn guess_warning(name: &str, line: u64, encoding: &'static Encoding) -> String {
    format!(
        "warning: {name}:{line}: text that is not UTF-8 is read as {}, which is a guess; if it is \
         wrong, use --encoding",
        encoding.name()
    )
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // The Encoding Standard has `latin1` but not `latin-1`.
    let named = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    (named(name).or_else(|| named(&name.replace(['-', '_'], ""))))
        .ok_or("an encoding has a name such as utf-8, latin1, windows-1250, windows-1251 or koi8-r")
}
