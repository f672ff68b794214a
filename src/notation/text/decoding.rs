//! Decodes the bytes of a line into characters.

use super::is_line_end;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};
use std::borrow::Cow;
use std::ops::BitOr;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const DOS_END_OF_FILE: char = '\u{1a}';

/// How some text was decoded. The default means valid UTF-8.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Decoding {
    /// The bytes were not UTF-8, and were read in the encoding that was named or guessed.
    pub is_legacy: bool,
    /// At least one byte was not valid text, and became U+FFFD.
    pub is_damaged: bool,
}

impl BitOr for Decoding {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            is_legacy: self.is_legacy || other.is_legacy,
            is_damaged: self.is_damaged || other.is_damaged,
        }
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    named: Option<&'static Encoding>,
    guess: Option<&'static Encoding>,
    /// Converts the input to UTF-8 as it arrives. This is for an encoding such as UTF-16, whose
    /// line ends cannot be found in the raw bytes.
    transcoder: Option<encoding_rs::Decoder>,
}

impl Decoder {
    pub fn new(named: Option<&'static Encoding>) -> Self {
        Self { named, ..Self::default() }
    }

    pub fn guess(&self) -> Option<&'static Encoding> {
        self.guess
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.named.or(self.guess).unwrap_or(UTF_8)
    }

    /// The number of bytes that an ASCII character takes in the file.
    pub fn bytes_per_letter(&self) -> u64 {
        if self.transcoder.is_some() { 2 } else { 1 }
    }

    /// Looks for a byte order mark at the `start` of the file.
    pub fn begin(&mut self, start: &[u8]) {
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        if let Some(encoding) = marked.or(self.named).filter(|it| !it.is_ascii_compatible()) {
            (self.named, self.transcoder) = (Some(encoding), Some(encoding.new_decoder()));
        }
    }

    /// Whether decoding `line` would make the guess.
    pub fn would_guess(&self, line: &[u8]) -> bool {
        self.named.or(self.guess).is_none() && str::from_utf8(line).is_err()
    }

    /// Takes note of the `bytes` from `start` on, which have just arrived. UTF-16 is converted to
    /// UTF-8, so that `bytes` always has ASCII line ends.
    pub fn receive(&mut self, bytes: &mut Vec<u8>, start: usize, is_last: bool) {
        let Some(transcoder) = &mut self.transcoder else { return };
        let (arrived, mut piece) = (bytes.split_off(start), [0; 4096]);
        let mut chunk = &arrived[..];
        loop {
            let (outcome, read, written) =
                transcoder.decode_to_utf8_without_replacement(chunk, &mut piece, is_last);
            bytes.extend_from_slice(&piece[..written]);
            chunk = &chunk[read..];
            match outcome {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                // 0xff is invalid in UTF-8, so the line is still reported as damaged.
                DecoderResult::Malformed(..) => bytes.push(0xff),
            }
        }
    }

    /// Decodes the first `length` of `bytes` and appends them to `text`. Returns `None` if they are
    /// binary data. The remaining bytes are used only to guess the encoding.
    pub fn decode(&mut self, bytes: &[u8], length: usize, text: &mut String) -> Option<Decoding> {
        let line = &bytes[..length];
        let line = line.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(line);
        let (mut decoded, mut decoding) = match str::from_utf8(line) {
            Ok(utf8) => (Cow::Borrowed(utf8), Decoding::default()),
            Err(_) => {
                if self.named.is_none() {
                    self.guess.get_or_insert_with(|| guess(bytes));
                }
                let (legacy, is_damaged) = self.legacy().decode_without_bom_handling(line);
                (legacy, Decoding { is_legacy: true, is_damaged })
            }
        };
        if first_mark(line).is_some() {
            // A single zero byte counts as damage. More than one in a line means binary data.
            let zeros = decoded.matches('\0').count();
            if zeros > 1 {
                return None;
            }
            decoding.is_damaged |= zeros == 1;
            // Concatenated files can have byte order marks and DOS end-of-file marks in the middle.
            let unmarked = decoded.replace(BYTE_ORDER_MARK, "").replace(DOS_END_OF_FILE, "");
            decoded = unmarked.replace('\0', "\u{fffd}").into();
        }
        *text += &decoded;
        Some(decoding)
    }

    pub fn as_legacy(&self, utf8: &str) -> String {
        let legacy =
            self.legacy().decode_without_bom_handling_and_without_replacement(utf8.as_bytes());
        legacy.unwrap_or(utf8.into()).into_owned()
    }

    /// The encoding of the lines that are not UTF-8.
    fn legacy(&self) -> &'static Encoding {
        if self.transcoder.is_some() { UTF_8 } else { self.encoding() }
    }
}

/// The offset of the first byte that may be a zero, a byte order mark or a DOS end-of-file mark.
fn first_mark(bytes: &[u8]) -> Option<usize> {
    memchr::memchr3(0, DOS_END_OF_FILE as u8, BYTE_ORDER_MARK.as_bytes()[0], bytes)
}

/// The whole lines at the start of `bytes` that [`Decoder::decode`] would leave as they are.
pub(super) fn clean_lines(bytes: &[u8]) -> &str {
    fn whole_lines(bytes: &[u8]) -> &[u8] {
        &bytes[..memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |at| at + 1)]
    }
    let valid = match simdutf8::compat::from_utf8(whole_lines(bytes)) {
        Ok(valid) => valid,
        Err(error) => return clean_lines(&bytes[..error.valid_up_to()]),
    };
    first_mark(valid.as_bytes()).map_or(valid, |at| &valid[..whole_lines(&bytes[..at]).len()])
}

/// Guesses the encoding from those lines of `bytes` that are not UTF-8.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in bytes.split_inclusive(is_line_end) {
        // The last line may stop in the middle of a character.
        if str::from_utf8(line).is_err_and(|error| error.error_len().is_some()) {
            detector.feed(line, false);
        }
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// The length of a prefix of `bytes` that does not end in the middle of a character.
pub(super) fn whole_characters(bytes: &[u8]) -> usize {
    // Cut after a byte below `0`, such as a space, which no encoding uses inside a character. If
    // there is none, cut at the start of a UTF-8 character.
    let after_space = bytes.iter().rposition(|&byte| byte < b'0').map(|at| at + 1);
    let before_letter = || bytes.iter().rposition(|byte| !(0x80..0xc0).contains(byte));
    after_space.or_else(before_letter).filter(|&length| length > 0).unwrap_or(bytes.len())
}
