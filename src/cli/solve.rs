//! `ravelin solve`: test suites in EPD.

use super::encoding::{EncodingArg, guess_warning};
use super::thinker::{self, Thinker};
use super::{complain, fail, note, printable, progress, warn_of_dropped_rights};
use crate::board::{Game, Position, Variant};
use crate::eval::Value;
use crate::notation::epd::{Epd, Goal};
use crate::notation::excerpt;
use crate::notation::text::{Text, TextLine};
use crate::review::{Analyst, Opinion};
use crate::search::Limits;
use crate::types::Move;
use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Without a limit, each position gets one second. The exit status is 1 unless all are solved.

Examples:
  ravelin solve wac.epd ecm.epd
  ravelin solve mates.epd --nodes 5000000 --option Hash=256";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SolveArgs {
    /// Positions in EPD with `bm`, `am`, `dm` or `bm #N`; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    search: thinker::SearchArgs,
}

pub(super) fn run(args: &SolveArgs) -> anyhow::Result<()> {
    let inputs = args.encoding.open_all(&args.files)?;
    let thinker = Thinker::new(&args.search, Limits::new().time(Duration::from_secs(1)))?;
    let (name, started) = (inputs.name(), Instant::now());
    let (bar, names_files) = (progress::bar(inputs.length()), inputs.are_several());
    let mut solver = Solver { thinker, bar, names_files, solved: 0, tried: 0 };
    for text in inputs.texts() {
        solver.solve_file(text?)?;
    }
    let Solver { thinker, bar, solved, tried, .. } = solver;
    drop(bar);
    ensure!(tried > 0, "{name} holds no position to solve");
    thinker.finish()?;

    note(format_args!("{:.2} s", started.elapsed().as_secs_f64()));
    writeln!(io::stdout(), "solved {solved}/{tried}")?;
    Ok(())
}

struct Solver {
    thinker: Thinker,
    bar: ProgressBar,
    /// Whether a position without an `id` is named by its file and line, rather than by its line
    /// alone.
    names_files: bool,
    solved: u64,
    tried: u64,
}

impl Solver {
    fn solve_file(&mut self, mut text: Text) -> anyhow::Result<()> {
        let (earlier_bytes, mut is_guess_named) = (self.bar.position(), false);
        while let Some(line) = text.next_record() {
            if let (Ok(line), Some(encoding)) = (&line, text.guessed_encoding())
                && !is_guess_named
                && !line.text.is_ascii()
            {
                self.bar.suspend(|| note(guess_warning(text.name(), line.number, encoding)));
                is_guess_named = true;
            }
            match line.map_err(anyhow::Error::from).and_then(|line| self.read(&line, text.name())) {
                Ok(puzzle) => self.solve(&puzzle)?,
                Err(error) => self.bar.suspend(|| complain(format_args!("{error:#}"))),
            }
            self.bar.set_position(earlier_bytes + text.bytes_read());
        }
        Ok(())
    }

    fn read(&self, line: &TextLine, file: &str) -> anyhow::Result<Puzzle> {
        let place = format!("{file}:{}", line.number);
        let name =
            if self.names_files { printable(&place) } else { format!("line {}", line.number) };
        Puzzle::read(&line.text, name, self.thinker.engine.options().variant).context(place)
    }

    fn solve(&mut self, puzzle: &Puzzle) -> anyhow::Result<()> {
        self.thinker.start_afresh();
        let mate = puzzle.goal.mate.and_then(|moves| moves.try_into().ok());
        let limits = Limits { mate, ..self.thinker.limits };
        let opinion = self.thinker.opinion(&Game::new(puzzle.position), limits)?;
        if puzzle.is_solved_by(&opinion) {
            self.solved += 1;
        } else {
            fail();
        }
        self.tried += 1;
        self.bar.suspend(|| writeln!(io::stdout(), "{}", puzzle.report(&opinion)))?;
        self.bar.set_message(format!("solved {}/{}", self.solved, self.tried));
        Ok(())
    }
}

struct Puzzle {
    name: String,
    position: Position,
    goal: Goal,
}

impl Puzzle {
    /// Reads a line of EPD. The puzzle is named by its `id`, or else by `name`.
    fn read(line: &str, name: String, variant: Variant) -> anyhow::Result<Self> {
        let epd = Epd::parse(line, variant)?;
        warn_of_dropped_rights(epd.written_fen(), variant, thinker::CHESS960_FLAG);
        let goal = epd.goal()?;
        ensure!(goal != Goal::default(), "there is no `bm`, `am` or `dm` to say what solves it");
        let id = epd.operands("id").map(|words| excerpt(&words.join(" ")));
        Ok(Self { name: id.unwrap_or(name), position: *epd.position(), goal })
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
