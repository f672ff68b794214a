//! Runs another program without ever blocking on it. It may hang, print endlessly or crash.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

/// How long a program is given to exit, after `quit` or after closing its output, before it is
/// killed.
const GRACE: Duration = Duration::from_millis(300);
/// The longest line, in bytes, that is read in one piece. A longer line is split.
const MAX_LINE: u64 = 4096;
/// How many of the last lines of standard error are kept for error messages.
const ERROR_LINES: usize = 8;

/// A running child process. Dropping this ends the process.
pub struct Process {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    errors: Receiver<VecDeque<String>>,
}

impl Process {
    /// Starts `program`, which is either the path of a file or a command with arguments separated
    /// by spaces.
    pub fn start(program: &OsStr, arguments: &[String]) -> io::Result<Self> {
        let mut command = command(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), error_output) = pipes.expect("all are piped");
        let (commands, unsent) = mpsc::channel::<String>();
        let (sender, lines) = mpsc::sync_channel(64);
        let (error_sender, errors) = mpsc::channel();
        let process = Self { child, commands, lines, errors };

        // Any of the three pipes can block for ever, so each is served by a detached thread.
        let spawn = |work: Box<dyn FnOnce() + Send>| thread::Builder::new().spawn(work);
        spawn(Box::new(move || {
            _ = unsent.iter().try_for_each(|it| input.write_all(it.as_bytes()))
        }))?;
        spawn(Box::new(move || _ = lines_of(output).try_for_each(|line| sender.send(line))))?;
        spawn(Box::new(move || _ = error_sender.send(last_lines(error_output))))?;
        Ok(process)
    }

    /// Sends a line to the program. A failed write is ignored: it means that the program has
    /// exited, and [`Self::next_line`] reports that.
    pub fn send(&self, command: &str) {
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// Waits for the next line of output, until `limit` has passed since `since`. After that it
    /// times out even if lines are waiting, so that endless output cannot keep the caller busy.
    pub fn next_line(&self, since: Instant, limit: Duration) -> Result<String, RecvTimeoutError> {
        self.lines
            .recv_timeout(limit.checked_sub(since.elapsed()).ok_or(RecvTimeoutError::Timeout)?)
    }

    /// Ends the program. Returns its exit status, or `None` if it had to be killed.
    pub fn end(&mut self) -> Option<ExitStatus> {
        self.send("quit");
        let since = Instant::now();
        while since.elapsed() < GRACE {
            match self.child.try_wait() {
                Ok(Some(status)) => return Some(status),
                _ => thread::sleep(Duration::from_millis(2)),
            }
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
        None
    }

    /// The last lines that the program wrote to standard error. Call this after it has ended.
    pub fn last_errors(&self) -> Vec<String> {
        self.errors.recv_timeout(GRACE).unwrap_or_default().into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn command(program: &OsStr) -> Command {
    // `Command` looks for a bare name only on the PATH, so a file in this folder needs `./`.
    if Path::new(program).is_file() {
        return Command::new(Path::new(".").join(program));
    }
    let text = program.to_string_lossy();
    let mut words = text.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

fn lines_of(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    iter::from_fn(move || {
        let mut line = Vec::new();
        output.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok().filter(|&len| len > 0)?;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    })
}

fn last_lines(output: impl Read) -> VecDeque<String> {
    let mut last = VecDeque::new();
    for line in lines_of(output).filter(|line| !line.is_empty()) {
        if last.len() == ERROR_LINES {
            last.pop_front();
        }
        last.push_back(line);
    }
    last
}
