//! Another engine, asked for its counts in the way that Stockfish understands.

use crate::board::Variant;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Without a limit from the user, an answer may take this long, and [`GROWTH`] times as long as
/// the slowest before it, which was at most one ply shallower.
const PATIENCE: Duration = Duration::from_secs(10);
const GROWTH: u32 = 100;
/// How long an engine that has been told to quit, or has closed its output, gets to end.
const GRACE: Duration = Duration::from_millis(300);
/// Longer lines are read in pieces, none of which is a count.
const MAX_LINE: u64 = 4096;
/// Several times the moves of any position.
const MAX_LISTED: usize = 4096;

/// Why another engine gave no count.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum PeerError {
    #[error("cannot start the engine `{name}`: {cause}")]
    Absent { name: String, cause: io::Error },
    #[error("the engine ended ({status}) without answering `{question}`")]
    Died { status: String, question: String },
    #[error(
        "the engine printed no `Nodes searched: N` within {seconds} s of `{question}`; \
         it hangs, lacks `go perft`, or needs a longer --timeout"
    )]
    Silent { seconds: u64, question: String },
    #[error("the engine listed more than {MAX_LISTED} moves after `{question}`")]
    Endless { question: String },
}

/// What an engine says to `go perft`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Answer {
    /// Each move as the engine wrote it, with the count below it.
    pub moves: Vec<(String, u128)>,
    /// The total that the engine gave.
    pub total: u128,
}

/// A running engine. It is ended when this is dropped.
pub struct Peer {
    process: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    timeout: Option<Duration>,
    slowest: Duration,
}

impl Peer {
    /// Starts `engine`: a file, or a command with arguments between spaces.
    pub fn start(
        engine: &OsStr,
        variant: Variant,
        timeout: Option<Duration>,
    ) -> Result<Self, PeerError> {
        let absent = |cause| PeerError::Absent { name: engine.display().to_string(), cause };
        let mut process =
            command(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(absent)?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (mut input, output) = pipes.expect("both are piped");
        let (commands, unsent) = mpsc::channel::<String>();
        let (sender, lines) = mpsc::sync_channel(64);
        let peer = Self { process, commands, lines, timeout, slowest: Duration::ZERO };

        // Either pipe can block for ever, so each has a thread that nobody waits for.
        let write = move || unsent.iter().try_for_each(|text| input.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write).map_err(absent)?;
        thread::Builder::new().spawn(move || forward_lines(output, &sender)).map_err(absent)?;
        peer.send("uci");
        if variant == Variant::Chess960 {
            peer.send("setoption name UCI_Chess960 value true");
        }
        peer.send("isready");
        Ok(peer)
    }

    /// The engine's counts to `depth` after `moves` from `fen`.
    pub fn ask(&mut self, fen: &str, moves: &[String], depth: u32) -> Result<Answer, PeerError> {
        let position = match moves {
            [] => format!("position fen {fen}"),
            _ => format!("position fen {fen} moves {}", moves.join(" ")),
        };
        self.send(&format!("{position}\ngo perft {depth}"));
        let question = format!("{position}`, `go perft {depth}");
        let limit = self.timeout.unwrap_or(PATIENCE + GROWTH * self.slowest);
        let (asked, mut moves) = (Instant::now(), Vec::new());
        while moves.len() <= MAX_LISTED {
            // An engine that prints without end must run out of time too.
            let left = limit.checked_sub(asked.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line = match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => {
                    return Err(PeerError::Silent { seconds: limit.as_secs(), question });
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PeerError::Died { status: self.end(), question });
                }
            };
            match read_count(&line) {
                Some((label, total)) if label == "nodes searched" => {
                    self.slowest = self.slowest.max(asked.elapsed());
                    return Ok(Answer { moves, total });
                }
                Some((label, count)) if is_move(&label) => moves.push((label, count)),
                _ => {}
            }
        }
        Err(PeerError::Endless { question })
    }

    /// A write fails only if the engine has gone, which the end of its output reports.
    fn send(&self, command: &str) {
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// Ends the process, by force if need be, and says how it ended.
    fn end(&mut self) -> String {
        self.send("quit");
        let since = Instant::now();
        while since.elapsed() < GRACE {
            match self.process.try_wait() {
                Ok(Some(status)) => return status.to_string(),
                _ => thread::sleep(Duration::from_millis(2)),
            }
        }
        let _ = self.process.kill().and_then(|()| self.process.wait());
        "it closed its output".to_owned()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.end();
    }
}

fn command(engine: &OsStr) -> Command {
    // A bare name would be sought on the PATH alone, even if it is a file in this folder.
    if Path::new(engine).is_file() {
        return Command::new(Path::new(".").join(engine));
    }
    let text = engine.to_string_lossy();
    let mut words = text.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

fn forward_lines(output: impl Read, lines: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let length = output.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).unwrap_or(0);
        if length == 0 || lines.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
            return;
        }
    }
}

/// Reads `label: count`, and gives the label in lower case.
fn read_count(line: &str) -> Option<(String, u128)> {
    let (label, rest) = line.split_once(':')?;
    Some((label.trim().to_lowercase(), rest.split_whitespace().next()?.parse().ok()?))
}

/// Whether `label` is meant as a move. A faulty generator may well leave the board.
fn is_move(label: &str) -> bool {
    let is_square = |name: &[u8]| name[0].is_ascii_graphic() && name[1].is_ascii_digit();
    let label = label.as_bytes();
    (4..=6).contains(&label.len()) && (is_square(label) || is_square(&label[2..]))
}
