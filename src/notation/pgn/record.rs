//! A game as a tree of plain data, which is easy to change.

use super::glyph::Glyph;
use super::result::GameResult;
use super::transcript::{Item, Transcript, tidy};
use crate::board::{Game, Position};
use crate::types::Move;

/// The prefix of a comment that holds text that could not be read. Any comments after it are part
/// of the unread text too. The writer joins such a comment to the one before it, and the reader
/// splits them again.
pub const NOT_READ: &str = "Not read:";

/// One game.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Record {
    /// The tags' names and values, in the order of the file.
    pub tags: Vec<(String, String)>,
    /// The position before the first move. Its move number is the one that the movetext gives.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Variation,
    /// How the game ended.
    pub result: GameResult,
    /// The original movetext of a game of an unsupported variant. The main line is then empty.
    pub foreign_movetext: Option<String>,
}

impl Record {
    /// The main line, up to its first null move.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.main_line.moves.iter().map_while(|it| it.mv).for_each(|mv| game.make(mv));
        game
    }

    /// The value of the tag with this name. Upper and lower case are treated alike.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(it, _)| it.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The rating of the player of `color`, if the tags give one. Some programs write 0 for none.
    #[cfg(feature = "cli")]
    pub fn rating(&self, color: crate::types::Color) -> Option<u16> {
        self.tag(&format!("{color}Elo"))?.trim().parse().ok().filter(|&rating| rating > 0)
    }

    /// Gives the tag with this name a value, and adds the tag if it is missing.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(it, _)| it.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }
}

/// The game's moves, with the tags and the result that its [`Transcript`] has.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        (&Transcript::from(game)).into()
    }
}

impl From<&Transcript> for Record {
    fn from(game: &Transcript) -> Self {
        Self {
            tags: game.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            start: game.start,
            main_line: Variation::read(&mut game.items.iter().copied(), game),
            result: game.result,
            foreign_movetext: game.foreign_movetext.clone(),
        }
    }
}

/// A sequence of moves.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Variation {
    /// The comments before the first move.
    pub foreword: Vec<String>,
    /// The moves.
    pub moves: Vec<AnnotatedMove>,
    /// The comments after the closing bracket.
    pub afterword: Vec<String>,
}

impl Variation {
    /// Takes the `items` of `game` up to the end of the line that they are in.
    fn read(items: &mut impl Iterator<Item = Item>, game: &Transcript) -> Self {
        let mut line = Self::default();
        while let Some(item) = items.next() {
            match (item, line.moves.last_mut()) {
                (Item::Move(mv), _) => line.moves.push(AnnotatedMove { mv, ..Default::default() }),
                (Item::Glyph(glyph), Some(last)) => last.glyphs.push(glyph),
                (Item::Open, Some(last)) => last.variations.push(Self::read(items, game)),
                (Item::Close, _) => break,
                _ => line.add_comment(&tidy(game.comment(item).unwrap_or_default())),
            }
        }
        line
    }

    /// Adds `comment` at the end: before the first move, after the last move, or after that move's
    /// last variation.
    fn add_comment(&mut self, comment: &str) {
        let comments = match self.moves.last_mut() {
            None => &mut self.foreword,
            Some(AnnotatedMove { variations, comments, .. }) => {
                variations.last_mut().map_or(comments, |variation| &mut variation.afterword)
            }
        };
        // Our writer joins `Not read:` text to the comment before it, so split the two again.
        let (own, unread) = comment.split_at(unread_start(comment));
        let parts = [own.trim_ascii_end(), unread].into_iter().filter(|it| !it.is_empty());
        comments.extend(parts.map(str::to_owned));
    }
}

/// The index at which `Not read:` text starts in `comment`, or the comment's length if it has none.
pub fn unread_start(comment: &str) -> usize {
    let is_start = |&at: &usize| {
        comment[at..].starts_with(NOT_READ) && (at == 0 || comment[..at].ends_with(' '))
    };
    memchr::memchr_iter(b'N', comment.as_bytes()).find(is_start).unwrap_or(comment.len())
}

/// A move with its glyphs, comments and variations.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct AnnotatedMove {
    /// The move, or `None` for a null move.
    pub mv: Option<Move>,
    /// Its annotation glyphs.
    pub glyphs: Vec<Glyph>,
    /// The comments after it, each with single spaces between its words.
    pub comments: Vec<String>,
    /// The variations that replace this move.
    pub variations: Vec<Variation>,
}

impl AnnotatedMove {
    /// The position after this move, which is played in `position`.
    pub fn play(&self, position: &Position) -> Position {
        let mut next = *position;
        next.make_or_pass(self.mv);
        next
    }
}
