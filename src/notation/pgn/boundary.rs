//! Finds where one game ends and the next begins, even if a game has no result or no moves.

use super::fault::MAX_GAME;
use super::lexer::{Gap, Located};
use super::result::WrittenResult;
use super::tag::ROSTER;
use super::word::Lexeme;
use crate::types::Color;
use std::collections::HashMap;

/// The lexemes of the current game that have been read so far, and the state needed to find its
/// end.
#[derive(Default)]
pub(super) struct Gathered {
    pub lexemes: Vec<Located>,
    pub size: usize,
    pub result_at: Option<usize>,
    /// Whether a tag, a move or a move number has been read.
    pub has_begun: bool,
    /// For each tag name, the index in `lexemes` of the first tag with that name.
    tags: HashMap<String, usize>,
    first_tag_at: Option<usize>,
    /// The index of the last tag that starts a new block, which means that a blank line or other
    /// text separates it from the previous tag.
    last_block_at: Option<usize>,
    after_tag: bool,
    /// Whether a move or a move number has been read since the tags.
    has_movetext: bool,
    has_moves: bool,
    after_result: bool,
    depth: usize,
    last_number: u32,
    /// The number of half-moves in the main line.
    plies: usize,
}

impl Gathered {
    /// Detects a game that ends without a result. If `next` belongs to a new game, returns the
    /// index in `lexemes` at which that game begins.
    pub fn end_before(&self, next: &Located) -> Option<usize> {
        let here = self.lexemes.len();
        match &next.lexeme {
            Lexeme::Tag(_) | Lexeme::BrokenTag(_) if self.has_moves => Some(here),
            Lexeme::Tag((name, _)) | Lexeme::BrokenTag(Some((name, _))) => {
                self.end_of_header(name, self.opens_block(next))
            }
            Lexeme::Number(1, None | Some(Color::White)) if next.gap >= Gap::LineEnd => {
                // A line that starts with `1.` begins a new game only if this game is past its
                // first move. Some people write Black's first move as `1. e5`, on a line of its
                // own.
                let is_past = self.last_number > 1 || self.plies > self.last_number as usize;
                let is_over = if self.depth == 0 { is_past } else { self.after_result };
                (self.plies > 0 && is_over).then_some(here)
            }
            _ => None,
        }
    }

    /// [`Self::end_before`] for a tag called `name`, when the current game has no moves.
    fn end_of_header(&self, name: &str, opens_block: bool) -> Option<usize> {
        let here = self.lexemes.len();
        let has = |name| self.tags.contains_key(name);
        let is_roster = ROSTER.iter().any(|it| it.0 == name);
        let Some(&earlier) = self.tags.get(name) else {
            // Some files have blank lines among the tags of one game, so a blank line is not enough.
            let is_whole = has("Result") && has("White") && self.last_block_at.is_none();
            return (is_whole && opens_block && (name == "Event" || !self.after_tag))
                .then_some(here);
        };
        if opens_block {
            return Some(here);
        }
        // This tag is a repeat, but the new game may have begun earlier, with tags that this game
        // lacks.
        let block = self.last_block_at.filter(|&at| is_roster && at > earlier);
        let is_player = matches!(name, "White" | "Black") && has("Result");
        let is_opening = self.first_tag_at == Some(earlier) || name == "Event";
        block.or((is_opening || is_player).then_some(here))
    }

    fn opens_block(&self, tag: &Located) -> bool {
        let after_note = self.lexemes.last().is_some_and(|it| it.comment().is_some());
        !self.tags.is_empty() && (tag.gap == Gap::BlankLine || !self.after_tag && !after_note)
    }

    /// Whether `next` is the result of a game without moves, such as `+/-`, `0-0` or `--`. After a
    /// move, the same text would be a glyph, castling or a null move.
    fn is_forfeit(&self, next: &Located) -> bool {
        if self.has_movetext || self.tags.is_empty() {
            return false;
        }
        let Some(written) = WrittenResult::parse(&next.source) else { return false };
        // In a game that starts from a FEN, a leading `+-` is an evaluation and `0-0` is castling.
        let is_composed = self.tags.contains_key("FEN");
        match self.tags.get("Result").map(|&at| &self.lexemes[at].lexeme) {
            Some(Lexeme::Tag((_, value))) if WrittenResult::of_tag(value) == written => true,
            _ => !is_composed && next.lexeme != Lexeme::NullMove,
        }
    }

    pub fn push(&mut self, next: Located) {
        self.size = self.size.saturating_add(next.size());
        let (is_kept, here) = (self.size <= MAX_GAME, self.lexemes.len());
        match &next.lexeme {
            Lexeme::Tag((name, _)) | Lexeme::BrokenTag(Some((name, _))) if is_kept => {
                self.last_block_at = self.opens_block(&next).then_some(here).or(self.last_block_at);
                self.first_tag_at.get_or_insert(here);
                self.tags.entry(name.clone()).or_insert(here);
            }
            Lexeme::Glyph(_) | Lexeme::Move | Lexeme::NullMove
                if self.depth == 0 && self.is_forfeit(&next) =>
            {
                self.result_at = Some(here);
            }
            Lexeme::Number(number, _) if self.depth == 0 => self.last_number = *number,
            Lexeme::Move | Lexeme::NullMove if self.depth == 0 => self.plies += 1,
            Lexeme::Result if self.depth == 0 && self.has_begun => self.result_at = Some(here),
            Lexeme::Open => self.depth += 1,
            Lexeme::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let is_movetext = next.is_move() || matches!(next.lexeme, Lexeme::Number(_, Some(_)));
        self.has_movetext |= is_movetext && !self.tags.is_empty() || next.is_move();
        self.has_begun |= next.is_tag() || is_movetext;
        self.has_moves |= next.is_move();
        (self.after_tag, self.after_result) = (next.is_tag(), next.lexeme == Lexeme::Result);
        if next.is_tag() {
            (self.depth, self.last_number) = (0, 0);
        }
        if is_kept {
            self.lexemes.push(next);
        }
    }
}
