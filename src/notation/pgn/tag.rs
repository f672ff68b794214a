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

/// A name, and a value that still has its escapes.
type TagPair<'a> = (&'a str, &'a str);

/// The tags that the reader acts on: the seven tag roster and three more. Their names are accepted
/// in any case.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum UsualTag {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    Result,
    Fen,
    SetUp,
    Variant,
}

impl UsualTag {
    pub const COUNT: usize = 10;
    const ALL: [(Self, &str); Self::COUNT] = [
        (Self::Event, "Event"),
        (Self::Site, "Site"),
        (Self::Date, "Date"),
        (Self::Round, "Round"),
        (Self::White, "White"),
        (Self::Black, "Black"),
        (Self::Result, "Result"),
        (Self::Fen, "FEN"),
        (Self::SetUp, "SetUp"),
        (Self::Variant, "Variant"),
    ];

    /// The bit in each of eight letters that makes it lower case.
    const LOWER_CASE: u64 = 0x2020_2020_2020_2020;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.1.eq_ignore_ascii_case(name)).map(|it| it.0)
    }

    /// The tag, if any, whose name is the first `length` of eight packed `letters`. The outer `None`
    /// means that the name is such a tag's, but not in its standard capitalisation.
    #[inline(always)]
    pub fn of_packed(letters: u64, length: usize) -> Option<Option<Self>> {
        /// A perfect hash of the names in lower case.
        const fn slot(name: u64) -> usize {
            ((name | UsualTag::LOWER_CASE).wrapping_mul(0x4be0_3db0_dc25_74bd) >> 60) as usize
        }
        static SLOTS: [(u64, Option<UsualTag>); 16] = {
            let mut slots = [(0, None); 16];
            let mut index = 0;
            while index < UsualTag::COUNT {
                let (usual, name, mut bytes) =
                    (UsualTag::ALL[index].0, UsualTag::ALL[index].1, [0; 8]);
                bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
                let name = u64::from_le_bytes(bytes);
                assert!(slots[slot(name)].1.is_none());
                slots[slot(name)] = (name, Some(usual));
                index += 1;
            }
            slots
        };
        let name = letters & u64::MAX >> (64 - 8 * length.min(8));
        match SLOTS[slot(name)] {
            (known, usual) if known == name => Some(usual),
            (known, _) => ((known ^ name) & !Self::LOWER_CASE != 0).then_some(None),
        }
    }

    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn is_roster(self) -> bool {
        (self as usize) < ROSTER.len()
    }
}

/// What the lexer has found out about a tag.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct TagForm {
    pub usual: Option<UsualTag>,
    /// The length of the name if the tag is written just as `[Name "value"]`, and otherwise zero.
    pub plain_name: u8,
    /// The first byte of the name.
    pub initial: u8,
}

impl TagForm {
    pub fn of((name, _): TagPair) -> Self {
        Self { usual: UsualTag::named(name), plain_name: 0, initial: name.as_bytes()[0] }
    }

    /// False if two tags that are not both usual ones surely have different names.
    #[inline(always)]
    pub fn may_have_name_of(self, other: Self) -> bool {
        let (one, two) = (self.plain_name, other.plain_name);
        (self.usual, self.initial) == (other.usual, other.initial)
            && (one == two || one == 0 || two == 0)
    }
}

/// Whether `line` begins with a [`UsualTag`].
pub(super) fn begins_with_usual_tag(line: &str) -> bool {
    opening(line).is_some_and(|(name, _)| UsualTag::named(name).is_some())
}

/// Whether `line` would be a tag if it had its opening `[`.
pub(super) fn lacks_bracket(line: &str) -> bool {
    name_and_quote(line).is_some_and(|(name, _)| !is_move(name)) && line.trim_end().ends_with("\"]")
}

/// Reads the tag at the start of `line`, and returns it with its length in bytes.
///
/// A value may contain brackets and, against the standard, unescaped quotation marks. So the first
/// `"]` ends the value only if the text after it can follow a tag, or if no later `"]` fits better.
pub(super) fn read(line: &str) -> Option<(TagPair<'_>, usize)> {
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
    Some(((name, &body[..end]), line.len() - after(end)?.len()))
}

/// The name and value of a `tag` that [`read`] has delimited.
pub(super) fn split(tag: &str) -> Option<TagPair<'_>> {
    let (name, quoted) = opening(tag)?;
    let body = quoted.strip_prefix(is_quote)?.strip_suffix(']')?;
    Some((name, body.trim_end().strip_suffix(is_quote)?))
}

/// The start of `line` that was meant as a tag, when [`read`] has rejected it.
pub(super) fn broken(line: &str) -> &str {
    let mut ends = line.match_indices(']').map(|(at, _)| at + 1);
    &line[..ends.find(|&end| can_follow_tag(&line[end..])).unwrap_or(line.len())]
}

/// Recovers the name and value of a tag that lacks a quotation mark or a bracket.
pub(super) fn mend(broken: &str) -> Option<TagPair<'_>> {
    let (name, value) = split_name(broken.trim_start_matches('['))?;
    let value = value.trim_end();
    let value = value.strip_suffix(']').unwrap_or(value).trim_end();
    let value = value.strip_prefix(is_quote).unwrap_or(value);
    let value = value.strip_suffix(is_quote).unwrap_or(value);
    let value = value.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(value);
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic()) && !is_move(name);
    (is_name && !value.is_empty()).then_some((name, value))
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

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '+' | '#' | '=' | ':' | '-' | '.')
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(is_in_name);
    let name = &text[..text.len() - rest.len()];
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

pub(super) fn unescape(value: &str) -> String {
    let mut rest = value.chars().peekable();
    let unescaped = std::iter::from_fn(|| match rest.next()? {
        '\\' => Some(rest.next_if(|&it| it == '\\' || is_quote(it)).unwrap_or('\\')),
        other => Some(other),
    });
    unescaped.collect()
}
