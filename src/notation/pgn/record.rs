//! A game as plain data.

use super::glyph::Glyph;
use super::result::GameResult;
use crate::board::{Game, Position, Variant};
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

    /// Gives the tag with this name a value, and adds the tag if it is missing.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(it, _)| it.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }
}

/// A record of the game's moves. It has the tags that describe a non-standard start position, and
/// the result that [`Game::outcome`] gives.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let start = *game.start();
        let as_move = |&mv| AnnotatedMove { mv: Some(mv), ..AnnotatedMove::default() };
        let moves = game.moves().iter().map(as_move).collect();
        let mut record = Self {
            tags: Vec::new(),
            start,
            main_line: Variation { moves, ..Variation::default() },
            result: game.outcome().map(GameResult::from).unwrap_or_default(),
            foreign_movetext: None,
        };
        if start != Position::start() {
            record.set_tag("SetUp", "1");
            record.set_tag("FEN", &start.to_fen());
        }
        if start.variant() == Variant::Chess960 {
            record.set_tag("Variant", "Chess960");
        }
        record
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
        match self.mv {
            Some(mv) => next.make(mv),
            None => next.make_null(),
        }
        next
    }
}
