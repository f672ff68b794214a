//! Text files as people save them, read as a stream in bounded memory.
//!
//! UTF-8, UTF-16 and Windows-1252 (which includes Latin-1) all arrive as the same characters, and
//! LF, CRLF and CR all arrive as `\n`. Byte order marks are dropped.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Bytes, Read};
use std::path::Path;

/// The longest line that [`Text::next_line`] gives, in bytes of UTF-8.
pub const MAX_LINE: usize = 64 * 1024;

/// The characters of the bytes 0x80 to 0x9f in Windows-1252. The rest are as in Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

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
    #[error("{name}:{line}: a zero byte; this is not text in UTF-8, UTF-16 or Latin-1")]
    Binary { name: String, line: u64 },
    /// The only error after which the text goes on.
    #[error("{name}:{line}: the line is longer than {MAX_LINE} bytes")]
    LongLine { name: String, line: u64 },
}

/// One line, without its line end.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Line {
    /// Its number, from 1.
    pub number: u64,
    /// Its characters.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    NotYetKnown,
    /// UTF-8, and Windows-1252 for each byte that is not part of it.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// A stream of characters with line numbers.
pub struct Text<'a> {
    name: String,
    length: Option<u64>,
    input: Option<Bytes<BufReader<Box<dyn Read + 'a>>>>,
    ahead: VecDeque<u8>,
    encoding: Encoding,
    bytes_read: u64,
    line: u64,
    after_return: bool,
}

impl<'a> Text<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, TextError> {
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => {
                let length = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
                Ok(Self { length, ..Self::new(&name, file) })
            }
            Err(cause) => Err(TextError::Unreadable { name, cause }),
        }
    }

    /// Reads from `input`, which messages call `name`.
    pub fn new(name: &str, input: impl Read + 'a) -> Self {
        Self {
            name: name.to_owned(),
            length: None,
            input: Some(BufReader::new(Box::new(input) as Box<dyn Read>).bytes()),
            ahead: VecDeque::new(),
            encoding: Encoding::NotYetKnown,
            bytes_read: 0,
            line: 1,
            after_return: false,
        }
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

    /// The next character. After an error there are no more.
    pub fn next_char(&mut self) -> Result<Option<char>, TextError> {
        while let Some(character) = self.decode()? {
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            match character {
                '\0' => {
                    let binary = TextError::Binary { name: self.name.clone(), line: self.line };
                    return Err(self.give_up(binary));
                }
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
        Ok(None)
    }

    /// The next line. One that is too long is skipped without being held, and is an error.
    pub fn next_line(&mut self) -> Option<Result<Line, TextError>> {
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
        Some(Ok(Line { number, text }))
    }

    /// The next line that is neither blank nor a `#` comment, trimmed.
    pub fn next_record(&mut self) -> Option<Result<Line, TextError>> {
        loop {
            let line = match self.next_line()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let text = line.text.trim();
            if !text.is_empty() && !text.starts_with('#') {
                return Some(Ok(Line { text: text.to_owned(), ..line }));
            }
        }
    }

    fn decode(&mut self) -> Result<Option<char>, TextError> {
        if self.encoding == Encoding::NotYetKnown {
            self.recognize_encoding()?;
        }
        let decoded = match self.encoding {
            Encoding::Utf16Little => self.decode_utf16(u16::from_le_bytes)?,
            Encoding::Utf16Big => self.decode_utf16(u16::from_be_bytes)?,
            _ => self.decode_bytes()?,
        };
        Ok(decoded.map(|(character, width)| {
            self.ahead.drain(..width);
            self.bytes_read += width as u64;
            character
        }))
    }

    fn recognize_encoding(&mut self) -> Result<(), TextError> {
        self.encoding = Encoding::Bytes;
        let start = self.look_ahead(4)?;
        if let Some((_, format)) = ARCHIVES.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(self.give_up(TextError::Compressed { name: self.name.clone(), format }));
        }
        self.encoding = match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        };
        Ok(())
    }

    fn decode_bytes(&mut self) -> Result<Option<(char, usize)>, TextError> {
        let Some(&first) = self.look_ahead(1)?.first() else { return Ok(None) };
        let width = first.leading_ones().clamp(1, 4) as usize;
        let utf8 = str::from_utf8(self.look_ahead(width)?).ok().and_then(|it| it.chars().next());
        Ok(Some(utf8.map_or_else(|| (windows_1252(first), 1), |character| (character, width))))
    }

    fn decode_utf16(
        &mut self,
        unit: fn([u8; 2]) -> u16,
    ) -> Result<Option<(char, usize)>, TextError> {
        let width = match *self.look_ahead(2)? {
            [] => return Ok(None),
            [first, second] if unit([first, second]) & 0xfc00 == 0xd800 => 4,
            _ => 2,
        };
        let bytes = self.look_ahead(width)?;
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        Ok(Some(match char::decode_utf16(units).next() {
            Some(Ok(character)) => (character, width),
            _ => (char::REPLACEMENT_CHARACTER, bytes.len().min(2)),
        }))
    }

    /// The next `count` bytes, or all that are left, without using them up.
    fn look_ahead(&mut self, count: usize) -> Result<&[u8], TextError> {
        while self.ahead.len() < count {
            match self.input.as_mut().and_then(Iterator::next) {
                Some(Ok(byte)) => self.ahead.push_back(byte),
                Some(Err(cause)) => {
                    let unreadable = TextError::Unreadable { name: self.name.clone(), cause };
                    return Err(self.give_up(unreadable));
                }
                None => {
                    // A terminal would wait for more after its end of input.
                    self.input = None;
                    break;
                }
            }
        }
        let available = count.min(self.ahead.len());
        Ok(&self.ahead.make_contiguous()[..available])
    }

    fn give_up(&mut self, error: TextError) -> TextError {
        self.input = None;
        self.ahead.clear();
        error
    }
}

fn windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests;
