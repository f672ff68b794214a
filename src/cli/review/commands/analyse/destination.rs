//! Writes the games of `analyse` as they are finished, and saves the finished ones if the run is
//! cut short.

use crate::board::Variant;
use crate::cli::encoding::EncodingArg;
use crate::cli::interrupt::{INTERRUPTED, Rescued};
use crate::cli::output::{Destination, Draft};
use crate::cli::review::pipeline::describe_problem;
use crate::cli::{note, printable};
use crate::notation::pgn::{Guess, PgnReader};
use anyhow::{Context, bail};
use indicatif::ProgressBar;
use std::io::{self, IsTerminal};
use std::path::Path;

pub(super) enum PgnOutput {
    Stream { draft: Draft, is_terminal: bool },
    File(Rescued<Written>),
}

/// The draft that holds the finished games, and their number.
pub(super) struct Written {
    draft: Draft,
    games: u64,
}

impl Written {
    /// Saves the finished games under a name such as `games.partial.pgn`, and tells the user `why`
    /// they are incomplete.
    fn keep(self, why: &str) -> anyhow::Result<()> {
        match self.draft.keep_as_partial()? {
            Some(path) => {
                note(format_args!("{why}; finished games: {}, in {}", self.games, path.display()));
            }
            None => note(format_args!("{why}; no game was finished, and nothing is written")),
        }
        Ok(())
    }
}

impl PgnOutput {
    pub fn open(output: &Destination, bar: &ProgressBar) -> anyhow::Result<Self> {
        let draft = output.begin()?;
        let Destination::File(_) = output else {
            return Ok(Self::Stream { draft, is_terminal: io::stdout().is_terminal() });
        };
        let bar = bar.downgrade();
        let rescue = move |written: Written| {
            bar.upgrade().inspect(ProgressBar::finish_and_clear);
            written.keep("interrupted")
        };
        Rescued::new(Written { draft, games: 0 }, INTERRUPTED, rescue).map(Self::File)
    }

    pub fn add(&mut self, pgn: String, bar: &ProgressBar) -> anyhow::Result<()> {
        match self {
            Self::Stream { draft, is_terminal } => {
                let pgn = if *is_terminal { printable(&pgn) } else { pgn };
                bar.suspend(|| draft.add(|out| out.write_all(pgn.as_bytes())))
            }
            Self::File(written) => written.update(|written| {
                written.games += 1;
                written.draft.add(|out| out.write_all(pgn.as_bytes()))
            }),
        }
    }

    /// Finishes the output. If part of the input could not be read, the result is saved as a
    /// partial file, because the existing file may hold the missing games.
    pub fn close(self, is_whole: bool) -> anyhow::Result<()> {
        match self {
            Self::Stream { draft, .. } => draft.commit(),
            Self::File(written) if is_whole => written.finish(|it| it.draft.commit()),
            Self::File(written) => written.finish(|it| it.keep("not all of the input was read")),
        }
    }
}

/// Checks, before any search, that the input file `original` can be overwritten by its analysis
/// without losing or garbling any of its text.
pub(super) fn ensure_replaceable(
    original: &Path,
    encoding: EncodingArg,
    variant: Variant,
) -> anyhow::Result<()> {
    let check = || {
        let text = encoding.open(original)?;
        anyhow::ensure!(!text.is_packed(), "it is compressed; give --output another name");
        let mut games = PgnReader::new(text, variant);
        for game in &mut games {
            let game = game?;
            if let Some(loss) = game.loss() {
                bail!("{}. Or give --output another name", describe_problem(loss));
            }
            if let Some(Guess { line, encoding }) = game.guess {
                let guess = encoding.name();
                bail!(
                    "line {line} is not UTF-8, and {guess} is only a guess; name the encoding with \
                     --encoding, or give --output another name"
                );
            }
        }
        anyhow::ensure!(!games.has_only_words(), "it holds no game");
        Ok(())
    };
    check().with_context(|| format!("{} is not replaced", original.display()))
}
