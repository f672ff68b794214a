//! `ravelin analyse --fen` prints a board and the best lines, and updates them as the search
//! deepens.

use crate::board::Game;
use crate::cli::review::wording;
use crate::cli::thinker::{self, Thinker};
use crate::cli::{board, note, start_position};
use crate::engine::{Go, Setting};
use crate::eval::Value;
use crate::search::{Limits, Progress, Report, Signals};
use crate::types::{Bound, Color};
use anyhow::Context;
use clap::value_parser;
use console::Term;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

/// The search time if no limit is given and the output is not a terminal.
const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// Analyse one position instead of games: a FEN, or `startpos`
    #[arg(long)]
    fen: Option<String>,
    /// Play these moves first, in SAN or UCI
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// Show this many best lines for the position [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    lines: Option<u8>,
}

pub(super) fn run(args: &PositionArgs, search: &thinker::SearchArgs) -> anyhow::Result<()> {
    let is_watched = io::stdout().is_terminal() && io::stderr().is_terminal();
    let usual = if is_watched { Limits::default() } else { Limits::new().time(USUAL_TIME) };
    let mut thinker = Thinker::new(search, usual)?;
    thinker.engine.set(Setting::MultiPv(args.lines.unwrap_or(3).into()))?;

    let mut game =
        Game::new(start_position(args.fen.as_deref(), thinker.engine.options().variant)?);
    let mut last = None;
    let words = args.moves.iter().flat_map(|it| it.split_whitespace());
    for word in words.map(without_number).filter(|it| !it.is_empty()) {
        let mv = game.position().parse_san(word).context("--moves")?;
        game.make(mv);
        last = Some(mv);
    }
    let signals = Arc::new(Signals::default());
    let interrupt = Arc::clone(&signals);
    ctrlc::set_handler(move || interrupt.stop()).context("cannot listen for Ctrl-C")?;

    let (position, mut out) = (*game.position(), io::stdout());
    let side = position.side_to_move();
    writeln!(out, "{}\n{}", board::draw(&position, Color::White, last), position.to_fen())?;
    if !position.has_legal_move() {
        let end = if position.in_check() { "checkmated" } else { "stalemated" };
        writeln!(out, "{side} is {end}.")?;
        return Ok(());
    }
    writeln!(out, "{side} to move. Scores are for White.\n")?;

    let display = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?);
    let mut latest = None;
    let go = Go { infinite: true, ..Go::new(thinker.limits) };
    thinker.go(&game, go, &signals, |report| {
        if let Report::Progress(progress) = report {
            let width = Term::stderr().size().1.into();
            display.set_message(format!("{}Ctrl-C stops.", table(&progress, width)));
            latest = Some(progress);
        }
    })?;
    display.finish_and_clear();
    if let Some(progress) = latest {
        let width = if is_watched { Term::stdout().size().1.into() } else { usize::MAX };
        write!(out, "{}", table(&progress, width))?;
        note(format_args!("{} nodes in {:.2} s", progress.nodes, progress.elapsed.as_secs_f64()));
    }
    thinker.finish()
}

/// Strips a move number, so that `1.e4` becomes `e4` and `1.` becomes an empty string.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Formats the depth, followed by one row for each line. A row shows as many moves as fit in
/// `width` columns.
fn table(progress: &Progress, width: usize) -> String {
    let mut text = format!("depth {}\n", progress.lines[0].depth);
    for line in &progress.lines {
        let mut row = match progress.value(line).for_white(progress.root.side_to_move()) {
            // A decisive score that is only a bound, so the distance to mate is not known yet.
            Value::Centipawns(centipawns)
                if line.bound != Bound::Exact && centipawns.abs() > 10_000 =>
            {
                format!("{:>7} ", if centipawns > 0 { "+-" } else { "-+" })
            }
            value => format!("{value:>+7} "),
        };
        for mv in wording::numbered(*progress.root, &line.moves) {
            if row.len() + 1 + mv.len() >= width {
                break;
            }
            row.extend([" ", &mv]);
        }
        text.extend([&row, "\n"]);
    }
    text
}
