//! `ravelin solve`: test suites in EPD.

use super::encoding::EncodingArg;
use super::thinker::{self, Opinion, Thinker, Value};
use super::{complain, fail, note, progress, status_so_far, warn_of_dropped_rights};
use crate::board::{Game, Position, Variant};
use crate::notation::epd::{Epd, Goal};
use crate::notation::excerpt;
use crate::notation::text::TextLine;
use crate::types::Move;
use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Without a limit, each position gets one second. The exit status is 1 unless all are solved.

Examples:
  ravelin solve wac.epd
  ravelin solve mates.epd --nodes 5000000 --option Hash=256";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Positions in EPD with `bm`, `am`, `dm` or `bm #N`; - is standard input
    file: PathBuf,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    search: thinker::Args,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut text = args.encoding.open(&args.file)?;
    let mut thinker = Thinker::new(&args.search, thinker::for_time(Duration::from_secs(1)))?;
    let (bar, started) = (progress::bar(text.length()), Instant::now());
    let (mut solved, mut tried) = (0_u64, 0_u64);

    while let Some(line) = text.next_record() {
        let puzzle = line.map_err(anyhow::Error::from).and_then(|line| {
            let puzzle = Puzzle::read(&line, thinker.engine.variant());
            puzzle.with_context(|| format!("{}:{}", text.name(), line.number))
        });
        match puzzle {
            Ok(puzzle) => {
                thinker.start_afresh();
                thinker.limits.mate = puzzle.goal.mate.and_then(|moves| moves.try_into().ok());
                let opinion = thinker.think(Game::new(puzzle.position))?;
                if puzzle.is_solved_by(&opinion) {
                    solved += 1;
                } else {
                    fail();
                }
                tried += 1;
                bar.suspend(|| writeln!(io::stdout(), "{}", puzzle.report(&opinion)))?;
                bar.set_message(format!("solved {solved}/{tried}"));
            }
            Err(error) => {
                bar.suspend(|| complain(format_args!("{error:#}")));
            }
        }
        bar.set_position(text.bytes_read());
    }
    drop(bar);
    ensure!(tried > 0, "{} holds no position to solve", text.name());
    thinker.finish()?;

    note(format_args!("{:.2} s", started.elapsed().as_secs_f64()));
    writeln!(io::stdout(), "solved {solved}/{tried}")?;
    Ok(status_so_far())
}

struct Puzzle {
    name: String,
    position: Position,
    goal: Goal,
}

impl Puzzle {
    fn read(line: &TextLine, variant: Variant) -> anyhow::Result<Self> {
        let epd = Epd::parse(&line.text, variant)?;
        warn_of_dropped_rights(epd.written_fen(), variant, thinker::CHESS960_FLAG);
        let goal = epd.goal()?;
        ensure!(goal != Goal::default(), "there is no `bm`, `am` or `dm` to say what solves it");
        let id = epd.operands("id").map(|words| excerpt(&words.join(" ")));
        let name = id.unwrap_or_else(|| format!("line {}", line.number));
        Ok(Self { name, position: *epd.position(), goal })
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

    fn report(&self, opinion: &Opinion) -> String {
        let san = |&mv: &Move| self.position.to_san(mv);
        let played = opinion.line.first().map_or("(none)".to_owned(), san);
        let found = format!("{:<12} {played:<7} {:>7}", self.name, opinion.value);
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
