//! From bytes to characters. A file may mix UTF-8 and Windows-1252, so each character is judged alone.

use super::{Text, TextError};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    NotYetKnown,
    /// UTF-8, and Windows-1252 for each byte that is not part of it.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Text<'_> {
    pub(super) fn decode(&mut self) -> Result<Option<char>, TextError> {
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

    pub(super) fn give_up(&mut self, error: TextError) -> TextError {
        self.input = None;
        self.ahead.clear();
        error
    }
}

fn windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}
