//! `ravelin review`: games in, a page to learn from out.

mod destination;
mod json;
mod page;
mod puzzles;

use super::games::{self, Reviewed, Reviewer};
use super::{complain, note, printable, progress, status_so_far};
use crate::notation::pgn::Record;
use crate::review::Player;
use anyhow::{Context, ensure};
use destination::Destination;
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

const EXAMPLES: &str = "\
The page is one file, and needs no server and no network. The marks are those of `analyse`.
Without a limit, each position gets 50,000 nodes, and more where a move looks bad.

Examples:
  ravelin review games.pgn                   writes games.html
  ravelin review season.pgn --player Smith --puzzles missed.epd
  ravelin review game.pgn --movetime 2000 --output deep.html
  ravelin review games.pgn --json > games.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Games in PGN; - is standard input
    file: PathBuf,
    /// Write to this file; - is standard output [default: the input's name, with .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sum up this player's results, accuracy and recurring mistakes
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write the positions where one move was clearly best and was missed, as EPD
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Print the data as JSON, in place of the page
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    games: games::Args,
}

/// All that a review has found.
struct Collection {
    /// The name of the file, without its folder.
    source: String,
    games: Vec<Reviewed>,
    /// What was wrong with the parts of the file that are in no game.
    unread: Vec<String>,
    player: Option<Player>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let text = args.games.encoding.open_all(std::slice::from_ref(&args.file))?;
    let (output, puzzles) = Destination::choose(args)?;
    let reviewer = Reviewer::new(&args.games, true)?;

    // All is read first, so that a misspelt name is refused before the work and not after it.
    let (name, mut parsed, mut unread) = (text.name(), Vec::new(), Vec::new());
    for game in games::read(text, reviewer.variant, &ProgressBar::hidden()) {
        match game {
            Ok((game, _)) => parsed.push(game),
            Err(lost) => {
                complain(&lost);
                unread.push(lost.to_string());
            }
        }
    }
    ensure!(!parsed.is_empty(), "{name} holds no game to review");
    let records: Vec<&Record> = parsed.iter().map(|it| &it.record).collect();
    let find =
        |name: &String| Player::find(name, &records).with_context(|| format!("--player {name}"));
    let player = args.player.as_ref().map(find).transpose()?;

    let plies = |record: &Record| record.main_line.moves.len() as u64;
    let bar = progress::bar(Some(records.into_iter().map(plies).sum()));
    let source = args
        .file
        .file_name()
        .filter(|&it| it != "-")
        .map_or(name, |it| it.to_string_lossy().into());
    let mut all = Collection { source, games: Vec::new(), unread, player };
    let shares = parsed.into_iter().map(|game| (plies(&game.record), game));
    reviewer.review_all(shares.map(|(share, game)| Ok((game, share))), &bar, |game| {
        all.games.push(game);
        Ok(())
    })?;
    drop(bar);

    if let Some(destination) = &puzzles {
        let lines = puzzles::lines(&all);
        destination.write(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))?;
        note(format_args!("puzzles: {}", lines.len()));
    }
    output.write(|out| if args.json { json::write(&all, out) } else { page::write(&all, out) })?;
    reviewer.finish()?;
    let whole = all.games.iter().filter(|it| it.is_whole()).count();
    let (seen, seconds) = (all.games.len() + all.unread.len(), started.elapsed().as_secs_f64());
    note(format_args!("reviewed {whole}/{seen} in {seconds:.2} s"));
    if let (Destination::File(path), None) = (&output, &args.output) {
        let name = printable(&path.display().to_string());
        if puzzles == Some(Destination::Stdout) {
            note(name)
        } else {
            writeln!(io::stdout(), "{name}")?
        }
    }
    Ok(status_so_far())
}
