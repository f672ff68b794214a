//! The bytes of a file, a pipe or a decompressor, a piece at a time.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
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

type Delivery = io::Result<Vec<u8>>;

pub(super) enum Chunks<'a> {
    File(Box<dyn Read + 'a>),
    /// The pieces that another thread sends, and whether its silence counts as a pause.
    Thread(Receiver<Delivery>, bool),
}

/// The sending end of [`Chunks::Thread`].
pub(super) struct Funnel {
    pieces: SyncSender<Delivery>,
    buffer: Vec<u8>,
}

impl Funnel {
    /// Sends all of `input` as it arrives. It fails if the text is no longer being read.
    pub fn pour(&mut self, input: &mut dyn Read) -> io::Result<()> {
        loop {
            let piece = match input.read(&mut self.buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => self.buffer[..length?].to_vec(),
            };
            self.pieces.send(Ok(piece)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
    }
}

impl Chunks<'_> {
    /// The bytes that `fill` pours in on a separate thread. A pipe needs one, because a blocking read
    /// cannot time out to detect a pause. Decompression has one to use a second core.
    pub fn from_thread(
        can_pause: bool,
        fill: impl FnOnce(&mut Funnel) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (pieces, receiver) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut funnel = Funnel { pieces, buffer: vec![0; CHUNK] };
            if let Err(error) = fill(&mut funnel) {
                _ = funnel.pieces.send(Err(error));
            }
        })?;
        Ok(Self::Thread(receiver, can_pause))
    }

    /// Appends the next piece to `bytes`. What arrives before an error is appended too.
    pub fn next(&mut self, bytes: &mut Vec<u8>) -> io::Result<Cut> {
        match self {
            Self::File(file) => {
                bytes.reserve(CHUNK);
                let length = file.take(CHUNK as u64).read_to_end(bytes)?;
                Ok(if length < CHUNK { Cut::End } else { Cut::Full })
            }
            Self::Thread(pieces, can_pause) => {
                let start = bytes.len();
                while bytes.len() - start < SAMPLE {
                    match pieces.recv_timeout(PAUSE) {
                        Ok(piece) => bytes.extend(piece?),
                        Err(RecvTimeoutError::Timeout) if bytes.len() == start || !*can_pause => {}
                        Err(RecvTimeoutError::Timeout) => return Ok(Cut::Pause),
                        Err(RecvTimeoutError::Disconnected) => return Ok(Cut::End),
                    }
                }
                Ok(Cut::Full)
            }
        }
    }
}
