//! `ravelin analyse`: games in, annotated games out; or the best lines of one position.

mod annotate;
mod position;
mod summary;

use super::encoding::Inputs;
use super::games::{self, Reviewer};
use super::{complain, note, output, printable, progress, status_so_far};
use crate::notation::pgn::SkippedText;
use same_file::Handle;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

const EXAMPLES: &str = "\
Without a limit, each position of a game gets 50,000 nodes, and more where a move looks bad.
A single position is searched until Ctrl-C, or for three seconds if the output is no terminal.

Examples:
  ravelin analyse games.pgn > notes.pgn
  ravelin analyse club.pgn --encoding windows-1250 --replace --output club.pgn
  ravelin analyse game.pgn --movetime 3000 --option Hash=512
  zstdcat games.pgn.zst | ravelin analyse - --depth 10 > notes.pgn
  ravelin analyse --fen '8/8/8/4k3/8/8/4P3/4K3 w - - 0 1'
  ravelin analyse --moves e4 e5 f4 --lines 5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games in PGN; - is standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["fen", "moves"])]
    #[arg(conflicts_with_all = ["fen", "moves", "lines"])]
    file: Option<PathBuf>,
    /// Write to this file, whole or not at all; it may be the input
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    position: position::Args,
    #[command(flatten)]
    games: games::Args,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let Some(input) = &args.file else { return position::run(&args.position, &args.games.search) };
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    output::ensure_apart(input, Handle::stderr())?;
    if path.is_none() {
        output::ensure_apart(input, Handle::stdout())?;
    }
    let text = args.games.encoding.open_all(std::slice::from_ref(input))?;
    let reviewer = Reviewer::new(&args.games, false)?;
    match path {
        // A file that lacks a game must not take the place of one that has it.
        Some(path) => output::write_whole(path, |file| {
            analyse_all(
                text,
                &reviewer,
                |pgn| file.write_all(pgn.as_bytes()),
                |lost| Err(lost.into()),
            )
        })?,
        None => analyse_all(text, &reviewer, print, |lost| {
            complain(lost);
            Ok(())
        })?,
    }
    reviewer.finish()?;
    Ok(status_so_far())
}

fn print(pgn: String) -> io::Result<()> {
    let pgn = if io::stdout().is_terminal() { printable(&pgn) } else { pgn };
    io::stdout().write_all(pgn.as_bytes())
}

/// Analyses and writes each game. `on_loss` decides whether to go on without a part of the file.
fn analyse_all(
    text: Inputs,
    reviewer: &Reviewer,
    mut write: impl FnMut(String) -> io::Result<()> + Send,
    on_loss: impl Fn(SkippedText) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (bar, started) = (progress::bar(text.length()), Instant::now());
    let name = text.name();
    let (mut whole, mut seen) = (0_u64, 0_u64);
    let games = games::read(text, reviewer.variant, &bar).filter_map(|game| {
        seen += 1;
        game.map(Some).or_else(|lost| bar.suspend(|| on_loss(lost)).map(|()| None)).transpose()
    });
    reviewer.review_all(games, &bar, |game| {
        whole += u64::from(game.is_whole());
        bar.suspend(|| {
            write(annotate::annotated(&game.review).to_string())?;
            if io::stderr().is_terminal() && game.review.record.foreign_movetext.is_none() {
                note(summary::summary(&game.review));
            }
            Ok(())
        })
    })?;
    drop(bar);
    anyhow::ensure!(seen > 0, "{name} holds no game to analyse");
    note(format_args!("analysed {whole}/{seen} in {:.2} s", started.elapsed().as_secs_f64()));
    Ok(())
}
