//! `ravelin analyse` reads games and writes them as annotated PGN. With `--fen` or `--moves` it
//! shows the best lines of one position instead.

mod destination;
mod position;

use crate::cli::encoding::InputFiles;
use crate::cli::output::{self, Destination, Kind, ReplacePolicy};
use crate::cli::review::pipeline::{self, PipelineArgs, Reviewer};
use crate::cli::review::{pgn, terminal};
use crate::cli::{complain, note, progress};
use crate::review::earlier;
use destination::PgnOutput;
use same_file::Handle;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "\
Without a limit, each position of a game is searched for 12,000 nodes, and for more where a verdict
is in doubt. A single position is searched until Ctrl-C, or for three seconds if the output is not
a terminal.

Examples:
  ravelin analyse games.pgn > notes.pgn
  ravelin analyse round*.pgn --output season.pgn
  ravelin analyse club.pgn --encoding windows-1250 --replace --output club.pgn
  ravelin analyse game.pgn --movetime 3000 --option Hash=512
  ravelin analyse games.pgn.zst --depth 10 > notes.pgn
  ravelin analyse --fen '8/8/8/4k3/8/8/4P3/4K3 w - - 0 1'
  ravelin analyse --moves e4 e5 f4 --lines 5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct AnalyseArgs {
    /// PGN files, read one after the other; - is standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["fen", "moves"])]
    #[arg(conflicts_with_all = ["fen", "moves", "lines"])]
    files: Vec<PathBuf>,
    /// Write to this file, which may be one of the inputs or an earlier analysis [default: standard
    /// output]
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    position: position::PositionArgs,
    #[command(flatten)]
    games: PipelineArgs,
}

pub(in crate::cli) fn run(args: &AnalyseArgs) -> anyhow::Result<()> {
    if args.files.is_empty() {
        return position::run(&args.position, &args.games.search);
    }
    output::ensure_apart(&args.files, Handle::stderr())?;
    let inputs = args.games.encoding.open_all(&args.files)?;
    let policy = ReplacePolicy { inputs: &args.files, force: args.games.force };
    let path = args.output.clone().unwrap_or("-".into());
    let output = Destination::choose(&path, Kind::Analysis, policy)?;
    let reviewer = Reviewer::new(&args.games, false)?;
    if let Some(original) = output.original() {
        destination::ensure_replaceable(original, args.games.encoding, reviewer.variant)?;
    }
    analyse_all(inputs, &reviewer, &output)?;
    reviewer.finish()
}

/// Analyses and writes each game.
fn analyse_all(
    inputs: InputFiles,
    reviewer: &Reviewer,
    output: &Destination,
) -> anyhow::Result<()> {
    let (bar, started) = (progress::bar(inputs.length()), Instant::now());
    let mut destination = PgnOutput::open(output, &bar)?;
    let name = inputs.name();
    let (mut whole, mut seen, mut is_all_read) = (0_u64, 0_u64, true);
    let games = pipeline::read(inputs, reviewer.variant, &bar).filter_map(|game| {
        seen += 1;
        is_all_read &= game.is_ok();
        let (mut game, size) = game.map_err(|lost| bar.suspend(|| complain(lost))).ok()?;
        earlier::drop_own_analysis(&mut game.record);
        Some((game, size))
    });
    reviewer.review_all(games, &bar, |game| {
        whole += u64::from(game.is_whole());
        destination.add(pgn::annotated(&game.review).to_string(), &bar)?;
        if io::stderr().is_terminal() && game.review.record.foreign_movetext.is_none() {
            bar.suspend(|| note(terminal::summary(&game.review)));
        }
        Ok(())
    })?;
    drop(bar);
    anyhow::ensure!(seen > 0, "{name} holds no game to analyse");
    destination.close(is_all_read)?;
    note(format_args!("analysed {whole}/{seen} in {:.2} s", started.elapsed().as_secs_f64()));
    Ok(())
}
