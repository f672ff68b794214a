//! Reads text files in any common encoding, as a stream and in bounded memory.
//!
//! A line that is valid UTF-8 is read as UTF-8. Any other is read in the encoding that the user
//! names, or else in the one that `chardetng` guesses for the file. A line ends in LF, CRLF or CR.

mod archive;
mod chunks;
mod decoding;
mod open;
#[cfg(feature = "cli")]
mod unpack;

pub use archive::Archive;
pub use decoding::Decoding;
pub use encoding_rs::Encoding;

use chunks::{CHUNK, Chunks, Cut, SAMPLE};
use decoding::Decoder;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

/// The longest line that [`Text::next_line`] gives, in bytes of UTF-8.
pub const MAX_LINE: usize = 64 * 1024;

/// A line longer than this many bytes is decoded in parts.
const MAX_PART: usize = 1024 * 1024;

/// Why a text, or one line of it, cannot be read. Each message names the file.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is compressed with {format}; unpack it first")]
    Compressed { name: String, format: Archive },
    #[error(
        "{name}:{line}: zero bytes, so this is not text; the rest was not read. If it is UTF-16 \
         without a byte order mark, name utf-16le or utf-16be with --encoding"
    )]
    Binary { name: String, line: u64 },
    /// Reading can continue with the next line.
    #[error("{name}:{line}: {cause}")]
    Damaged { name: String, line: u64, cause: StrayByte },
    /// Reading can continue with the next line.
    #[error("{name}:{line}: the line is longer than {MAX_LINE} bytes")]
    LongLine { name: String, line: u64 },
}

/// The error for a byte that is zero, or that is invalid in the named encoding.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a byte is not text in {0}. If the file has another encoding, name it with --encoding")]
pub struct StrayByte(&'static str);

/// One line, without its line end.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct TextLine {
    /// Its number, from 1.
    pub number: u64,
    /// Its characters.
    pub text: String,
}

/// What [`Text::read_lines`] has read.
#[derive(Clone, Copy)]
pub struct LinePart {
    /// How the part was decoded.
    pub decoding: Decoding,
    /// Whether this is the last part of its line.
    pub is_last: bool,
}

/// A stream of lines with their numbers.
pub struct Text<'a> {
    name: String,
    length: Option<u64>,
    /// The file, if it is compressed. Its offset tells how far the decompressor has come.
    packed: Option<Arc<File>>,
    input: Chunks<'a>,
    cut: Cut,
    /// The error that ended the input. It is reported after the lines that came before it.
    failure: Option<io::Error>,
    decoder: Decoder,
    /// From `at` on, this holds the bytes that have arrived but have not been read. UTF-16 is
    /// converted to UTF-8 on arrival.
    bytes: Vec<u8>,
    at: usize,
    bytes_arrived: u64,
    /// About how much of a compressed file the bytes that have arrived stand for.
    packed_arrived: u64,
    line: u64,
    /// Whether only a part of the current line has been read.
    is_in_line: bool,
    after_return: bool,
}

impl<'a> Text<'a> {
    /// Reads from `input`. Messages refer to it as `name`.
    pub fn new(name: &str, input: impl Read + 'a) -> Self {
        Self::of_chunks(name, Chunks::File(Box::new(input)))
    }

    fn of_chunks(name: &str, input: Chunks<'a>) -> Self {
        Self {
            name: name.to_owned(),
            length: None,
            packed: None,
            input,
            cut: Cut::Full,
            failure: None,
            decoder: Decoder::default(),
            bytes: Vec::new(),
            at: 0,
            bytes_arrived: 0,
            packed_arrived: 0,
            line: 1,
            is_in_line: false,
            after_return: false,
        }
    }

    /// Sets the encoding of the lines that are not UTF-8, in place of a guess. A UTF-16 byte order
    /// mark overrides it.
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { decoder: Decoder::new(encoding), ..self }
    }

    /// The encoding that had to be guessed for the text so far, if any.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.decoder.guess()
    }

    /// The error to report for a line whose `Decoding` is damaged.
    pub fn stray_byte(&self) -> StrayByte {
        StrayByte(self.decoder.encoding().name())
    }

    /// Decodes the bytes of `utf8` again in the legacy encoding. This is for text that was valid
    /// UTF-8 only by chance.
    pub fn as_legacy(&self, utf8: &str) -> String {
        self.decoder.as_legacy(utf8)
    }

    /// The name by which messages refer to this text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in bytes, if the text comes from a regular file.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// How much of [`Self::length`] has been read.
    pub fn bytes_read(&self) -> u64 {
        let waiting = (self.bytes.len() - self.at) as u64;
        let read = self.bytes_arrived.saturating_sub(waiting * self.decoder.bytes_per_letter());
        match self.packed {
            None => read,
            Some(_) => {
                (self.packed_arrived as f64 * read as f64 / self.bytes_arrived as f64) as u64
            }
        }
    }

    /// Whether the text comes from a regular file that is compressed.
    #[cfg(feature = "cli")]
    pub(crate) fn is_packed(&self) -> bool {
        self.packed.is_some()
    }

    /// The first bytes of a text from which nothing has been read. They stay to be read.
    pub(crate) fn peek(&mut self) -> Result<&[u8], TextError> {
        if self.bytes_arrived == 0 && self.cut != Cut::End {
            self.read_chunk()?;
        }
        Ok(&self.bytes[..self.bytes.len().min(CHUNK)])
    }

    /// Whether the text comes from a pipe that has fallen silent, with only white space left to read.
    pub fn is_paused(&self) -> bool {
        self.cut == Cut::Pause && self.bytes[self.at..].trim_ascii_start().is_empty()
    }

    /// Appends many whole lines at once to `text`, as far as they are valid UTF-8. Of any other
    /// line it appends what [`Self::read_part`] does. Line ends are kept, and the last one is or
    /// ends in LF.
    ///
    /// The lines are not counted, so the caller gives the number of the first `line`.
    pub(super) fn read_lines(
        &mut self,
        text: &mut String,
        line: u64,
    ) -> Result<Option<LinePart>, TextError> {
        self.line = line;
        self.skip_line_feed();
        let rest = &self.bytes[self.at..];
        let lines = decoding::clean_lines(&rest[..rest.len().min(CHUNK)]);
        if lines.is_empty() || self.is_in_line {
            let part = self.read_part(text)?;
            text.extend(part.is_some_and(|it| it.is_last).then_some('\n'));
            return Ok(part);
        }
        (self.at, self.after_return) = (self.at + lines.len(), lines.ends_with('\r'));
        *text += lines;
        text.extend(self.after_return.then_some('\n'));
        Ok(Some(LinePart { decoding: Decoding::default(), is_last: true }))
    }

    /// Appends the rest of the current line to `text`, without its line end. Of a very long line it
    /// appends only the next part. Returns `None` at the end of the input, and after an error.
    fn read_part(&mut self, text: &mut String) -> Result<Option<LinePart>, TextError> {
        let part = self.try_read_part(text);
        if part.is_err() {
            (self.cut, self.at, self.failure) = (Cut::End, self.bytes.len(), None);
        }
        part
    }

    fn try_read_part(&mut self, text: &mut String) -> Result<Option<LinePart>, TextError> {
        let Some((length, is_last)) = self.measure_part()? else { return Ok(None) };
        if matches!(self.input, Chunks::File(_))
            && self.decoder.would_guess(&self.bytes[self.at..][..length])
        {
            while self.cut == Cut::Full && self.bytes.len() - self.at < SAMPLE {
                self.read_chunk()?;
            }
        }
        let Some(decoding) = self.decoder.decode(&self.bytes[self.at..], length, text) else {
            return Err(TextError::Binary { name: self.name.clone(), line: self.line });
        };
        (self.at, self.is_in_line) = (self.at + length, !is_last);
        if let Some(&end) = self.bytes.get(self.at).filter(|_| is_last) {
            (self.at, self.after_return) = (self.at + 1, end == b'\r');
        }
        self.line += u64::from(is_last);
        Ok(Some(LinePart { decoding, is_last }))
    }

    /// The next line. A line longer than `MAX_LINE` is skipped without being stored, and yields
    /// an error.
    pub fn next_line(&mut self) -> Option<Result<TextLine, TextError>> {
        let (line, mut text, mut is_damaged) = (self.line, String::new(), false);
        loop {
            text.truncate(text.ceil_char_boundary(MAX_LINE + 1));
            match self.read_part(&mut text) {
                Err(error) => return Some(Err(error)),
                Ok(None) if text.is_empty() => return None,
                Ok(None) => break,
                Ok(Some(part)) => {
                    is_damaged |= part.decoding.is_damaged;
                    if part.is_last {
                        break;
                    }
                }
            }
        }
        Some(if text.len() > MAX_LINE {
            Err(TextError::LongLine { name: self.name.clone(), line })
        } else if is_damaged {
            Err(TextError::Damaged { name: self.name.clone(), line, cause: self.stray_byte() })
        } else {
            Ok(TextLine { number: line, text })
        })
    }

    /// The next line that is neither blank nor a `#` comment, trimmed.
    pub fn next_record(&mut self) -> Option<Result<TextLine, TextError>> {
        loop {
            let line = match self.next_line()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let text = line.text.trim();
            if !text.is_empty() && !text.starts_with('#') {
                return Some(Ok(TextLine { text: text.to_owned(), ..line }));
            }
        }
    }

    /// The length of the next part of a line, and whether it is the line's last part.
    fn measure_part(&mut self) -> Result<Option<(usize, bool)>, TextError> {
        loop {
            self.skip_line_feed();
            let rest = &self.bytes[self.at..];
            let part = &rest[..rest.len().min(MAX_PART)];
            if let Some(length) = memchr::memchr2(b'\n', b'\r', part) {
                return Ok(Some((length, true)));
            }
            if rest.len() > MAX_PART {
                return Ok(Some((decoding::whole_characters(part), false)));
            }
            if let Some(cause) = self.failure.take() {
                return Err(TextError::Unreadable { name: self.name.clone(), cause });
            }
            if self.cut == Cut::End {
                return Ok((!rest.is_empty()).then_some((rest.len(), true)));
            }
            self.read_chunk()?;
        }
    }

    /// Skips the second half of a CRLF.
    fn skip_line_feed(&mut self) {
        if self.at < self.bytes.len() && std::mem::take(&mut self.after_return) {
            self.at += usize::from(self.bytes[self.at] == b'\n');
        }
    }

    fn read_chunk(&mut self) -> Result<(), TextError> {
        self.bytes.drain(..std::mem::take(&mut self.at));
        let start = self.bytes.len();
        self.cut = self.input.next(&mut self.bytes).unwrap_or_else(|cause| {
            self.failure = Some(cause);
            Cut::End
        });
        let chunk = &self.bytes[start..];
        if self.bytes_arrived == 0 {
            if let Some(format) = Archive::of(chunk) {
                return Err(TextError::Compressed { name: self.name.clone(), format });
            }
            self.decoder.begin(chunk);
        }
        self.bytes_arrived += chunk.len() as u64;
        self.packed_arrived =
            self.packed.as_mut().and_then(|it| it.stream_position().ok()).unwrap_or(0);
        self.decoder.receive(&mut self.bytes, start, self.cut == Cut::End);
        Ok(())
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests;
