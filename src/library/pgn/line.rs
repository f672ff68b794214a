//! Reads the moves of a game, and what is noted with them.

use crate::board::Position;
use crate::eval::Value;
use crate::notation::pgn::{Glyph, Item, Transcript, command, tidy};
use crate::types::Move;
use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

/// The main line of a game or one of its variations, as an iterator over the moves.
///
/// ```
/// # use ravelin::Pgn;
/// let pgn: Pgn = "1. e4 e5 2. Nf3 *".parse()?;
/// let moves: Vec<String> = pgn.main_line().map(|it| it.san()).collect();
/// assert_eq!(moves, ["e4", "e5", "Nf3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PgnLine<'a> {
    game: &'a Transcript,
    /// The index of the line's first item.
    first: usize,
    /// The index from which the next move is sought, and the position before that move.
    at: usize,
    position: Position,
}

impl<'a> PgnLine<'a> {
    #[inline]
    pub(super) fn new(game: &'a Transcript, first: usize, position: &Position) -> Self {
        Self { game, first, at: first, position: *position }
    }

    /// The comments before the line's first move.
    ///
    /// ```
    /// # use ravelin::Pgn;
    /// let pgn: Pgn = "{A casual game} 1. e4 *".parse()?;
    /// assert!(pgn.main_line().comments().eq(["A casual game"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn comments(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        comments(self.game, self.first)
    }
}

impl<'a> Iterator for PgnLine<'a> {
    type Item = PgnMove<'a>;

    #[inline]
    fn next(&mut self) -> Option<PgnMove<'a>> {
        let at = self.game.next_move(self.at);
        let &Item::Move(mv) = self.game.items.get(at)? else { return None };
        let played = PgnMove { game: self.game, at, mv, position: self.position };
        self.at = at + 1;
        self.position.make_or_pass(mv);
        Some(played)
    }
}

impl fmt::Debug for PgnLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A move of a game, with what is noted about it.
///
/// ```
/// # use ravelin::{Glyph, Pgn, Value};
/// let pgn: Pgn = "1. g4? { [%eval -1.05] Bold. } (1. e4) *".parse()?;
/// let first = pgn.main_line().next().ok_or("no move")?;
/// assert!(first.glyphs().eq([Glyph::MISTAKE]));
/// assert_eq!(first.eval(), Some(Value::Centipawns(-105)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct PgnMove<'a> {
    pub(super) game: &'a Transcript,
    /// The index of the move among the game's items.
    pub(super) at: usize,
    pub(super) mv: Option<Move>,
    pub(super) position: Position,
}

impl<'a> PgnMove<'a> {
    /// The move, or `None` for a null move.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 -- *".parse()?;
    /// assert!(pgn.main_line().map(|it| it.mv().is_some()).eq([true, false]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }

    /// The move in strict SAN, or `--` for a null move.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. g1f3 *".parse()?;
    /// assert!(pgn.main_line().map(|it| it.san()).eq(["Nf3"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self) -> String {
        self.mv.map_or_else(|| "--".to_owned(), |mv| self.position.to_san(mv))
    }

    /// The position in which the move is played.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// assert_eq!(pgn.main_line().next().ok_or("no move")?.before(), pgn.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn before(&self) -> &Position {
        &self.position
    }

    /// The position after the move.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. f3 e5 2. g4 Qh4# 0-1".parse()?;
    /// assert!(pgn.main_line().last().ok_or("no move")?.after().is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after(&self) -> Position {
        let mut position = self.position;
        position.make_or_pass(self.mv);
        position
    }

    /// The move's glyphs.
    ///
    /// ```
    /// # use ravelin::{Glyph, Pgn};
    /// let pgn: Pgn = "1. e4! += *".parse()?;
    /// assert!(pgn.main_line().flat_map(|it| it.glyphs()).eq([Glyph::GOOD, Glyph(14)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> + use<'a> {
        self.game.notes(self.at + 1).filter_map(|(_, item)| match item {
            Item::Glyph(glyph) => Some(glyph),
            _ => None,
        })
    }

    /// The comments after the move and after its variations, with their commands, and with single
    /// spaces between their words.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 { Best  by test. } {[%clk 0:03:00]} *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert!(first.comments().eq(["Best by test.", "[%clk 0:03:00]"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn comments(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        comments(self.game, self.at + 1)
    }

    /// The words of all [`Self::comments`] as one text, without commands such as `[%clk]`.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 { [%clk 0:03:00] Best by test. } *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert_eq!(first.comment().as_deref(), Some("Best by test."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn comment(&self) -> Option<String> {
        let words = self.comments().filter_map(|it| command::retain(&it, |name| name.is_none()));
        words.reduce(|all, next| all + " " + &next)
    }

    /// The value of the first command with this name in the move's comments.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 { [%cal Ge7e5] } *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert_eq!(first.command("cal").as_deref(), Some("Ge7e5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn command(&self, name: &str) -> Option<String> {
        command(self.game, self.at, name).map(|value| tidy(value).into_owned())
    }

    /// The time left on the mover's clock after the move, from `[%clk]`.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 { [%clk 0:02:59.5] } *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert_eq!(first.clock(), Some(std::time::Duration::from_millis(179_500)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn clock(&self) -> Option<Duration> {
        command(self.game, self.at, "clk").and_then(command::duration)
    }

    /// The time that the move took, from `[%emt]`.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 { [%emt 0:00:07] } *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert_eq!(first.elapsed(), Some(std::time::Duration::from_secs(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn elapsed(&self) -> Option<Duration> {
        command(self.game, self.at, "emt").and_then(command::duration)
    }

    /// The evaluation of the position after the move, for White, from `[%eval]`.
    ///
    /// ```
    /// # use ravelin::{Pgn, Value};
    /// let pgn: Pgn = "1. f3 e5 2. g4 { [%eval #-1] } *".parse()?;
    /// assert_eq!(pgn.main_line().last().ok_or("no move")?.eval(), Some(Value::IsMated(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn eval(&self) -> Option<Value> {
        command(self.game, self.at, "eval").and_then(read_eval)
    }

    /// The variations that replace this move.
    ///
    /// ```
    /// # let pgn: ravelin::Pgn = "1. e4 (1. d4 d5) (1. c4) *".parse()?;
    /// let first = pgn.main_line().next().ok_or("no move")?;
    /// assert!(first.variations().map(Iterator::count).eq([2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variations(&self) -> impl Iterator<Item = PgnLine<'a>> + use<'a> {
        let (game, position) = (self.game, self.position);
        self.openings().map(move |open| PgnLine::new(game, open + 1, &position))
    }

    /// The indices of the brackets that open the move's variations.
    pub(super) fn openings(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.game.notes(self.at + 1).filter(|it| it.1 == Item::Open).map(|it| it.0)
    }
}

impl fmt::Debug for PgnMove<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.position.move_number(), self.san())
    }
}

/// The comments from the item `at` up to the line's next move.
#[inline]
fn comments(game: &Transcript, at: usize) -> impl Iterator<Item = Cow<'_, str>> {
    game.notes(at).filter_map(|(_, item)| game.comment(item)).map(tidy).filter(|it| !it.is_empty())
}

/// The value of a command in the comments on the move whose item is `at`.
#[inline]
fn command<'a>(game: &'a Transcript, at: usize, name: &str) -> Option<&'a str> {
    command::find(game.notes(at + 1).filter_map(|(_, item)| game.comment(item)), name)
}

/// Reads `0.35`, `#3` or `#-3`. A depth may follow after a comma.
fn read_eval(text: &str) -> Option<Value> {
    let value = text.split(',').next()?.trim_end();
    if let Some(moves) = value.strip_prefix('#') {
        return match moves.strip_prefix('-') {
            Some(moves) => moves.parse().ok().map(Value::IsMated),
            None => moves.parse().ok().map(Value::Mates),
        };
    }
    let pawns = value.parse::<f64>().ok().filter(|it| it.abs() < 1e7)?;
    Some(Value::Centipawns((pawns * 100.0).round() as i32))
}
