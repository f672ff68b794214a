//! The bytes of a file or a pipe, in pieces that are large enough to guess an encoding from.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const CHUNK: usize = 1024 * 1024;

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
            let mut buffer = vec![0; 64 * 1024];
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

    pub fn next(&mut self) -> io::Result<(Vec<u8>, Cut)> {
        let mut bytes = Vec::new();
        match self {
            Self::File(file) => _ = file.take(CHUNK as u64).read_to_end(&mut bytes)?,
            Self::Pipe(pieces) => {
                while bytes.len() < CHUNK {
                    match pieces.recv_timeout(PAUSE) {
                        Ok(piece) => bytes.extend(piece?),
                        Err(RecvTimeoutError::Timeout) if bytes.is_empty() => {}
                        Err(RecvTimeoutError::Timeout) => return Ok((bytes, Cut::Pause)),
                        Err(RecvTimeoutError::Disconnected) => break,
                    }
                }
            }
        }
        let cut = if bytes.len() < CHUNK { Cut::End } else { Cut::Full };
        Ok((bytes, cut))
    }
}
