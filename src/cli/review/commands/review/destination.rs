//! Chooses where the outputs of `review` go before any search starts, and writes them at the end.

use super::ReviewArgs;
use crate::cli::output::{Destination, Draft, Kind, ReplacePolicy};
use crate::cli::review::pipeline::Collection;
use crate::cli::review::{json, page, puzzles};
use crate::cli::{note, printable};
use crate::notation::text::Archive;
use anyhow::ensure;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) struct ReviewOutputs {
    review: Destination,
    is_json: bool,
    puzzles: Option<Destination>,
    /// The file name that Ravelin chose for the page, if the user gave no `--output`.
    chosen_name: Option<PathBuf>,
}

impl ReviewOutputs {
    pub fn choose(args: &ReviewArgs) -> anyhow::Result<Self> {
        let policy = ReplacePolicy { inputs: &args.files, force: args.games.force };
        let is_plain = |it: &&PathBuf| *it != Path::new("-") && it.is_file();
        let unpacked =
            |it: &PathBuf| if Archive::is_named(it) { it.with_extension("") } else { it.clone() };
        let beside = args.files.iter().find(is_plain).map(|it| unpacked(it).with_extension("html"));
        let chosen_name = beside.filter(|_| args.output.is_none() && !args.json);
        let path = args.output.as_deref().or(chosen_name.as_deref()).unwrap_or(Path::new("-"));
        let puzzles =
            args.puzzles.as_ref().map(|it| Destination::choose(it, Kind::Puzzles, policy));
        let puzzles = puzzles.transpose()?;
        let review =
            Destination::choose(path, if args.json { Kind::Json } else { Kind::Page }, policy)?;
        let is_shared = puzzles.as_ref().is_some_and(|it| it.is_same(&review));
        ensure!(!is_shared, "the puzzles and the review cannot go to the same file");
        Ok(Self { review, is_json: args.json, puzzles, chosen_name })
    }

    /// Writes a review that is complete.
    pub fn write(&self, all: &Collection) -> anyhow::Result<()> {
        self.write_each(all, |_, draft| draft.commit())
    }

    /// Writes a review that Ctrl-C has interrupted to files such as `games.partial.html`, so that
    /// no existing file is replaced.
    pub fn write_partial(&self, all: &Collection) -> anyhow::Result<()> {
        self.write_each(all, |what, draft| {
            if let Some(path) = draft.keep_as_partial()? {
                note(format_args!("{what} of the finished games: {}", path.display()));
            }
            Ok(())
        })
    }

    /// Prints the name of the page if Ravelin chose it. The name goes to standard error if the
    /// puzzles use standard output.
    pub fn announce(&self) -> io::Result<()> {
        let Some(path) = &self.chosen_name else { return Ok(()) };
        let name = printable(&path.display().to_string());
        match self.puzzles {
            Some(Destination::Stdout) => note(name),
            _ => writeln!(io::stdout(), "{name}")?,
        }
        Ok(())
    }

    /// Writes the puzzles and the review, and lets `close` finish each draft. Each is written even
    /// if the other fails.
    fn write_each(
        &self,
        all: &Collection,
        close: impl Fn(&str, Draft) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let puzzles = self.puzzles.as_ref().map_or(Ok(()), |output| {
            let lines = puzzles::lines(all);
            note(format_args!("puzzles: {}", lines.len()));
            let write = |out: &mut dyn Write| lines.iter().try_for_each(|it| writeln!(out, "{it}"));
            close("puzzles", output.draft(write)?)
        });
        let write = if self.is_json { json::write } else { page::write };
        let review = self.review.draft(|out| write(all, out)).and_then(|it| close("review", it));
        puzzles.and(review)
    }
}
