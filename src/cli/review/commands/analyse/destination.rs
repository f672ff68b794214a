//! Where analysed games go, and what becomes of them if not all can be written.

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

/// The games that are finished.
pub(super) struct Written {
    draft: Draft,
    games: u64,
}

impl Written {
    /// Saves the games under a name of their own, since they are not all, and says `why`.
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

    /// A file that lacks a part of the input does not take the place of one that may have it.
    pub fn close(self, is_whole: bool) -> anyhow::Result<()> {
        match self {
            Self::Stream { draft, .. } => draft.commit(),
            Self::File(written) if is_whole => written.finish(|it| it.draft.commit()),
            Self::File(written) => written.finish(|it| it.keep("not all of the input was read")),
        }
    }
}

/// Refuses, before any search, to replace a file whose analysis would not hold all that it holds.
pub(super) fn ensure_replaceable(
    original: &Path,
    encoding: EncodingArg,
    variant: Variant,
) -> anyhow::Result<()> {
    let check = || {
        let mut games = PgnReader::new(encoding.open(original)?, variant);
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
