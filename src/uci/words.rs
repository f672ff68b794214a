//! Splitting a line of bytes into words.

use std::borrow::Cow;

/// The words of a line that have not been read yet.
#[derive(Clone)]
pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self(line)
    }

    /// The unread bytes as they were sent, without the space around them.
    pub fn rest(&self) -> &'a [u8] {
        self.0.trim_ascii()
    }

    /// Reads the next word if `is_wanted` accepts it.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<Cow<'a, str>> {
        let mut ahead = self.clone();
        let word = ahead.next().filter(|word| is_wanted(word))?;
        *self = ahead;
        Some(word)
    }

    /// Reads up to and including `keyword`, and returns the words before it.
    pub fn until(&mut self, keyword: &str) -> String {
        let before = self.take_while(|word| !word.eq_ignore_ascii_case(keyword));
        before.collect::<Vec<_>>().join(" ")
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.0.trim_ascii_start();
        let length = text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len());
        let (word, rest) = text.split_at(length);
        self.0 = rest;
        (!word.is_empty()).then(|| String::from_utf8_lossy(word))
    }
}

/// Reads a decimal number, saturating if it is too large. A fraction, which scripts and tuners
/// send, is rounded.
pub fn read_number(text: &str) -> Option<i128> {
    // Parsing as `f64` would also accept `inf` and `nan`, so the text must end in a digit.
    let rounded = || text.parse::<f64>().ok().map(|number| number.round() as i128);
    text.parse().ok().or_else(rounded).filter(|_| text.ends_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_saturate_and_round() {
        assert_eq!(read_number("18446744073709551615"), Some(u64::MAX.into()));
        assert_eq!(read_number(&"9".repeat(500)), Some(i128::MAX));
        assert_eq!(read_number("-2.6"), Some(-3));
        for text in ["", "inf", "nan", "1x", "1 2"] {
            assert_eq!(read_number(text), None, "{text}");
        }
    }
}
