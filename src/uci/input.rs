//! Reading input line by line, with a limit on the length of a line.

use std::io::{self, BufRead};

/// The longest line that is read, without its ending.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// This many bytes of an overlong line are kept, which is enough to tell which command it was.
const KEPT_BYTES: usize = 64;

/// One line of input.
#[derive(PartialEq, Eq, Debug)]
pub enum InputLine<'a> {
    /// A line, without its ending.
    Text(&'a [u8]),
    /// The start of a line that was skipped.
    TooLong(&'a [u8]),
}

/// Splits a stream at each line feed.
pub struct Input<R> {
    reader: R,
    line: Vec<u8>,
}

impl<R: BufRead> Input<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, line: Vec::new() }
    }

    /// The next line, or `None` at the end of input.
    pub fn next_line(&mut self) -> io::Result<Option<InputLine<'_>>> {
        self.line.clear();
        let most = (MAX_LINE_BYTES + b"\r\n".len()) as u64;
        if io::Read::take(&mut self.reader, most).read_until(b'\n', &mut self.line)? == 0 {
            return Ok(None);
        }
        let ended = self.line.strip_suffix(b"\n");
        let text = ended.unwrap_or(&self.line);
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        if text.len() <= MAX_LINE_BYTES {
            // Windows shells and editors put a byte order mark before the first command.
            return Ok(Some(InputLine::Text(
                text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text),
            )));
        }
        if ended.is_none() {
            self.reader.skip_until(b'\n')?;
        }
        Ok(Some(InputLine::TooLong(&text[..KEPT_BYTES])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_the_next_line_is_kept() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let long = "x".repeat(MAX_LINE_BYTES + excess);
                let text = format!("{long}{ending}last");
                let mut input = Input::new(text.as_bytes());
                let expected = if excess == 0 {
                    InputLine::Text(long.as_bytes())
                } else {
                    InputLine::TooLong(&[b'x'; KEPT_BYTES])
                };
                assert!(input.next_line().unwrap() == Some(expected), "{excess} over");
                assert_eq!(input.next_line().unwrap(), Some(InputLine::Text(b"last")));
                assert_eq!(input.next_line().unwrap(), None);
            }
        }
    }
}
