//! `--encoding`, and the input files that it applies to.

use super::{complain, note};
use crate::notation::pgn::Problem;
use crate::notation::text::{Encoding, Text, TextError, TextLine};
use indicatif::ProgressBar;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Copy)]
pub(super) struct EncodingArg {
    /// The encoding of input that is not valid UTF-8, such as windows-1250 or koi8-r [default:
    /// guessed]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

impl EncodingArg {
    /// Opens a file, or standard input for `-`. Either may be compressed.
    pub fn open(&self, path: &Path) -> Result<Text<'static>, TextError> {
        Ok(Text::open(path)?.with_encoding(self.encoding))
    }

    /// Checks that all of `paths` can be read, so that a mistyped name is refused before any work.
    pub fn open_all(&self, paths: &[PathBuf]) -> Result<InputFiles, TextError> {
        let mut length = Some(0);
        for path in paths {
            let unreadable = |cause| TextError::Unreadable { name: Text::name_of(path), cause };
            let own = plain_length(path).map_err(unreadable)?;
            length = length.zip(own).map(|(sum, own)| sum + own);
        }
        Ok(InputFiles { paths: paths.to_vec(), encoding: *self, length })
    }
}

/// Input files that are read one after the other.
pub(super) struct InputFiles {
    paths: Vec<PathBuf>,
    encoding: EncodingArg,
    length: Option<u64>,
}

impl InputFiles {
    /// A name for the whole input, for messages such as "{name} holds no game".
    pub fn name(&self) -> String {
        match &self.paths[..] {
            [path] => Text::name_of(path),
            paths => format!("the input of {} files", paths.len()),
        }
    }

    /// Whether there is more than one file, so that messages must name the file that they mean.
    pub fn are_several(&self) -> bool {
        self.paths.len() > 1
    }

    /// The total size in bytes, or `None` if any input is not a regular file.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// Opens the files one at a time, because there may be more of them than a process can have
    /// open.
    pub fn texts(self) -> impl Iterator<Item = Result<Text<'static>, TextError>> {
        self.paths.into_iter().map(move |path| self.encoding.open(&path))
    }
}

/// The lines of a file of positions. The first that needs a guessed encoding causes a warning.
pub(super) struct Records<'a> {
    text: Text<'a>,
    /// The bar to hide for the warning, until that has been given.
    bar: Option<&'a ProgressBar>,
}

impl<'a> Records<'a> {
    pub fn new(text: Text<'a>, bar: &'a ProgressBar) -> Self {
        Self { text, bar: Some(bar) }
    }

    pub fn text(&self) -> &Text<'a> {
        &self.text
    }
}

impl Iterator for Records<'_> {
    type Item = Result<TextLine, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.text.next_record()?;
        if let (Ok(line), Some(encoding)) = (&line, self.text.guessed_encoding())
            && let Some(bar) = self.bar.take_if(|_| !line.text.is_ascii())
        {
            bar.suspend(|| note(guess_warning(self.text.name(), line.number, encoding)));
        }
        Some(line)
    }
}

/// Prints the problems of the game with this `number` in the file `name`.
pub(super) fn report_problems(name: &str, number: u64, problems: &[Problem]) {
    for Problem { line, fault } in problems {
        if fault.is_warning() {
            note(format_args!("warning: {name}:{line}: {fault}"));
        } else {
            complain(format_args!("{name}:{line}: game {number}: {fault}"));
        }
    }
}

/// Checks that a regular file can be opened, and returns its size. A pipe is not opened here,
/// because opening and closing it could lose its data.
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

/// The warning that the file `name` has text at `line` that is not UTF-8, and that its `encoding`
/// was guessed.
pub(super) fn guess_warning(name: &str, line: u64, encoding: &'static Encoding) -> String {
    format!(
        "warning: {name}:{line}: text that is not UTF-8 is read as {}, which is a guess; if it is \
         wrong, use --encoding",
        encoding.name()
    )
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // The WHATWG Encoding Standard knows `latin1` but not `latin-1`, so also try the name without
    // separators.
    let named = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    (named(name).or_else(|| named(&name.replace(['-', '_'], ""))))
        .ok_or("an encoding has a name such as utf-8, latin1, windows-1250, windows-1251 or koi8-r")
}
