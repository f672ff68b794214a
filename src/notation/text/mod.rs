//! Text files as people save them, read as a stream in bounded memory.
//!
//! UTF-8, UTF-16 and Windows-1252 (which includes Latin-1) all arrive as the same characters, and
//! LF, CRLF and CR all arrive as `\n`. Byte order marks are dropped.

mod decode;

use decode::Encoding;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Bytes, Read};
use std::path::Path;

/// The longest line that [`Text::next_line`] gives, in bytes of UTF-8.
pub const MAX_LINE: usize = 64 * 1024;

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
}

#[cfg(test)]
mod tests;
