//! Standard output, and the debug log of everything said and heard.

use std::fmt::Display;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

struct Log {
    file: File,
    opened: Instant,
}

/// Writes whole lines, from any thread.
#[derive(Clone, Default)]
pub struct UciOutput {
    log: Arc<Mutex<Option<Log>>>,
    /// Held during a whole write, so that the log has the same order as the output. It is separate
    /// from the log's lock, which the reading thread must get even while a write is blocked on a
    /// full pipe.
    turn: Arc<Mutex<()>>,
}

impl UciOutput {
    /// Writes one or more lines at once. If standard output has been closed, the process exits.
    pub fn send(&self, text: impl Display) {
        let text = format!("{text}\n");
        let _turn = self.turn.lock();
        // The log comes first, or the GUI's reply could be recorded before what it replies to.
        let mut log = self.log();
        for line in text.lines() {
            record(&mut log, "<<", line.as_bytes());
        }
        drop(log);
        write_or_exit(&text);
    }

    /// Records a line of input in the log.
    pub fn log_input(&self, line: &[u8]) {
        record(&mut self.log(), ">>", line);
    }

    /// Appends the log to the file at `path` from now on, or ends it.
    pub fn log_to(&self, path: Option<&Path>) -> io::Result<()> {
        *self.log() = None;
        if let Some(path) = path {
            let file = OpenOptions::new().create(true).append(true).open(path)?;
            *self.log() = Some(Log { file, opened: Instant::now() });
        }
        Ok(())
    }

    fn log(&self) -> MutexGuard<'_, Option<Log>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write_or_exit(text: &str) {
    let mut stdout = io::stdout().lock();
    if stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).is_err() {
        process::exit(0);
    }
}

fn record(log: &mut Option<Log>, direction: &str, line: &[u8]) {
    let Some(Log { file, opened }) = log else { return };
    let prefix = format!("{:.3} {direction} ", opened.elapsed().as_secs_f64());
    if let Err(error) = file.write_all(&[prefix.as_bytes(), line, b"\n"].concat()) {
        *log = None;
        write_or_exit(&format!("info string cannot write to the debug log: {error}; closed it\n"));
    }
}
