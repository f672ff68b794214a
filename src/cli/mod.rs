//! The command line. Results go to standard output; time, progress and errors to standard error.

mod bench;
mod board;
mod cpu;
mod encoding;
mod engines;
mod eval;
mod genfens;
mod interrupt;
mod manual;
mod named;
mod output;
mod perft;
mod play;
pub(crate) mod progress;
mod review;
mod solve;
mod thinker;

use crate::board::{Position, Variant};
use crate::cpu::Level;
use crate::types::Depth;
use anyhow::Context;
use clap::{Parser, Subcommand};
use review::commands;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The exit status for bad arguments or bad input. A failed check, such as a wrong perft count, has
/// status 1.
const BAD_INPUT: u8 = 2;

/// The exit status so far. It is global so that it survives when a closed standard output ends the
/// command early.
static STATUS: AtomicU8 = AtomicU8::new(0);

const EXAMPLES: &str = "\
Examples:
  ravelin                                  speak UCI to a GUI, or by hand (type `help`)
  echo 'go depth 12' | ravelin             search the start position
  ravelin perft 6 --divide                 count the move paths for each first move
  ravelin solve wac.epd --movetime 1000    run a test suite
  ravelin eval games.pgn.zst > scores.csv  evaluate every position
  ravelin analyse games.pgn > notes.pgn    mark the mistakes in games
  ravelin review games.pgn                 write games.html, which explains the mistakes
  ravelin play --elo 1200                  play a game in the terminal
  RAVELIN_CPU=popcnt ravelin bench         time the search with an older instruction set

Exit status: 0 on success, 1 when a check fails, 2 on bad input.";

/// A UCI chess engine and move counter. Without a command, it speaks UCI on standard input and
/// output.
#[derive(Parser)]
#[command(name = "ravelin", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Count move paths (perft), check a suite of counts, or find a bug in another engine's move
    /// generator
    Perft(perft::PerftArgs),
    /// Search fixed positions on one thread, and print the speed and a node count that identifies
    /// this version
    Bench {
        /// How deep to search each position
        #[arg(value_parser = thinker::depth)]
        depth: Option<Depth>,
    },
    /// Run a test suite of positions in EPD
    Solve(solve::SolveArgs),
    /// Evaluate every position of games or of a list, as CSV or JSON Lines
    Eval(eval::EvalArgs),
    /// Annotate games with evaluations, marks and better lines, or show the best lines of a position
    #[command(alias = "analyze")]
    Analyse(commands::analyse::AnalyseArgs),
    /// Write a web page that replays games and explains their mistakes
    Review(commands::review::ReviewArgs),
    /// Play a game in the terminal
    Play(play::PlayArgs),
    /// Show which instruction set and which method for sliding attacks are used on this processor,
    /// and why
    Cpu,
    /// Print random opening positions in the format that OpenBench expects
    Genfens {
        /// The number of openings and their options: N [seed S] [book FILE] [plies P]
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Print a tab-completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write one man page for each command into this folder
        folder: Option<PathBuf>,
        /// Replace files in the folder even if they are not Ravelin's man pages
        #[arg(long)]
        force: bool,
    },
}

/// Parses the process's arguments, runs the command, and returns its exit status.
pub fn main() -> ExitCode {
    if let Err(error) = run(Arguments::parse_from(genfens::unquote(std::env::args_os().collect())))
        && !is_closed_output(&error)
    {
        complain(format_args!("{error:#}"));
    }
    STATUS.load(Relaxed).into()
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    Level::cap()?;
    match arguments.command {
        None => Ok(crate::uci::run()?),
        Some(Subcommands::Perft(args)) => perft::run(args),
        Some(Subcommands::Bench { depth }) => bench::run(depth),
        Some(Subcommands::Solve(args)) => solve::run(&args),
        Some(Subcommands::Eval(args)) => eval::run(&args),
        Some(Subcommands::Analyse(args)) => commands::analyse::run(&args),
        Some(Subcommands::Review(args)) => commands::review::run(&args),
        Some(Subcommands::Play(args)) => play::run(&args),
        Some(Subcommands::Cpu) => cpu::run(),
        Some(Subcommands::Genfens { words }) => genfens::run(&words),
        Some(Subcommands::Completions { shell }) => manual::print_completions(shell),
        Some(Subcommands::Man { folder, force }) => manual::write_pages(folder.as_deref(), force),
    }
}

/// Whether `error` comes from a closed pipe, as when the output goes to `head`.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if standard error is
/// closed.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Replaces the control characters in `text`, so that input cannot send escape sequences to a
/// terminal.
fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}

/// Reports bad input on standard error, and sets the exit status to 2. The command goes on.
pub(crate) fn complain(cause: impl Display) {
    STATUS.fetch_max(BAD_INPUT, Relaxed);
    note(format_args!("error: {cause}"));
}

/// Records that a check has failed, which makes the exit status at least 1.
fn fail() {
    STATUS.fetch_max(1, Relaxed);
}

/// Reads the value of `--fen`, which is a FEN or a name such as `kiwipete`.
fn start_position(fen: Option<&str>, variant: Variant) -> anyhow::Result<Position> {
    let fen = named::fen(fen);
    let position = Position::from_fen(fen, variant).context("--fen")?;
    warn_of_dropped_rights(fen, variant, thinker::CHESS960_FLAG);
    Ok(position)
}

/// Warns if `fen` loses castling rights when it is read as `variant`. The warning suggests the flag
/// `remedy`.
fn warn_of_dropped_rights(fen: &str, variant: Variant, remedy: &str) {
    let rights = |variant| Position::from_fen(fen, variant).map(|it| it.castling_rooks()).ok();
    if rights(variant) != rights(Variant::Chess960) {
        note(format_args!(
            "warning: castling rights that only Chess960 has were dropped from {fen}; {remedy} keeps them"
        ));
    }
}
