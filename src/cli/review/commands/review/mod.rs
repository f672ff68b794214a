//! `ravelin review` reads games and writes a web page or JSON, and puzzles if asked.

mod destination;

use crate::cli::interrupt::{INTERRUPTED, Rescued};
use crate::cli::review::pipeline::{Collection, PipelineArgs, Reviewer, collection};
use crate::cli::review::player::Roster;
use crate::cli::{note, progress};
use crate::notation::pgn::ParsedGame;
use crate::review::PlayerNames;
use destination::ReviewOutputs;
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "\
The page is one HTML file that works offline. Moves get the same marks as in `analyse`.
Without a limit, each position is searched for 12,000 nodes, and more where a verdict is in doubt.
The input may have at most 10,000 games, 2,000,000 half-moves and 64 MiB.

Examples:
  ravelin review games.pgn                   writes games.html
  ravelin review season.pgn --player Smith --puzzles missed.epd
  ravelin review round*.pgn --player 'Eva Novak' --player evan99 --output eva.html
  ravelin review game.pgn --movetime 2000 --output deep.html
  ravelin review games.pgn --json > games.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct ReviewArgs {
    /// PGN files, read one after the other; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write to this file; - is standard output [default: the first input's name, with .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add a report on this player's results, accuracy and recurring mistakes; repeat the flag for
    /// other spellings of the name
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Write puzzles to this file as EPD: the positions where one move was clearly best and was
    /// missed
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Write the review as JSON instead of a page, to standard output unless --output is given
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    games: PipelineArgs,
}

pub(in crate::cli) fn run(args: &ReviewArgs) -> anyhow::Result<()> {
    let started = Instant::now();
    let inputs = args.games.encoding.open_all(&args.files)?;
    let destinations = ReviewOutputs::choose(args)?;
    let reviewer = Reviewer::new(&args.games, true)?;

    // All games are read before the first search, so that a misspelt `--player` is refused at once.
    let (source, has_several_files) = (collection::source(&args.files), inputs.are_several());
    let (parsed, unread) = collection::read_all(inputs, reviewer.variant)?;
    let player = find_player(&args.player, &parsed)?;
    let (total, seen) = (parsed.len(), parsed.len() + unread.len());
    let all = Collection { source, has_several_files, games: Vec::new(), unread, player };

    let plies = |game: &ParsedGame| game.record.main_line.moves.len() as u64;
    let bar = progress::bar(Some(parsed.iter().map(plies).sum()));
    let all = Rescued::new(all, INTERRUPTED, rescue(destinations.clone(), bar.clone(), total))?;
    let mut whole = 0;
    let shares = parsed.into_iter().map(|game| (plies(&game), game));
    let reviewed = reviewer.review_all(shares.map(|(share, game)| (game, share)), &bar, |game| {
        whole += usize::from(game.is_whole());
        all.update(|all| all.games.push(game));
        Ok(())
    });
    bar.finish_and_clear();
    reviewed?;

    all.finish(|all| destinations.write(&all))?;
    reviewer.finish()?;
    note(format_args!("reviewed {whole}/{seen} in {:.2} s", started.elapsed().as_secs_f64()));
    destinations.announce()?;
    Ok(())
}

fn find_player(names: &[String], games: &[ParsedGame]) -> anyhow::Result<Option<PlayerNames>> {
    if names.is_empty() {
        return Ok(None);
    }
    let roster = Roster::of(games.iter().map(|it| &it.record));
    let player = roster.find(names)?;
    note(roster.account_of(&player));
    Ok(Some(player))
}

/// Returns the Ctrl-C handler, which writes the finished games to partial files. `total` is the
/// number of games in the input.
fn rescue(
    destinations: ReviewOutputs,
    bar: ProgressBar,
    total: usize,
) -> impl Fn(Collection) -> anyhow::Result<()> {
    move |mut all| {
        bar.finish_and_clear();
        let extent = format!("interrupted after {} of {total} games", all.games.len());
        note(&extent);
        all.unread.push(format!("The review was {extent}."));
        if all.games.is_empty() { Ok(()) } else { destinations.write_partial(&all) }
    }
}
