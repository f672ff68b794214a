//! The bytes of a file or a pipe, a piece at a time.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A file is read in pieces of this many bytes, which stay in the processor's cache.
pub(super) const CHUNK: usize = 64 * 1024;

/// An encoding is guessed from up to this many bytes. A pipe is read in pieces of this size,
/// because waiting for more of it later could hold up text that has already arrived.
pub(super) const SAMPLE: usize = 1024 * 1024;

/// When a pipe has been silent for this long, the bytes that it has sent so far are processed.
const PAUSE: Duration = Duration::from_millis(500);

/// Why a chunk ends where it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Full,
    Pause,
    End,
}

pub(super) enum Chunks<'a> {
    File(Box<dyn Read + 'a>),
    Pipe(Receiver<io::Result<Vec<u8>>>),
}

impl Chunks<'_> {
    /// Reads the pipe on a separate thread, because a blocking read cannot time out to detect a
    /// pause.
    pub fn of_pipe(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let piece = match pipe.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(piece).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self::Pipe(receiver))
    }

    /// Appends the next piece to `bytes`. What arrives before an error is appended too.
    pub fn next(&mut self, bytes: &mut Vec<u8>) -> io::Result<Cut> {
        match self {
            Self::File(file) => {
                let length = file.take(CHUNK as u64).read_to_end(bytes)?;
                Ok(if length < CHUNK { Cut::End } else { Cut::Full })
            }
            Self::Pipe(pieces) => {
                let start = bytes.len();
                while bytes.len() - start < SAMPLE {
                    match pieces.recv_timeout(PAUSE) {
                        Ok(piece) => bytes.extend(piece?),
                        Err(RecvTimeoutError::Timeout) if bytes.len() == start => {}
                        Err(RecvTimeoutError::Timeout) => return Ok(Cut::Pause),
                        Err(RecvTimeoutError::Disconnected) => return Ok(Cut::End),
                    }
                }
                Ok(Cut::Full)
            }
        }
    }
}
