//! The command line. Results go to standard output; time, progress and errors to standard error.

mod bench;
mod board;
mod cpu;
mod encoding;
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

/// The exit status for bad arguments or bad input. A check that fails is `ExitCode::FAILURE`.
const BAD_INPUT: u8 = 2;

/// The status that the command has earned so far. It holds even if a closed output ends the command.
static STATUS: AtomicU8 = AtomicU8::new(0);

const EXAMPLES: &str = "\
Examples:
  ravelin                                  speak UCI, to a GUI or to you (type `help`)
  echo 'go depth 12' | ravelin             search the start position
  ravelin perft 6 --divide                 count the move paths below each first move
  ravelin solve wac.epd --movetime 1000    run a test suite
  ravelin analyse games.pgn > notes.pgn    mark the mistakes in games
  ravelin review games.pgn                 write games.html, a page to learn from
  ravelin play --elo 1200                  play a game here
  RAVELIN_CPU=popcnt ravelin bench         time the search on a lower level

Exit status: 0 on success, 1 when a check fails, 2 on bad input.";

/// A UCI chess engine and move counter. Without a command it speaks UCI.
#[derive(Parser)]
#[command(name = "ravelin", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Count move paths, check a suite of counts, or find another engine's wrong move
    Perft(perft::PerftArgs),
    /// Search fixed positions on one thread; the node count is the engine's fingerprint
    Bench {
        /// How deep to search each position
        #[arg(value_parser = thinker::depth)]
        depth: Option<Depth>,
    },
    /// Run a test suite of positions
    Solve(solve::SolveArgs),
    /// Annotate games with evaluations, marks and better lines, or show the best lines of a position
    #[command(alias = "analyze")]
    Analyse(commands::analyse::AnalyseArgs),
    /// Write a page on which games can be replayed, with their mistakes explained
    Review(commands::review::ReviewArgs),
    /// Play a game in the terminal
    Play(play::PlayArgs),
    /// Say which instructions and sliders this processor gets, and why
    Cpu,
    /// Print random openings, as OpenBench asks for them
    Genfens {
        /// N [seed S] [book FILE] [plies P]
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write it into this folder, with a page for each command
        folder: Option<PathBuf>,
        /// Replace files there even if they are not Ravelin's man pages
        #[arg(long)]
        force: bool,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match run(Arguments::parse_from(genfens::unquote(std::env::args_os().collect()))) {
        Ok(status) => status,
        Err(error) if is_closed_output(&error) => status_so_far(),
        Err(error) => {
            complain(format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    Level::cap()?;
    match arguments.command {
        None => Ok(crate::uci::run().map(|()| ExitCode::SUCCESS)?),
        Some(Subcommands::Perft(args)) => perft::run(args),
        Some(Subcommands::Bench { depth }) => bench::run(depth),
        Some(Subcommands::Solve(args)) => solve::run(&args),
        Some(Subcommands::Analyse(args)) => commands::analyse::run(&args),
        Some(Subcommands::Review(args)) => commands::review::run(&args),
        Some(Subcommands::Play(args)) => play::run(&args),
        Some(Subcommands::Cpu) => cpu::run(),
        Some(Subcommands::Genfens { words }) => genfens::run(&words),
        Some(Subcommands::Completions { shell }) => manual::print_completions(shell),
        Some(Subcommands::Man { folder, force }) => manual::write_pages(folder.as_deref(), force),
    }
}

/// Whether the reader of standard output has gone, as `head` does when it has seen enough.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!` it does not panic if nobody listens.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// `text` without the characters that would command a terminal.
fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}

/// Names something wrong with the input, on standard error.
pub(crate) fn complain(cause: impl Display) {
    STATUS.fetch_max(BAD_INPUT, Relaxed);
    note(format_args!("error: {cause}"));
}

/// Records that a check has failed.
fn fail() {
    STATUS.fetch_max(1, Relaxed);
}

/// The exit status, given what has been complained of and what has failed.
fn status_so_far() -> ExitCode {
    STATUS.load(Relaxed).into()
}

/// Reads the value of `--fen`, which may be a name.
fn start_position(fen: Option<&str>, variant: Variant) -> anyhow::Result<Position> {
    let fen = named::fen(fen);
    let position = Position::from_fen(fen, variant).context("--fen")?;
    warn_of_dropped_rights(fen, variant, thinker::CHESS960_FLAG);
    Ok(position)
}

/// Warns if `fen` loses castling rights by being read as `variant`. `remedy` is the flag that helps.
fn warn_of_dropped_rights(fen: &str, variant: Variant, remedy: &str) {
    let rights = |variant| Position::from_fen(fen, variant).map(|it| it.castling_rooks()).ok();
    if rights(variant) != rights(Variant::Chess960) {
        note(format_args!(
            "warning: castling rights that only Chess960 has were dropped from {fen}; {remedy} keeps them"
        ));
    }
}
