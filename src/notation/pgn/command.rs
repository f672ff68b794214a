//! The commands that programs embed in comments, such as `[%clk 0:05:00]` and `[%eval 0.25]`.

use super::record::unread_start;
use super::transcript::tidy;
use std::time::Duration;

/// Cuts `comment` into its commands, each with its name, and the text between them.
fn pieces(mut comment: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    std::iter::from_fn(move || {
        let bytes = comment.as_bytes();
        let start = bytes.windows(2).position(|it| it == b"[%");
        let close = start.and_then(|at| Some(at + bytes[at..].iter().position(|&it| it == b']')?));
        let (name, length) = match start.zip(close) {
            Some((0, close)) => (comment[2..close].split(char::is_whitespace).next(), close + 1),
            Some((start, _)) => (None, start),
            None => (None, comment.len()),
        };
        let piece;
        (piece, comment) = comment.split_at(length);
        (length > 0).then_some((name, piece))
    })
}

/// The value of the first command called `name` in `comments`. Text after
/// `Not read:` is ignored, since it belongs to other moves.
#[inline]
pub fn find<'a>(comments: impl IntoIterator<Item = &'a str>, name: &str) -> Option<&'a str> {
    for comment in comments {
        let (before, value) = split_at_command(comment, name);
        // Few comments have an `N`, and the others need no closer look.
        if before.bytes().any(|it| it == b'N')
            && let words = tidy(before)
            && unread_start(&words) < words.len()
        {
            return None;
        }
        if value.is_some() {
            return value;
        }
    }
    None
}

/// The text before the first command called `name`, and that command's value.
#[inline]
fn split_at_command<'a>(comment: &'a str, name: &str) -> (&'a str, Option<&'a str>) {
    let bytes = comment.as_bytes();
    for start in (0..bytes.len()).filter(|&at| bytes[at] == b'[') {
        if let [b'[', b'%', rest @ ..] = &bytes[start..]
            && let Some(rest @ [..=b' ' | b']', ..]) = rest.strip_prefix(name.as_bytes())
        {
            let Some(length) = rest.iter().position(|&it| it == b']') else { break };
            let value = &comment[bytes.len() - rest.len()..][..length];
            return (&comment[..start], Some(value.trim_ascii()));
        }
    }
    (comment, None)
}

/// The parts of `comment` that are kept, or `None` if that leaves nothing. `is_kept` gets the name
/// of each command, and `None` for other text.
pub fn retain(comment: &str, is_kept: impl Fn(Option<&str>) -> bool) -> Option<String> {
    let kept: String =
        pieces(comment).map(|(name, piece)| if is_kept(name) { piece } else { " " }).collect();
    Some(tidy(&kept).into_owned()).filter(|it| !it.is_empty())
}

/// Reads `1:05:30`, `5:30.2` or `30`.
pub fn duration(text: &str) -> Option<Duration> {
    // Nearly every clock has this form, which needs no floating point.
    if let [h, b':', m, mm, b':', s, ss] = *text.as_bytes()
        && let digits = [h, m, mm, s, ss].map(|it| u64::from(it.wrapping_sub(b'0')))
        && digits.iter().all(|&it| it < 10)
    {
        let seconds = digits.iter().zip([3600, 600, 60, 10, 1]).map(|(digit, unit)| digit * unit);
        return Some(Duration::from_secs(seconds.sum()));
    }
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok()
}

/// Writes `time` as `1:05:30`, with up to three decimals if it has a fraction of a second.
pub fn clock_text(time: Duration) -> String {
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_or_refused() {
        for (text, milliseconds) in [("1:05:30.5", 3_930_500), ("9:59:08", 35_948_000)] {
            assert_eq!(duration(text), Some(Duration::from_millis(milliseconds)));
            assert_eq!(clock_text(Duration::from_millis(milliseconds)), text);
        }
        assert_eq!(["", "-1", "inf", "NaN", "1e300", "a:b", "0:0x:00"].map(duration), [None; 7]);
    }

    #[test]
    fn only_the_named_command_leaves_a_comment() {
        let without_eval = |comment| retain(comment, |name| name != Some("eval"));
        assert_eq!(without_eval("[%eval #3]"), None);
        assert_eq!(without_eval("[%eval\u{a0}#3]"), None);
        assert_eq!(without_eval("a [%eval 0.2,20] [%clk 0:05:00]").unwrap(), "a [%clk 0:05:00]");
        assert_eq!(without_eval("[%evaluation x] [%eval").unwrap(), "[%evaluation x] [%eval");
    }

    #[test]
    fn a_command_of_an_unread_move_is_not_found() {
        let clock = |comments: [&'static str; 2]| find(comments, "clk");
        assert_eq!(clock(["[%clkx 1] [%]", "a [%clk  2 ] [%clk 3]"]), Some("2"));
        assert_eq!(clock(["a Not\nread: e4 [%clk 2]", "[%clk 3]"]), None);
    }
}
