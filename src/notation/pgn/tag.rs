//! Tag pairs: `[Name "value"]`.

use crate::notation::is_quote;
use crate::notation::san::is_move;

/// The seven tag roster, with the value that each tag has when nothing is known.
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// How many bytes past the first unescaped quotation mark the reader looks for a better end of a
/// tag's value.
const REACH: usize = 1024;

/// A name and its value.
pub(super) type TagPair = (String, String);

/// The standard capitalisation of `name`, if it is in the seven tag roster or is `FEN`, `SetUp` or
/// `Variant`.
fn standard_name(name: &str) -> Option<&'static str> {
    let mut names = ROSTER.iter().map(|&(name, _)| name).chain(["FEN", "SetUp", "Variant"]);
    names.find(|it| it.eq_ignore_ascii_case(name))
}

/// Whether `line` begins with one of the tags that [`standard_name`] knows.
pub(super) fn begins_with_usual_tag(line: &str) -> bool {
    opening(line).is_some_and(|(name, _)| standard_name(name).is_some())
}

/// Whether `line` would be a tag if it had its opening `[`.
pub(super) fn lacks_bracket(line: &str) -> bool {
    name_and_quote(line).is_some_and(|(name, _)| !is_move(name)) && line.trim_end().ends_with("\"]")
}

/// Reads the tag at the start of `line`, and returns it with its length in bytes.
///
/// A value may contain brackets and, against the standard, unescaped quotation marks. So the first
/// `"]` ends the value only if the text after it can follow a tag, or if no later `"]` fits better.
pub(super) fn read(line: &str) -> Option<(TagPair, usize)> {
    let (name, quoted) = opening(line)?;
    let body = quoted.strip_prefix(is_quote)?;
    let after = |at: usize| body[at..].strip_prefix(is_quote)?.trim_start().strip_prefix(']');

    let is_own_quote = |it| if quoted.starts_with('"') { it == '"' } else { is_quote(it) };
    let mut is_escaped = false;
    let strict = body.find(|it| {
        let is_end = is_own_quote(it) && !is_escaped;
        is_escaped = it == '\\' && !is_escaped;
        is_end
    });
    let reach = body.floor_char_boundary(strict.unwrap_or(body.len()) + REACH);
    let ends = || body[..reach].match_indices(is_quote).map(|(at, _)| at);
    let strict = strict.filter(|&at| after(at).is_some());
    let end = (strict.filter(|&at| after(at).is_some_and(can_follow_tag)))
        .or_else(|| ends().find(|&at| after(at).is_some_and(is_end_or_tag)))
        .or(strict)
        .or_else(|| ends().find(|&at| after(at).is_some()))?;
    Some((pair(name, &body[..end]), line.len() - after(end)?.len()))
}

/// The start of `line` that was meant as a tag, when [`read`] has rejected it.
pub(super) fn broken(line: &str) -> &str {
    let mut ends = line.match_indices(']').map(|(at, _)| at + 1);
    &line[..ends.find(|&end| can_follow_tag(&line[end..])).unwrap_or(line.len())]
}

/// Recovers the name and value of a tag that lacks a quotation mark or a bracket.
pub(super) fn mend(broken: &str) -> Option<TagPair> {
    let (name, value) = split_name(broken.trim_start_matches('['))?;
    let value = value.trim_end();
    let value = value.strip_suffix(']').unwrap_or(value).trim_end();
    let value = value.strip_prefix(is_quote).unwrap_or(value);
    let value = value.strip_suffix(is_quote).unwrap_or(value);
    let value = value.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(value);
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic()) && !is_move(name);
    (is_name && !value.is_empty()).then(|| pair(name, value))
}

fn can_follow_tag(text: &str) -> bool {
    let text = text.trim_start();
    let after_number = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_number = after_number.len() < text.len() && after_number.starts_with('.');
    is_end_or_tag(text) || text.starts_with(['{', ';']) || is_number
}

fn is_end_or_tag(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || opening(text).is_some()
}

/// If `text` starts like a tag, returns the tag's name and the text from the opening quotation mark
/// on.
fn opening(text: &str) -> Option<(&str, &str)> {
    name_and_quote(text.strip_prefix('[')?)
}

fn name_and_quote(text: &str) -> Option<(&str, &str)> {
    split_name(text).filter(|(_, rest)| rest.starts_with(is_quote))
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|it: char| it.is_alphanumeric() || "_+#=:-.".contains(it));
    let name = &text[..text.len() - rest.len()];
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

fn pair(name: &str, escaped: &str) -> TagPair {
    let mut rest = escaped.chars().peekable();
    let value = std::iter::from_fn(|| match rest.next()? {
        '\\' => Some(rest.next_if(|&it| it == '\\' || is_quote(it)).unwrap_or('\\')),
        other => Some(other),
    });
    (standard_name(name).unwrap_or(name).to_owned(), value.collect())
}
