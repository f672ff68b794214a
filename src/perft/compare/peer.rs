//! Asks another engine for its perft counts, with whichever command it understands.

use super::MoveLine;
use super::output::{Label, read_move};
use super::process::Process;
use crate::board::{Position, Variant};
use crate::notation::excerpt;
use std::ffi::{OsStr, OsString};
use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

/// Unless the user sets a timeout, an answer may take this long plus [`GROWTH`] times as long as
/// the slowest answer so far. Each request is at most one ply deeper than an earlier one.
const PATIENCE: Duration = Duration::from_secs(10);
const GROWTH: u32 = 100;
/// Replaces [`PATIENCE`] while a failure is narrowed down, when no request is deeper than one that
/// the engine has already answered.
const SHORT_PATIENCE: Duration = Duration::from_secs(2);
const SHORT_GROWTH: u32 = 10;
/// The first answer counts as complete after this much silence, because the format of its last line
/// is not known yet.
const QUIET: Duration = Duration::from_millis(300);
/// The most moves that an answer may list. No position has nearly this many.
const MAX_LISTED: usize = 4096;
/// The depth of the first request, which counts the start position to learn the engine's format.
const PROBE_DEPTH: u32 = 2;

/// How an engine is asked for the count below each move.
#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Dialect {
    /// `position fen ...`, then `go perft N`
    GoPerft,
    /// `position fen ...`, then `perft N`
    Perft,
    /// `position fen ...`, then `divide N`
    Divide,
    /// A script that is run as `SCRIPT DEPTH FEN MOVES`
    Perftree,
}

/// Why another engine gave no count.
#[derive(Debug, thiserror::Error)]
pub enum PeerError {
    #[error("cannot start the engine `{name}`: {cause}")]
    Absent { name: String, cause: io::Error },
    #[error("the engine ended ({status}) without answering `{question}`{}", indented(errors))]
    Died { status: String, question: String, errors: Vec<String> },
    #[error(
        "the engine printed no `Nodes searched: N` within {seconds} s of `{question}`; \
         it hangs, lacks `go perft`, or needs a longer --timeout"
    )]
    Silent { seconds: u64, question: String },
    #[error("the engine listed more than {MAX_LISTED} moves after `{question}`")]
    Endless { question: String },
    #[error(
        "the engine's output is not understood: lines such as `e2e4: 20` and then a total must \
         follow `{question}`, but it ends with{}",
        indented(last_lines)
    )]
    NotUnderstood { question: String, last_lines: Vec<String> },
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}

/// What an engine has counted.
#[derive(Debug, Default)]
pub struct Answer {
    /// Each move, with the count below it.
    pub moves: Vec<(String, u128)>,
    /// The total, if the engine gives one.
    pub total: Option<u128>,
}

/// The engine under test. Its process is restarted after each crash or hang.
pub struct Peer {
    engine: OsString,
    dialect: Dialect,
    /// How to recognise the total, which ends an answer. If the engine prints no total, an answer
    /// ends at `readyok`, or when a `perftree` script exits.
    total: Option<Label>,
    running: Option<(Process, Variant)>,
    timeout: Option<Duration>,
    slowest: Duration,
    is_shallower: bool,
}

impl Peer {
    /// Starts `engine` and learns the format of its answers. Without a `dialect`, each one is tried
    /// in turn until the engine answers.
    pub fn start(
        engine: &OsStr,
        dialect: Option<Dialect>,
        timeout: Option<Duration>,
    ) -> Result<Self, PeerError> {
        let all = <Dialect as clap::ValueEnum>::value_variants();
        let mut errors = Vec::new();
        for &dialect in dialect.as_ref().map_or(all, std::slice::from_ref) {
            let mut peer = Self {
                engine: engine.into(),
                dialect,
                total: None,
                running: None,
                timeout,
                slowest: Duration::ZERO,
                is_shallower: false,
            };
            match peer.probe() {
                Ok(()) => return Ok(peer),
                Err(error) => errors.push(error),
            }
        }
        // Report the error of the dialect that drew the most output, since the engine most likely
        // understood that one.
        let said = |error: &PeerError| match error {
            PeerError::NotUnderstood { last_lines, .. } => last_lines.len(),
            _ => 0,
        };
        Err(errors.into_iter().rev().max_by_key(said).expect("a dialect was tried"))
    }

    /// Shortens the timeout. Call this when no further request is deeper than one that the engine
    /// has already answered.
    pub(super) fn expect_shallower_counts(&mut self) {
        self.is_shallower = true;
    }

    /// The engine's counts to `depth` at the end of `line`.
    pub(super) fn ask(&mut self, line: &MoveLine, depth: u32) -> Result<Answer, PeerError> {
        let (mut process, question, mut readies) = self.pose(line, depth)?;
        let (asked, limit, mut answer) = (Instant::now(), self.limit(), Answer::default());
        while answer.total.is_none() && (self.total.is_some() || readies > 0) {
            let text = match process.next_line(asked, limit) {
                Ok(text) => text.to_lowercase(),
                Err(RecvTimeoutError::Disconnected) if self.has_finished(&mut process) => break,
                Err(cause) => return Err(failure(process, cause, question, limit)),
            };
            match read_move(&text) {
                Some(_) if answer.moves.len() == MAX_LISTED => {
                    return Err(PeerError::Endless { question });
                }
                Some(counted) => answer.moves.push(counted),
                None if text == "readyok" => readies = readies.saturating_sub(1),
                None => answer.total = self.total.as_ref().and_then(|label| label.read(&text)),
            }
        }
        self.slowest = self.slowest.max(asked.elapsed());
        self.running = Some((process, line.variant));
        Ok(answer)
    }

    /// Asks for a perft of the start position, and learns which number in the output is the total.
    fn probe(&mut self) -> Result<(), PeerError> {
        let start = MoveLine::at(Position::start(), None);
        let (process, question, _) = self.pose(&start, PROBE_DEPTH)?;
        let (asked, limit) = (Instant::now(), self.limit());
        let (mut since, mut wait) = (asked, limit);
        let (mut counts, mut others) = (Vec::new(), Vec::<String>::new());
        let ending = loop {
            let text = match process.next_line(since, wait) {
                Ok(text) if counts.len() + others.len() < 16 * MAX_LISTED => text.to_lowercase(),
                other => break other.err().unwrap_or(RecvTimeoutError::Timeout),
            };
            self.slowest = asked.elapsed();
            if let Some((_, count)) = read_move(&text) {
                counts.push(count);
                others.clear();
                (since, wait) =
                    (Instant::now(), if counts.len() < 20 { SHORT_PATIENCE } else { QUIET });
            } else if !counts.is_empty() && Label::usual().read(&text).is_some() {
                (self.total, self.running) = (Some(Label::usual()), Some((process, start.variant)));
                return Ok(());
            } else {
                // The engine has finished starting, so the count should follow quickly.
                if counts.is_empty() && text == "readyok" && self.timeout.is_none() {
                    (since, wait) = (Instant::now(), SHORT_PATIENCE);
                }
                others.push(text);
            }
        };
        let sum = counts.iter().fold(0, |sum: u128, &count| sum.saturating_add(count));
        self.total = Label::of(sum, &others);
        let is_script = self.dialect == Dialect::Perftree;
        if !counts.is_empty()
            && (self.total.is_some() || is_script || others.iter().any(|it| it == "readyok"))
        {
            return Ok(());
        }
        let is_greeting = |line: &String| {
            ["id ", "option ", "uciok", "readyok", "info "].iter().any(|it| line.starts_with(it))
        };
        others.retain(|line| line.contains(|it: char| it.is_ascii_digit()) && !is_greeting(line));
        if counts.is_empty() && others.len() < 2 {
            return Err(failure(process, ending, question, wait));
        }
        let moves = (!counts.is_empty()).then(|| format!("({} moves)", counts.len()));
        let last = others[others.len().saturating_sub(4)..].iter().map(|it| excerpt(it));
        Err(PeerError::NotUnderstood {
            question,
            last_lines: moves.into_iter().chain(last).collect(),
        })
    }

    /// Sends the engine a perft request, and starts the engine first if necessary. Returns the
    /// process, the request as error messages quote it, and the number of `readyok` lines to
    /// expect.
    fn pose(&mut self, line: &MoveLine, depth: u32) -> Result<(Process, String, u32), PeerError> {
        let start = |arguments: &[String]| {
            let absent =
                |cause| PeerError::Absent { name: self.engine.display().to_string(), cause };
            Process::start(&self.engine, arguments).map_err(absent)
        };
        let (fen, moves) = (line.root_fen(), line.names().join(" "));
        let verb = match self.dialect {
            Dialect::GoPerft => "go perft",
            Dialect::Perft => "perft",
            Dialect::Divide => "divide",
            Dialect::Perftree => {
                let mut arguments = vec![depth.to_string(), fen, moves];
                arguments.retain(|argument| !argument.is_empty());
                return Ok((start(&arguments)?, format!("\"{}\"", arguments.join("\" \"")), 1));
            }
        };
        let (process, readies) = match self.running.take().filter(|it| it.1 == line.variant) {
            Some((process, _)) => (process, 1),
            None => {
                let process = start(&[])?;
                process.send("uci");
                if line.variant == Variant::Chess960 {
                    process.send("setoption name UCI_Chess960 value true");
                }
                process.send("isready");
                (process, 2)
            }
        };
        let keyword = if moves.is_empty() { "" } else { " moves " };
        let position = format!("position fen {fen}{keyword}{moves}");
        process.send(&format!("{position}\n{verb} {depth}"));
        if self.total.is_none() {
            process.send("isready");
        }
        Ok((process, format!("{position}`, `{verb} {depth}"), readies))
    }

    fn has_finished(&self, process: &mut Process) -> bool {
        self.dialect == Dialect::Perftree && process.end().is_some_and(|status| status.success())
    }

    fn limit(&self) -> Duration {
        let usual = self.timeout.unwrap_or(PATIENCE + GROWTH * self.slowest);
        if self.is_shallower {
            usual.min(SHORT_PATIENCE + SHORT_GROWTH * self.slowest)
        } else {
            usual
        }
    }
}

fn failure(
    mut process: Process,
    cause: RecvTimeoutError,
    question: String,
    limit: Duration,
) -> PeerError {
    if cause == RecvTimeoutError::Timeout {
        return PeerError::Silent { seconds: limit.as_secs(), question };
    }
    let status = process.end().map_or("it closed its output".into(), |status| status.to_string());
    PeerError::Died { status, question, errors: process.last_errors() }
}
