//! What programs leave in a game: commands such as `[%clk]`, marks, and engine lines.

use crate::notation::pgn::{AnnotatedMove, NOT_READ, Record, Variation};
use std::time::Duration;

/// How Ravelin's own comments begin.
pub const SIGNATURE: &str = "Ravelin:";

/// `comment` without the commands whose names `is_dropped`, unless nothing else is in it.
pub fn without_commands(comment: &str, is_dropped: impl Fn(&str) -> bool) -> Option<String> {
    let (mut kept, mut rest) = (String::new(), comment);
    while let Some((before, command)) = rest.split_once("[%")
        && let Some((body, after)) = command.split_once(']')
    {
        kept += before;
        match body.split_once(char::is_whitespace) {
            Some((name, _)) if is_dropped(name) => kept.push(' '),
            _ => kept.extend(["[%", body, "]"]),
        }
        rest = after;
    }
    kept += rest;
    let words: Vec<&str> = kept.split_ascii_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// The comments that are about `played`, and not about moves after it that could not be read.
pub fn own_comments(played: &AnnotatedMove) -> &[String] {
    let own = played.comments.iter().take_while(|it| !it.starts_with(NOT_READ)).count();
    &played.comments[..own]
}

fn command<'a>(played: &'a AnnotatedMove, name: &str) -> Option<&'a str> {
    let mut commands = own_comments(played).iter().flat_map(|it| it.split("[%").skip(1));
    commands.find_map(|it| Some(it.strip_prefix(name)?.strip_prefix(' ')?.split_once(']')?.0))
}

/// The times that a game gives for a move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MoveTimes {
    /// What its player had left after it.
    pub clock: Option<Duration>,
    /// What it took.
    pub spent: Option<Duration>,
}

/// The times of each move of the main line, from `[%clk]`, `[%emt]` and the `TimeControl` tag.
pub fn times(record: &Record) -> Vec<MoveTimes> {
    let increment = record.tag("TimeControl").and_then(|it| duration(it.rsplit_once('+')?.1));
    let mut times = Vec::<MoveTimes>::new();
    for played in &record.main_line.moves {
        let clock = command(played, "clk").and_then(duration);
        let earlier = times.len().checked_sub(2).and_then(|index| times[index].clock);
        let used = || earlier?.checked_add(increment.unwrap_or_default())?.checked_sub(clock?);
        times.push(MoveTimes {
            clock,
            spent: command(played, "emt").and_then(duration).or_else(used),
        });
    }
    times
}

/// Reads `1:05:30`, `5:30.2` or `30`.
fn duration(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok()
}

/// Takes from the main line its marks, Lichess's verdicts, and the lines that an engine put there.
pub fn drop_earlier_analysis(record: &mut Record) {
    let mut position = record.start;
    for played in &mut record.main_line.moves {
        let was_marked = played.glyphs.iter().any(|glyph| glyph.suffix().is_some());
        let mut advised = Vec::new();
        for comment in &mut played.comments {
            if let Some((san, rest)) = without_verdict(comment) {
                advised.extend(position.parse_san(&san));
                *comment = rest;
            }
        }
        played.comments.retain(|it| !it.is_empty());
        played.glyphs.retain(|glyph| glyph.suffix().is_none());
        played.variations.retain(|line| {
            let Some(first @ AnnotatedMove { mv: Some(mv), .. }) = line.moves.first() else {
                return true;
            };
            let is_engines = command(first, "eval").is_some()
                || advised.contains(mv)
                || (was_marked && position.play(*mv).is_checkmate());
            !is_engines || has_notes(line)
        });
        position = played.play(&position);
    }
}

/// Splits `(0.39 → -4.17) Blunder. c3 was best.` into its move, and whatever else is in the comment.
fn without_verdict(comment: &str) -> Option<(String, String)> {
    const VERDICTS: [&str; 6] = [
        "Inaccuracy. ",
        "Mistake. ",
        "Blunder. ",
        "Checkmate is now unavoidable. ",
        "Lost forced checkmate sequence. ",
        "Not the best checkmate sequence. ",
    ];
    let (before, verdict) = VERDICTS.iter().find_map(|it| comment.split_once(it))?;
    let (san, after) = verdict.split_once(" was best.").filter(|(san, _)| !san.contains(' '))?;
    let before =
        before.rsplit_once('(').filter(|(_, it)| it.contains('→')).map_or(before, |it| it.0);
    Some((san.to_owned(), [before.trim(), after.trim()].join(" ").trim().to_owned()))
}

/// Whether a person has added anything to `line`.
fn has_notes(line: &Variation) -> bool {
    let is_prose = |it: &String| {
        without_commands(it, |name| name == "eval").is_some_and(|it| !it.starts_with(SIGNATURE))
    };
    line.foreword.iter().chain(&line.afterword).any(is_prose)
        || line.moves.iter().any(|it| {
            !it.glyphs.is_empty() || !it.variations.is_empty() || it.comments.iter().any(is_prose)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_command_leaves_a_comment() {
        let without_eval = |comment| without_commands(comment, |name| name == "eval");
        assert_eq!(without_eval("[%eval #3]"), None);
        assert_eq!(without_eval("[%eval\u{a0}#3]"), None);
        assert_eq!(without_eval("a [%eval 0.2,20] [%clk 0:05:00]").unwrap(), "a [%clk 0:05:00]");
        assert_eq!(without_eval("[%evaluation x] [%eval").unwrap(), "[%evaluation x] [%eval");
    }

    #[test]
    fn a_time_is_read_or_refused() {
        assert_eq!(duration("1:05:30.5"), Some(Duration::from_millis(3_930_500)));
        assert_eq!(["", "-1", "inf", "NaN", "1e300", "a:b"].map(duration), [None; 6]);
    }
}
