//! A game in a few flat buffers, as the reader produces it. Reading into a used transcript
//! allocates nothing. A [`Record`](super::Record) has the same game as a tree.

use super::glyph::Glyph;
use super::lexeme::Span;
use super::result::GameResult;
use super::tags::Tags;
use crate::board::{Game, Position, Variant};
use crate::types::Move;
use std::ops::Range;

/// A piece of movetext. A glyph, a comment or a variation belongs to the last move before it in
/// the same line. A variation has at least one move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Item {
    /// A move, or `None` for a null move.
    Move(Option<Move>),
    Glyph(Glyph),
    /// A comment as it was written, which may be blank.
    Comment(Span),
    Open,
    Close,
}

/// One game.
#[derive(Clone, PartialEq, Debug)]
pub struct Transcript {
    pub tags: Tags,
    /// The position before the first move. Its move number is the one that the movetext gives.
    pub start: Position,
    pub items: Vec<Item>,
    /// The text that the comments point into.
    pub(super) text: String,
    pub result: GameResult,
    /// The original movetext of a game of an unsupported variant. There are no items then.
    pub(super) foreign_movetext: Option<String>,
}

impl Default for Transcript {
    fn default() -> Self {
        Self {
            tags: Tags::default(),
            start: Position::start(),
            items: Vec::new(),
            text: String::new(),
            result: GameResult::Unknown,
            foreign_movetext: None,
        }
    }
}

/// The game's moves, the tags that describe a non-standard start position, and the result that
/// [`Game::outcome`] gives.
impl From<&Game> for Transcript {
    fn from(game: &Game) -> Self {
        let (start, mut tags) = (*game.start(), Tags::default());
        if start != Position::start() {
            tags.set("SetUp", "1");
            tags.set("FEN", &start.to_fen());
        }
        if start.variant() == Variant::Chess960 {
            tags.set("Variant", "Chess960");
        }
        let items = game.moves().iter().map(|&mv| Item::Move(Some(mv))).collect();
        let result = game.outcome().map(GameResult::from).unwrap_or_default();
        Self { tags, start, items, result, ..Self::default() }
    }
}

impl Transcript {
    /// The index of the next move of a line from `at` on, or else of the line's end. Variations are
    /// passed over.
    #[inline]
    pub fn next_move(&self, mut at: usize) -> usize {
        loop {
            match self.items.get(at) {
                None | Some(Item::Move(_) | Item::Close) => return at,
                Some(Item::Open) => at = self.variation(at).end,
                Some(_) => at += 1,
            }
        }
    }

    /// The indices of the variation that opens at `open`, with its brackets.
    pub fn variation(&self, open: usize) -> Range<usize> {
        let mut depth = 0_usize;
        let length = self.items[open..].iter().position(|item| {
            depth = depth + usize::from(*item == Item::Open) - usize::from(*item == Item::Close);
            depth == 0
        });
        open..open + length.expect("every variation is closed") + 1
    }

    /// The glyphs, comments and opening brackets from `at` up to the line's next move, with their
    /// indices.
    #[inline]
    pub fn notes(&self, mut at: usize) -> impl Iterator<Item = (usize, Item)> + Clone {
        std::iter::from_fn(move || {
            let (index, item) = (at, *self.items.get(at)?);
            at = match item {
                Item::Move(_) | Item::Close => return None,
                Item::Open => self.variation(at).end,
                _ => at + 1,
            };
            Some((index, item))
        })
    }

    /// The text of `item` as it was written, if it is a comment.
    #[inline]
    pub fn comment(&self, item: Item) -> Option<&str> {
        let Item::Comment(span) = item else { return None };
        Some(&self.text[span.range()])
    }

    /// Stores `comment`, and returns the item that stands for it.
    pub fn new_comment(&mut self, comment: &str) -> Item {
        Item::Comment(Span::append(&mut self.text, comment))
    }

    /// The number of moves, including those in variations.
    pub(super) fn move_count(&self) -> usize {
        self.items.iter().filter(|it| matches!(it, Item::Move(_))).count()
    }
}

/// `text` with single spaces between its words. Only ASCII white space counts, so that a no-break
/// space stays.
pub fn tidy(text: &str) -> std::borrow::Cow<'_, str> {
    let text = text.trim_ascii();
    let is_untidy = |(&one, &next): (&u8, &u8)| (one < b' ') | (one == b' ') & (next == b' ');
    if text
        .as_bytes()
        .iter()
        .zip(text.as_bytes().iter().skip(1))
        .fold(false, |is, it| is | is_untidy(it))
    {
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into()
    } else {
        text.into()
    }
}
