//! Text files as people save them, read as a stream in bounded memory.
//!
//! A file has one encoding: the one that its byte order mark or the user names, or else the one that
//! `chardetng` finds. LF, CRLF and CR all arrive as `\n`.

mod chunks;

pub use encoding_rs::Encoding;

use super::excerpt;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use chunks::{Chunks, Cut};
use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The longest line that [`Text::next_line`] gives, in bytes of UTF-8.
pub const MAX_LINE: usize = 64 * 1024;

const ARCHIVES: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh", "bzip2"),
    (b"\xfd7zX", "xz"),
    (b"7z\xbc\xaf", "7-Zip"),
];

/// Why a text, or one line of it, cannot be read. Each message names the file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum TextError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is compressed with {format}; unpack it first")]
    Compressed { name: String, format: &'static str },
    #[error("{name}:{line}: a zero byte, so this is not text; the rest was not read")]
    Binary { name: String, line: u64 },
    #[error(
        "{name}:{line}: this is not {encoding}; the rest was not read. Name the encoding with --encoding"
    )]
    Malformed { name: String, line: u64, encoding: &'static str },
    #[error("{name} may be in {} or {}; name the encoding with --encoding", readings[0], readings[1])]
    Ambiguous { name: String, readings: [String; 2] },
    /// The only error after which the text goes on.
    #[error("{name}:{line}: the line is longer than {MAX_LINE} bytes")]
    LongLine { name: String, line: u64 },
}

/// One line, without its line end.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct TextLine {
    /// Its number, from 1.
    pub number: u64,
    /// Its characters.
    pub text: String,
}

/// What comes after the characters that have been decoded.
enum Flow {
    Open,
    Malformed(&'static Encoding),
    Over,
}

/// A stream of characters with line numbers.
pub struct Text<'a> {
    name: String,
    length: Option<u64>,
    input: Chunks<'a>,
    chunk: Vec<u8>,
    chunk_read: usize,
    cut: Cut,
    decoder: Option<Decoder>,
    is_guessed: bool,
    decoded: String,
    decoded_read: usize,
    flow: Flow,
    bytes_read: u64,
    line: u64,
    after_return: bool,
}

impl<'a> Text<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, TextError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".to_owned() } else { path.display().to_string() };
        let open = || {
            if is_stdin {
                return Ok(Self::of_chunks(&name, Chunks::of_pipe(io::stdin())?));
            }
            let file = File::open(path)?;
            Ok(match file.metadata().ok().filter(|it| it.is_file()) {
                Some(plain) => Self { length: Some(plain.len()), ..Self::new(&name, file) },
                None => Self::of_chunks(&name, Chunks::of_pipe(file)?),
            })
        };
        open().map_err(|cause| TextError::Unreadable { name, cause })
    }

    /// Reads from `input`, which messages call `name`.
    pub fn new(name: &str, input: impl Read + 'a) -> Self {
        Self::of_chunks(name, Chunks::File(Box::new(input)))
    }

    fn of_chunks(name: &str, input: Chunks<'a>) -> Self {
        Self {
            name: name.to_owned(),
            length: None,
            input,
            chunk: Vec::new(),
            chunk_read: 0,
            cut: Cut::Full,
            decoder: None,
            is_guessed: false,
            decoded: String::new(),
            decoded_read: 0,
            flow: Flow::Open,
            bytes_read: 0,
            line: 1,
            after_return: false,
        }
    }

    /// Reads a text that has no byte order mark as `encoding`, if one is given.
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { decoder: encoding.map(Encoding::new_decoder), ..self }
    }

    /// The encoding, if it is a legacy one that had to be guessed from the text so far.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        let encoding = self.decoder.as_ref().filter(|_| self.is_guessed)?.encoding();
        (![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)).then_some(encoding)
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in bytes, if the text is a plain file.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// How much of [`Self::length`] has been read.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The number of the line to which the next character belongs.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the text comes from a pipe that has fallen silent, with only white space left to read.
    pub fn is_paused(&self) -> bool {
        self.cut == Cut::Pause
            && self.decoded[self.decoded_read..].trim_start().is_empty()
            && self.chunk[self.chunk_read..].trim_ascii_start().is_empty()
    }

    /// The next character. After an error there are no more.
    pub fn next_char(&mut self) -> Result<Option<char>, TextError> {
        self.try_next_char().map_err(|error| self.give_up(error))
    }

    fn try_next_char(&mut self) -> Result<Option<char>, TextError> {
        loop {
            let Some(character) = self.decoded[self.decoded_read..].chars().next() else {
                match self.flow {
                    Flow::Open => self.decode_more()?,
                    Flow::Over => return Ok(None),
                    Flow::Malformed(encoding) => {
                        let (name, encoding) = (self.name.clone(), encoding.name());
                        return Err(TextError::Malformed { name, line: self.line, encoding });
                    }
                }
                continue;
            };
            self.decoded_read += character.len_utf8();
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            match character {
                '\0' => return Err(TextError::Binary { name: self.name.clone(), line: self.line }),
                // Files that were joined keep their byte order marks and DOS end-of-file marks.
                '\u{feff}' | '\u{1a}' => {}
                '\n' if after_return => {}
                '\n' | '\r' => {
                    self.line += 1;
                    return Ok(Some('\n'));
                }
                _ => return Ok(Some(character)),
            }
        }
    }

    /// The next line. One that is too long is skipped without being held, and is an error.
    pub fn next_line(&mut self) -> Option<Result<TextLine, TextError>> {
        let (number, mut text) = (self.line, String::new());
        loop {
            match self.next_char() {
                Err(error) => return Some(Err(error)),
                Ok(None) if text.is_empty() => return None,
                Ok(None | Some('\n')) => break,
                Ok(Some(character)) if text.len() <= MAX_LINE => text.push(character),
                Ok(Some(_)) => {}
            }
        }
        if text.len() > MAX_LINE {
            return Some(Err(TextError::LongLine { name: self.name.clone(), line: number }));
        }
        Some(Ok(TextLine { number, text }))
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

    fn read_chunk(&mut self) -> Result<(), TextError> {
        let name = || self.name.clone();
        (self.chunk, self.cut) =
            self.input.next().map_err(|cause| TextError::Unreadable { name: name(), cause })?;
        self.chunk_read = 0;
        let start = if self.bytes_read == 0 { &self.chunk[..] } else { &[] };
        if let Some((_, format)) = ARCHIVES.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(TextError::Compressed { name: name(), format });
        }
        let encoding = match start {
            _ if self.decoder.is_some() => return Ok(()),
            // `chardetng` does not know UTF-16, whose mark may be missing.
            [1..=0x7f, 0, ..] => UTF_16LE,
            [0, 1..=0x7f, ..] => UTF_16BE,
            // The choice can wait for as long as all encodings agree.
            _ if self.chunk.is_ascii() => return Ok(()),
            _ => self.guess()?,
        };
        (self.decoder, self.is_guessed) = (Some(encoding.new_decoder()), true);
        Ok(())
    }

    /// A few names cannot tell the Latin code pages apart: `Liège` passes for Czech. So a guess counts
    /// only if it is the same for a file from Western Europe, whose encoding is the PGN standard's.
    fn guess(&self) -> Result<&'static Encoding, TextError> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.chunk, self.cut == Cut::End);
        // Before punctuation, the `ß` of Windows-1252 is valid UTF-8, of a letter of N'Ko.
        let is_german = self.chunk.iter().all(|&byte| byte < 0xc0 || byte == 0xdf);
        let utf8 = if is_german { Utf8Detection::Deny } else { Utf8Detection::Allow };
        let guesses = [None, Some(&b"fr"[..])].map(|from| detector.guess(from, utf8));
        let [one, other] = guesses.map(|encoding| encoding.decode(&self.chunk).0);
        let is_gap = |it: char| it.is_ascii() && !it.is_ascii_alphanumeric();
        let Some(words) = one.split(is_gap).zip(other.split(is_gap)).find(|(a, b)| a != b) else {
            return Ok(guesses[1]);
        };
        let readings = [(guesses[0], words.0), (guesses[1], words.1)]
            .map(|(encoding, word)| format!("{} (`{}`)", encoding.name(), excerpt(word)));
        Err(TextError::Ambiguous { name: self.name.clone(), readings })
    }

    /// Decodes about a line.
    fn decode_more(&mut self) -> Result<(), TextError> {
        if self.chunk_read == self.chunk.len() && self.cut != Cut::End {
            self.read_chunk()?;
        }
        let rest = &self.chunk[self.chunk_read..];
        let longest = &rest[..rest.len().min(4096)];
        let piece = longest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_last = self.cut == Cut::End && piece.len() == rest.len();

        let mut ascii = UTF_8.new_decoder();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        self.decoded.clear();
        self.decoded_read = 0;
        self.decoded.reserve(decoder.max_utf8_buffer_length(piece.len()).unwrap_or_default());
        let (outcome, length) =
            decoder.decode_to_string_without_replacement(piece, &mut self.decoded, is_last);
        self.chunk_read += length;
        self.bytes_read += length as u64;
        self.flow = match outcome {
            DecoderResult::Malformed(..) => Flow::Malformed(decoder.encoding()),
            DecoderResult::InputEmpty if is_last => Flow::Over,
            _ => Flow::Open,
        };
        Ok(())
    }

    fn give_up(&mut self, error: TextError) -> TextError {
        (self.flow, self.decoded_read) = (Flow::Over, self.decoded.len());
        error
    }
}

#[cfg(test)]
mod tests;
