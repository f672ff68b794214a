//! Reading the value of an option.

use super::{Kind, Notice, OptionError, Spec};
use std::ffi::OsStr;
use std::path::Path;

/// A value that fits its option.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Value<'a> {
    Pressed,
    Switch(bool),
    Number(i64),
    /// An index into the option's choices.
    Choice(usize),
    /// `None` is the empty string.
    Path(Option<&'a Path>),
}

impl<'a> Value<'a> {
    /// Reads `raw` as a value of `option`. A number out of range is clamped, with a notice.
    pub fn read(option: &Spec, raw: &'a OsStr) -> Result<(Self, Option<Notice>), OptionError> {
        let text = raw.to_string_lossy();
        let (name, text) = (option.name, text.trim());
        let expected = |what: &str| OptionError::Value {
            name,
            expected: what.to_owned(),
            found: text.to_owned(),
        };
        let choose = |choices: &[&str]| {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
            index.ok_or_else(|| expected(&choices.join(" or ")))
        };
        let value = match option.kind {
            Kind::Button => Self::Pressed,
            Kind::Check => Self::Switch(choose(&["true", "false"])? == 0),
            Kind::Combo { ref choices, .. } => Self::Choice(choose(choices)?),
            Kind::Path { .. } => Self::Path(optional_path(raw)),
            Kind::Spin { min, max, .. } => {
                let asked = read_number(text).ok_or_else(|| expected("a number"))?;
                let used = asked.clamp(min.into(), max.into()) as i64;
                let notice = Notice::Clamped { name, min, max, used };
                return Ok((Self::Number(used), (asked != used.into()).then_some(notice)));
            }
        };
        Ok((value, None))
    }
}

/// The path in an option's value, unless that is empty or `<empty>`.
pub fn optional_path(value: &OsStr) -> Option<&Path> {
    (!value.is_empty() && !value.eq_ignore_ascii_case("<empty>")).then(|| Path::new(value))
}

/// A decimal number of any size, saturated. A fraction, which scripts and tuners send, is rounded.
pub fn read_number(text: &str) -> Option<i128> {
    // Floating point also reads `inf` and `nan`, which end in no digit.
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
