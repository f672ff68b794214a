//! A test client that runs the real binary and talks to it over pipes, as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How long an answer may take on a busy machine before it counts as a hang.
const PATIENCE: Duration = Duration::from_secs(60);

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// Only a1a8 mates.
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
/// The sacrifice d5f6 mates in two.
pub const MATE_IN_TWO: &str = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1";

pub fn ravelin() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ravelin"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// A running engine, which is killed when dropped.
pub struct Client {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Client {
    pub fn new() -> Self {
        Self::spawn(ravelin())
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    /// Sends `text` and a line feed.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no `{prefix}` ({error}) after {lines:#?}"),
            }
        }
        lines
    }

    /// Sends `text`, and returns what is said before the next `readyok`.
    pub fn ask(&mut self, text: impl AsRef<[u8]>) -> Vec<String> {
        self.send(text);
        self.send("isready");
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    pub fn set(&mut self, name: &str, value: &str) -> Vec<String> {
        self.ask(format!("setoption name {name} value {value}"))
    }

    pub fn set_path(&mut self, name: &str, path: &Path) -> Vec<String> {
        let start = format!("setoption name {name} value ");
        self.ask([start.as_bytes(), path.as_os_str().as_encoded_bytes()].concat())
    }

    /// Sends `go` with `arguments`, and returns everything up to the best move.
    pub fn go(&mut self, arguments: &str) -> Answer {
        self.send(format!("go {arguments}"));
        self.answer()
    }

    pub fn search(&mut self, fen: &str, arguments: &str) -> Answer {
        self.send(format!("position fen {fen}"));
        self.go(arguments)
    }

    pub fn answer(&mut self) -> Answer {
        Answer(self.until("bestmove"))
    }

    /// The FEN that `d` shows after `position` with these arguments.
    pub fn fen_after(&mut self, arguments: &str) -> String {
        let lines = self.ask(format!("position {arguments}\nd"));
        let fen = lines.iter().find_map(|line| line.strip_prefix("Fen: "));
        fen.unwrap_or_else(|| panic!("no FEN in {lines:#?}")).to_owned()
    }

    /// Waits briefly, and checks that the engine has not sent `bestmove`.
    pub fn assert_holds(&mut self) {
        thread::sleep(Duration::from_millis(100));
        let lines = self.ask("");
        assert_eq!(count(&lines, "bestmove"), 0, "{lines:#?}");
    }

    /// The most memory that the engine has held, in kilobytes.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    /// Closes the engine's input, and returns the rest of its output.
    pub fn close(mut self) -> Vec<String> {
        self.stdin = None;
        self.rest()
    }

    /// The rest of the engine's output. The engine must exit by itself, and with success.
    pub fn rest(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine does not end: {lines:#?}"),
            }
        }
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Everything that the engine says to `input`, as in a shell's pipe.
pub fn script(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::new();
    client.send(input);
    client.close()
}

pub fn count(lines: &[String], prefix: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(prefix)).count()
}

#[track_caller]
pub fn assert_tells(lines: &[String], part: &str) {
    let tells = |line: &String| line.starts_with("info string") && line.contains(part);
    assert!(lines.iter().any(tells), "no info string with `{part}` in {lines:#?}");
}

/// The lines that answer one `go`.
#[derive(Debug)]
pub struct Answer(pub Vec<String>);

impl Answer {
    pub fn best(&self) -> &str {
        self.0.last().unwrap().split(' ').nth(1).unwrap()
    }

    /// The lines that carry a PV.
    pub fn infos(&self) -> Vec<Info<'_>> {
        let has_pv = |line: &&String| line.starts_with("info depth") && line.contains(" pv ");
        self.0.iter().filter(has_pv).map(|line| Info(line)).collect()
    }

    /// The final report on the best line.
    pub fn main_line(&self) -> Info<'_> {
        let last = self.infos().into_iter().rfind(|info| info.number("multipv") == 1);
        last.unwrap_or_else(|| panic!("no PV in {self:#?}"))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Info<'a>(pub &'a str);

impl<'a> Info<'a> {
    /// The words after `keyword`.
    pub fn after(self, keyword: &str) -> Vec<&'a str> {
        self.0.split(' ').skip_while(|&word| word != keyword).skip(1).collect()
    }

    pub fn number(self, keyword: &str) -> i64 {
        let number = self.after(keyword).first().and_then(|word| word.parse().ok());
        number.unwrap_or_else(|| panic!("no number for `{keyword}` in `{}`", self.0))
    }

    pub fn pv(self) -> Vec<&'a str> {
        self.after("pv")
    }

    pub fn score(self) -> String {
        self.after("score")[..2].join(" ")
    }

    /// A number that is greater for a better score.
    pub fn merit(self) -> i64 {
        match self.after("score")[0] {
            "cp" => self.number("cp"),
            _ => self.number("mate").signum() * 1_000_000 - self.number("mate"),
        }
    }

    pub fn is_exact(self) -> bool {
        !self.0.contains("bound")
    }
}
