//! `ravelin eval`: a row with the score of each position in some files.

mod read;
mod row;

use super::encoding::EncodingArg;
use super::engines::{Engines, WELL_AHEAD};
use super::thinker::{self, Thinker};
use super::{note, output, progress};
use crate::eval::Value;
use crate::review::Analyst;
use crate::search::Limits;
use crate::types::Move;
use anyhow::ensure;
use clap::value_parser;
use read::{Reader, Subject};
use row::Format;
use same_file::Handle;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "\
The columns are game, ply, fen, cp, mate and best, with scores for White. Without a limit the score
is the static evaluation, and there is no best move.

Examples:
  ravelin eval positions.epd > scores.csv
  ravelin eval lichess_db_standard_rated_2026-06.pgn.zst --json | head
  ravelin eval games.pgn --depth 12 --jobs 4 > scores.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct EvalArgs {
    /// Games in PGN, or a FEN or EPD record on each line; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write JSON Lines instead of CSV
    #[arg(long)]
    json: bool,
    /// Run this many engines in parallel [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    search: thinker::SearchArgs,
}

pub(super) fn run(args: &EvalArgs) -> anyhow::Result<()> {
    output::ensure_apart(&args.files, Handle::stdout())?;
    output::ensure_apart(&args.files, Handle::stderr())?;
    let inputs = args.encoding.open_all(&args.files)?;
    let first = Thinker::new(&args.search, Limits::new())?;
    let (variant, searches) = (first.engine.options().variant, first.limits != Limits::new());
    let engines = Engines::new(first, &args.search, args.jobs)?;
    let format = if args.json { Format::JsonLines } else { Format::Csv };

    let (name, started, bar) = (inputs.name(), Instant::now(), progress::bar(inputs.length()));
    let mut positions = 0;
    engines.run(
        WELL_AHEAD,
        |submit| Reader::new(variant, searches, &bar, submit).read_all(inputs),
        |batch| {
            let mut rows = String::new();
            engines.with_own(|thinker| {
                batch.subjects.iter().try_for_each(|subject| {
                    let (value, best) = score(subject, thinker)?;
                    Ok(format.append(subject, value, best, &mut rows)?)
                })
            })?;
            Ok((rows, batch.subjects.len(), batch.bytes_read))
        },
        |(rows, count, bytes_read)| {
            let header = if positions == 0 { format.header() } else { "" };
            bar.suspend(|| write!(io::stdout(), "{header}{rows}"))?;
            bar.set_position(bytes_read);
            positions += count;
            Ok(())
        },
    )?;
    drop(bar);
    ensure!(positions > 0, "{name} holds no position to evaluate");
    note(format_args!("evaluated {positions} in {:.2} s", started.elapsed().as_secs_f64()));
    engines.finish()
}

/// The value for the side to move, and the best move if there is a search.
fn score(subject: &Subject, thinker: &mut Thinker) -> io::Result<(Value, Option<Move>)> {
    let position = &subject.position;
    if !position.has_legal_move() {
        return Ok((
            if position.in_check() { Value::IsMated(0) } else { Value::Centipawns(0) },
            None,
        ));
    }
    let Some(game) = &subject.game else { return Ok((thinker.engine.evaluate(position), None)) };
    thinker.start_afresh();
    let opinion = thinker.opinion(game, thinker.limits)?;
    Ok((opinion.value, opinion.line.first().copied()))
}
