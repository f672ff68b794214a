//! The tags of a game.

use super::lexeme::{Lexeme, Located, Span};
use super::tag::{self, UsualTag};
use std::collections::HashSet;

/// Names and values, in the order of the file. They share one string, so that reading a tag
/// allocates nothing.
#[derive(Debug, Default)]
pub struct Tags {
    text: String,
    pairs: Vec<(Span, Span)>,
}

impl Clone for Tags {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), pairs: self.pairs.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.pairs.clone_from(&other.pairs);
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Tags {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, value)| (&self.text[name.range()], &self.text[value.range()]))
    }

    /// The value of the first tag with this name. Upper and lower case are treated alike.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.value(self.index_of(name)?))
    }

    /// Gives the tag with this name a value, and adds the tag if it is missing.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.index_of(name) {
            Some(index) if self.value(index) == value => {}
            Some(index) => self.pairs[index].1 = Span::append(&mut self.text, value),
            None => self.push(name, value),
        }
    }

    pub(super) fn remove(&mut self, is_removed: impl Fn(&str) -> bool) {
        self.pairs.retain(|(name, _)| !is_removed(&self.text[name.range()]));
    }

    #[inline]
    fn index_of(&self, name: &str) -> Option<usize> {
        let is_named =
            |own: Span| self.text.as_bytes()[own.range()].eq_ignore_ascii_case(name.as_bytes());
        self.pairs.iter().position(|&(own, _)| own.len() == name.len() && is_named(own))
    }

    #[inline]
    fn value(&self, index: usize) -> &str {
        &self.text[self.pairs[index].1.range()]
    }

    fn push(&mut self, name: &str, value: &str) {
        self.pairs.push((Span::append(&mut self.text, name), Span::append(&mut self.text, value)));
    }
}

/// The lexemes of a game up to its last tag, sorted out.
#[derive(Default)]
pub(super) struct Header {
    /// The tags, including malformed ones that could be repaired.
    pub tags: Tags,
    /// The number of lexemes.
    pub length: usize,
    /// The number of lexemes before the first tag. It is zero if that text looks like a damaged tag
    /// or like moves.
    pub title_length: usize,
    /// The indices of the other lexemes that are not among `tags`.
    pub prologue: Vec<usize>,
    pub mended_lines: Vec<u64>,
    /// For each usual name, the index among `tags` and the line of the first tag that has it.
    usual: [Option<(u32, u64)>; UsualTag::COUNT],
}

impl Header {
    /// Reads the header of the game whose first `lexemes` are given.
    pub fn read(&mut self, lexemes: &[Located], buffer: &str) {
        self.length = lexemes.iter().rposition(Located::is_tag).map_or(0, |at| at + 1);
        let header = &lexemes[..self.length];
        self.title_length = title_length(header, buffer);
        let Self { tags, prologue, mended_lines, usual, .. } = self;
        tags.text.clear();
        tags.pairs.clear();
        prologue.clear();
        mended_lines.clear();
        *usual = Default::default();
        let (Some(first), Some(last)) = (header.get(self.title_length), header.last()) else {
            return;
        };
        let base = first.span.range().start;
        tags.pairs.reserve(header.len());
        tags.text += &buffer[base..last.span.range().end];

        let mut names = None;
        for (index, next) in header.iter().enumerate().skip(self.title_length) {
            if let Lexeme::Tag(form) = next.lexeme
                && form.plain_name > 0
            {
                let source = next.span.relative_to(base).range();
                let gap = source.start + 1 + usize::from(form.plain_name);
                tags.pairs
                    .push((Span::new(source.start + 1..gap), Span::new(gap + 2..source.end - 2)));
            } else if let Some((name, value)) = standard_pair(next, buffer)
                && (is_sound(next)
                    || names.get_or_insert_with(|| sound_names(header, buffer)).insert(name))
            {
                tags.push(name, &tag::unescape(value));
                mended_lines.extend((!is_sound(next)).then_some(next.line));
            } else {
                prologue.push(index);
                continue;
            }
            if let Some(name) = next.tag_form().and_then(|it| it.usual) {
                usual[name as usize].get_or_insert((tags.pairs.len() as u32 - 1, next.line));
            }
        }
    }

    /// Whether every tag is in ASCII, and so does not depend on the game's encoding.
    pub fn is_ascii(&self) -> bool {
        self.tags.text.is_ascii()
    }

    /// The line number and value of a tag, unless it is missing, empty or `?`.
    pub fn known(&self, name: UsualTag) -> Option<(u64, &str)> {
        let (index, line) = self.usual[name as usize]?;
        let value = self.tags.value(index as usize).trim();
        (!matches!(value, "" | "?")).then_some((line, value))
    }
}

fn is_sound(tag: &Located) -> bool {
    matches!(tag.lexeme, Lexeme::Tag(_))
}

/// The tag's name in its standard capitalisation, and its escaped value.
fn standard_pair<'a>(tag: &Located, buffer: &'a str) -> Option<(&'a str, &'a str)> {
    let (name, value) = tag.pair(buffer)?;
    Some((tag.tag_form()?.usual.map_or(name, |it| it.name()), value))
}

fn sound_names<'a>(header: &[Located], buffer: &'a str) -> HashSet<&'a str> {
    header
        .iter()
        .filter(|it| is_sound(it))
        .filter_map(|it| Some(standard_pair(it, buffer)?.0))
        .collect()
}

fn title_length(header: &[Located], buffer: &str) -> usize {
    let title = &header[..header.iter().position(Located::is_tag).unwrap_or(0)];
    let is_numbered =
        title.first().is_some_and(|it| matches!(it.lexeme, Lexeme::Number(_, Some(_))));
    let has_bracket = title.iter().any(|it| it.source(buffer).contains(['[', ']']));
    if is_numbered || has_bracket { 0 } else { title.len() }
}
