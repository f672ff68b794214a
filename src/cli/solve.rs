//! `ravelin solve`: test suites in EPD.

use super::encoding::{EncodingArg, InputFiles, Records};
use super::engines::{Engines, Submit, WELL_AHEAD};
use super::thinker::{self, Thinker};
use super::{complain, fail, note, printable, progress, warn_of_dropped_rights};
use crate::board::{Game, Position, Variant};
use crate::eval::Value;
use crate::notation::epd::{Epd, Goal};
use crate::notation::excerpt;
use crate::review::{Analyst, Opinion};
use crate::search::Limits;
use crate::types::Move;
use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::ProgressBar;
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Without a limit, each position gets one second. The exit status is 1 unless all are solved.

Examples:
  ravelin solve wac.epd ecm.epd
  ravelin solve mates.epd --nodes 5000000 --option Hash=256
  ravelin solve wac.epd --movetime 500 --jobs 4 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SolveArgs {
    /// Positions in EPD with `bm`, `am`, `dm` or `bm #N`; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object with all results
    #[arg(long)]
    json: bool,
    /// Run this many engines in parallel [default: 1 with a limit on time, or else one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    search: thinker::SearchArgs,
}

pub(super) fn run(args: &SolveArgs) -> anyhow::Result<()> {
    let inputs = args.encoding.open_all(&args.files)?;
    let first = Thinker::new(&args.search, Limits::new().time(Duration::from_secs(1)))?;
    // Engines that share a core or its memory get less done in a given time, and solve less.
    let jobs = args.jobs.or(first.limits.move_time.map(|_| 1));
    let variant = first.engine.options().variant;
    let engines = Engines::new(first, &args.search, jobs)?;

    let (name, started, bar) = (inputs.name(), Instant::now(), progress::bar(inputs.length()));
    let mut totals = SolveJson::default();
    engines.run(
        WELL_AHEAD,
        |submit| read_all(inputs, variant, &bar, submit),
        |(puzzle, bytes_read)| {
            let solve = |puzzle: &Puzzle| engines.with_own(|thinker| Ok(puzzle.search(thinker)?));
            let attempt = match puzzle {
                Ok(puzzle) => Ok((solve(&puzzle)?, puzzle)),
                Err(error) => Err(error),
            };
            Ok((attempt, bytes_read))
        },
        |(attempt, bytes_read)| {
            match attempt {
                Ok((opinion, puzzle)) => {
                    bar.suspend(|| totals.add(&puzzle, &opinion, args.json))?
                }
                Err(error) => bar.suspend(|| complain(format_args!("{error:#}"))),
            }
            bar.set_message(format!("solved {}/{}", totals.solved, totals.tried));
            bar.set_position(bytes_read);
            Ok(())
        },
    )?;
    drop(bar);
    ensure!(totals.tried > 0, "{name} holds no position to solve");
    engines.finish()?;

    note(format_args!("{:.2} s", started.elapsed().as_secs_f64()));
    let last_line = match args.json {
        true => serde_json::to_string(&totals)?,
        false => format!("solved {}/{}", totals.solved, totals.tried),
    };
    Ok(writeln!(io::stdout(), "{last_line}")?)
}

/// Submits each line's puzzle or fault, with the bytes of the input up to there.
fn read_all(
    inputs: InputFiles,
    variant: Variant,
    bar: &ProgressBar,
    submit: Submit<(anyhow::Result<Puzzle>, u64)>,
) -> anyhow::Result<()> {
    let (names_files, mut earlier_bytes) = (inputs.are_several(), 0);
    for text in inputs.texts() {
        let mut records = Records::new(text?, bar);
        while let Some(line) = records.next() {
            let puzzle = line.map_err(anyhow::Error::from).and_then(|line| {
                let place = format!("{}:{}", records.text().name(), line.number);
                let name =
                    if names_files { printable(&place) } else { format!("line {}", line.number) };
                Puzzle::read(&line.text, name, variant).context(place)
            });
            submit((puzzle, earlier_bytes + records.text().bytes_read()))?;
        }
        earlier_bytes += records.text().length().unwrap_or(0);
    }
    Ok(())
}

#[derive(Default, Serialize)]
struct SolveJson {
    solved: u64,
    tried: u64,
    positions: Vec<PuzzleJson>,
}

impl SolveJson {
    /// Counts a result, and keeps it for the `json` or else prints it.
    fn add(&mut self, puzzle: &Puzzle, opinion: &Opinion, json: bool) -> io::Result<()> {
        if puzzle.is_solved_by(opinion) {
            self.solved += 1;
        } else {
            fail();
        }
        self.tried += 1;
        if json {
            self.positions.push(puzzle.to_json(opinion));
            return Ok(());
        }
        writeln!(io::stdout(), "{}", puzzle.report(opinion))
    }
}

#[derive(Serialize)]
struct PuzzleJson {
    id: String,
    fen: String,
    solved: bool,
    san: Option<String>,
    uci: Option<String>,
    cp: Option<i32>,
    mate: Option<i32>,
    bm: Vec<String>,
    am: Vec<String>,
    dm: Option<i32>,
}

struct Puzzle {
    /// The `id`, or else the puzzle's place in the input.
    name: String,
    has_id: bool,
    position: Position,
    /// How castling is written in UCI notation.
    variant: Variant,
    goal: Goal,
}

impl Puzzle {
    /// Reads a line of EPD. The puzzle is named by its `id`, or else by `name`.
    fn read(line: &str, name: String, variant: Variant) -> anyhow::Result<Self> {
        let epd = Epd::parse(line, variant)?;
        warn_of_dropped_rights(epd.written_fen(), variant, thinker::CHESS960_FLAG);
        let goal = epd.goal()?;
        ensure!(goal != Goal::default(), "there is no `bm`, `am` or `dm` to say what solves it");
        let (id, position) = (epd.operands("id").map(|words| words.join(" ")), *epd.position());
        let variant = variant.for_start(&position);
        Ok(Self { has_id: id.is_some(), name: id.unwrap_or(name), position, variant, goal })
    }

    fn search(&self, thinker: &mut Thinker) -> io::Result<Opinion> {
        thinker.start_afresh();
        let mate = self.goal.mate.and_then(|moves| moves.try_into().ok());
        thinker.opinion(&Game::new(self.position), Limits { mate, ..thinker.limits })
    }

    fn is_solved_by(&self, opinion: &Opinion) -> bool {
        let Goal { best, avoid, mate } = &self.goal;
        let is_right = |mv| (best.is_empty() || best.contains(mv)) && !avoid.contains(mv);
        let is_fast_enough = |limit: i32| match opinion.value {
            Value::Mates(moves) => limit > 0 && moves <= limit.unsigned_abs(),
            Value::IsMated(moves) => limit < 0 && moves <= limit.unsigned_abs(),
            _ => false,
        };
        opinion.line.first().is_some_and(is_right) && mate.is_none_or(is_fast_enough)
    }

    fn to_json(&self, opinion: &Opinion) -> PuzzleJson {
        let san = |&mv: &Move| self.position.to_san(mv);
        let ((cp, mate), played) = (opinion.value.cp_and_mate(), opinion.line.first());
        PuzzleJson {
            id: self.name.clone(),
            fen: self.position.to_fen(),
            solved: self.is_solved_by(opinion),
            san: played.map(san),
            uci: played.map(|mv| mv.to_uci(self.variant)),
            cp,
            mate,
            bm: self.goal.best.iter().map(san).collect(),
            am: self.goal.avoid.iter().map(san).collect(),
            dm: self.goal.mate,
        }
    }

    fn report(&self, opinion: &Opinion) -> String {
        let san = |&mv: &Move| self.position.to_san(mv);
        let played = opinion.line.first().map_or("(none)".to_owned(), san);
        let name = if self.has_id { excerpt(&self.name) } else { self.name.clone() };
        let found = format!("{name:<12} {played:<7} {:>7}", opinion.value);
        if self.is_solved_by(opinion) {
            return format!("ok    {found}");
        }
        let mut wanted = Vec::new();
        for (opcode, moves) in [("bm", &self.goal.best), ("am", &self.goal.avoid)] {
            let moves: Vec<String> = moves.iter().map(san).collect();
            wanted.extend((!moves.is_empty()).then(|| format!("{opcode} {};", moves.join(" "))));
        }
        wanted.extend(self.goal.mate.map(|moves| format!("dm {moves};")));
        format!("FAIL  {found}  {}", wanted.join(" "))
    }
}
