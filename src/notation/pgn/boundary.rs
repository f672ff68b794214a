//! Finds where one game ends and the next begins, even if a game has no result or no moves.

use super::buffer::Buffer;
use super::lexeme::{Gap, Lexeme, Located};
use super::result::WrittenResult;
use super::tag::{self, TagForm, UsualTag};
use crate::types::Color;
use std::collections::HashSet;

/// What is known of the current game so far, which is enough to find its end. Its lexemes are the
/// first in the buffer's list.
#[derive(Default)]
pub(super) struct Gathered {
    /// The number of the game's lexemes.
    pub length: usize,
    pub size: usize,
    pub result_at: Option<usize>,
    /// Whether a tag, a move or a move number has been read.
    pub has_begun: bool,
    pub has_moves: bool,
    /// Whether a lexeme was not valid UTF-8.
    pub has_odd_bytes: bool,
    /// Whether a move is not in strict English SAN.
    pub has_odd_moves: bool,
    /// For each usual name, the index of the first tag that has it.
    usual_tags: [Option<u32>; UsualTag::COUNT],
    /// The names of the tags among the first `named` lexemes. Few games need them.
    names: Option<HashSet<String>>,
    named: usize,
    first_tag_at: Option<usize>,
    first_tag: Option<TagForm>,
    /// The index of the last tag that starts a new block, which means that a blank line or other
    /// text separates it from the previous tag.
    last_block_at: Option<usize>,
    after_tag: bool,
    after_comment: bool,
    after_result: bool,
    /// Whether a move or a move number has been read since the tags.
    has_movetext: bool,
    depth: usize,
    last_number: u32,
    /// The number of half-moves in the main line. It is exact only up to two.
    plies: usize,
}

impl Gathered {
    /// Whether further moves, numbers, glyphs and comments can change nothing here,
    /// so that they need not be pushed one by one.
    pub fn is_under_way(&self) -> bool {
        self.plies >= 2
    }

    /// Detects a game that ends without a result. If `next` belongs to a new game, returns the
    /// index of the lexeme at which that game begins.
    #[inline(always)]
    pub fn end_before(&mut self, next: &Located, buffer: &Buffer) -> Option<usize> {
        match next.lexeme {
            Lexeme::Tag(_) | Lexeme::BrokenTag(_) if self.has_moves => Some(self.length),
            Lexeme::Tag(form) | Lexeme::BrokenTag(Some(form)) => {
                let is_open = self.may_repeat(form) || self.opens_block(next);
                is_open.then(|| self.end_of_header(next, form, buffer))?
            }
            Lexeme::Number(1, None | Some(Color::White)) if next.gap >= Gap::LineEnd => {
                // A line that starts with `1.` begins a new game only if this game is past its
                // first move. Some people write Black's first move as `1. e5`, on a line of its
                // own.
                let is_past = self.last_number > 1 || self.plies > self.last_number as usize;
                let is_over = if self.depth == 0 { is_past } else { self.after_result };
                (self.plies > 0 && is_over).then_some(self.length)
            }
            _ => None,
        }
    }

    /// [`Self::end_before`] for the tag `next`, when the current game has tags and no moves.
    #[inline(never)]
    fn end_of_header(&mut self, next: &Located, form: TagForm, buffer: &Buffer) -> Option<usize> {
        let (here, opens_block) = (self.length, self.opens_block(next));
        let name_of = |tag: &Located| tag.pair(&buffer.text).map(|(name, _)| name);
        let earlier = match form.usual {
            Some(usual) => self.index_of(usual),
            None if opens_block && self.has_name(name_of(next)?, buffer) => return Some(here),
            None => self.first_tag_at.filter(|&at| name_of(&buffer.lexemes[at]) == name_of(next)),
        };
        let has = |usual| self.index_of(usual).is_some();
        let is_event = form.usual == Some(UsualTag::Event);
        let Some(earlier) = earlier else {
            // Some files have blank lines among the tags of one game, so a blank line is not enough.
            let is_whole =
                has(UsualTag::Result) && has(UsualTag::White) && self.last_block_at.is_none();
            return (is_whole && opens_block && (is_event || !self.after_tag)).then_some(here);
        };
        if opens_block {
            return Some(here);
        }
        // This tag is a repeat, but the new game may have begun earlier, with tags that this game
        // lacks.
        let is_roster = form.usual.is_some_and(UsualTag::is_roster);
        let block = self.last_block_at.filter(|&at| is_roster && at > earlier);
        let is_player =
            matches!(form.usual, Some(UsualTag::White | UsualTag::Black)) && has(UsualTag::Result);
        let is_opening = self.first_tag_at == Some(earlier) || is_event;
        block.or((is_opening || is_player).then_some(here))
    }

    /// False unless the tag is a repeat that could begin a new game within a block of tags.
    #[inline(always)]
    fn may_repeat(&self, form: TagForm) -> bool {
        match form.usual {
            Some(usual) => self.index_of(usual).is_some(),
            None => self.first_tag.is_some_and(|first| first.may_have_name_of(form)),
        }
    }

    /// Whether the last lexeme was a tag, so that [`Self::take_tag`] may be offered the next.
    pub fn is_among_tags(&self) -> bool {
        self.after_tag && self.first_tag.is_some()
    }

    /// Takes a tag on the line after another, as [`Self::push`] would, unless it could begin a new
    /// game.
    #[inline(always)]
    pub fn take_tag(&mut self, form: TagForm, size: usize) -> bool {
        let is_taken = !self.may_repeat(form);
        if is_taken {
            if let Some(usual) = form.usual {
                self.usual_tags[usual as usize] = Some(self.length as u32);
            }
            (self.length, self.size) = (self.length + 1, self.size + size);
        }
        is_taken
    }

    #[inline(always)]
    fn index_of(&self, usual: UsualTag) -> Option<usize> {
        self.usual_tags[usual as usize].map(|at| at as usize)
    }

    fn has_name(&mut self, name: &str, buffer: &Buffer) -> bool {
        let new = &buffer.lexemes[std::mem::replace(&mut self.named, self.length)..self.length];
        let names = self.names.get_or_insert_default();
        names.extend(new.iter().filter_map(|it| Some(it.pair(&buffer.text)?.0.to_owned())));
        names.contains(name)
    }

    #[inline(always)]
    fn opens_block(&self, tag: &Located) -> bool {
        let is_apart = tag.gap == Gap::BlankLine || !self.after_tag && !self.after_comment;
        self.first_tag_at.is_some() && is_apart
    }

    /// Whether `next` is the result of a game without moves, such as `+/-`, `0-0` or `--`. After a
    /// move, the same text would be a glyph, castling or a null move.
    fn is_forfeit(&self, next: &Located, buffer: &Buffer) -> bool {
        if self.has_movetext || self.first_tag_at.is_none() {
            return false;
        }
        let Some(written) = WrittenResult::parse(next.source(&buffer.text)) else { return false };
        let result = self.index_of(UsualTag::Result).map(|at| &buffer.lexemes[at]);
        let sound = result.filter(|it| matches!(it.lexeme, Lexeme::Tag(_)));
        let value = sound.and_then(|it| it.pair(&buffer.text)).map(|it| tag::unescape(it.1));
        // In a game that starts from a FEN, a leading `+-` is an evaluation and `0-0` is castling.
        let is_composed = self.index_of(UsualTag::Fen).is_some();
        value.is_some_and(|it| WrittenResult::of_tag(&it) == written)
            || !is_composed && next.lexeme != Lexeme::NullMove
    }

    /// Takes note of the game's `next` lexeme. If it `is_kept`, it stays in the buffer's list.
    #[inline(always)]
    pub fn push(&mut self, next: &Located, is_kept: bool, buffer: &Buffer) {
        let here = self.length;
        self.length += usize::from(is_kept);
        self.size = self.size.saturating_add(next.size());
        self.has_odd_bytes |= next.decoding.is_legacy | next.decoding.is_damaged;
        if next.is_tag() {
            if let Some(form) = next.tag_form().filter(|_| is_kept) {
                self.last_block_at = self.opens_block(next).then_some(here).or(self.last_block_at);
                self.first_tag_at.get_or_insert(here);
                self.first_tag.get_or_insert(form);
                if let Some(usual) = form.usual {
                    self.usual_tags[usual as usize].get_or_insert(here as u32);
                }
            }
            (self.has_begun, self.depth, self.last_number) = (true, 0, 0);
        } else {
            self.push_movetext(next, here, buffer);
        }
        (self.after_tag, self.after_comment) = (next.is_tag(), next.is_comment());
        self.after_result = matches!(next.lexeme, Lexeme::Result);
    }

    #[inline(always)]
    fn push_movetext(&mut self, next: &Located, here: usize, buffer: &Buffer) {
        match next.lexeme {
            Lexeme::Glyph(_) | Lexeme::Move(None) | Lexeme::NullMove
                if self.depth == 0 && self.is_forfeit(next, buffer) =>
            {
                self.result_at = Some(here);
            }
            Lexeme::Number(number, _) if self.depth == 0 => self.last_number = number,
            Lexeme::Move(_) | Lexeme::NullMove if self.depth == 0 => self.plies += 1,
            Lexeme::Result if self.depth == 0 && self.has_begun => self.result_at = Some(here),
            Lexeme::Open => self.depth += 1,
            Lexeme::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.has_movetext |= next.is_movetext() && self.first_tag_at.is_some() || next.is_move();
        self.has_begun |= next.is_movetext();
        self.has_moves |= next.is_move();
        self.has_odd_moves |= matches!(next.lexeme, Lexeme::Move(None));
    }
}
