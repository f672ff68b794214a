//! Changes the comments, glyphs and variations of a game.

use super::{Pgn, PgnError, PgnMove};
use crate::board::Position;
use crate::eval::Value;
use crate::notation::excerpt;
use crate::notation::pgn::{Glyph, Item, MAX_NESTING, Transcript, command, tidy, unread_start};
use crate::types::Move;
use std::fmt;
use std::time::Duration;

impl Pgn {
    /// The move of the main line with this index, from 0, for changing what is noted about it.
    ///
    /// ```
    /// # use ravelin::{Glyph, Pgn};
    /// let mut pgn: Pgn = "1. e4 f6 *".parse()?;
    /// pgn.edit(1).ok_or("no such move")?.set_glyphs(&[Glyph::MISTAKE]);
    /// assert!(pgn.to_string().contains("1. e4 f6 $2 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit(&mut self, ply: usize) -> Option<PgnMoveMut<'_>> {
        let PgnMove { at, position, .. } = self.main_line().nth(ply)?;
        Some(PgnMoveMut { game: &mut self.transcript, at, position, depth: 0 })
    }

    /// Replaces the words before the first move, as [`PgnMoveMut::set_comment`] does after a move.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// pgn.set_comment("Played blindfold.")?;
    /// assert!(pgn.to_string().contains("{ Played blindfold. } 1. e4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_comment(&mut self, text: &str) -> Result<(), PgnError> {
        set_comment(&mut self.transcript, 0, text)
    }
}

/// A move of a [`Pgn`] whose comments, glyphs and variations can be changed.
///
/// ```
/// # use ravelin::{Pgn, Value};
/// let mut pgn: Pgn = "1. e4 e5 *".parse()?;
/// let mut next = pgn.edit(0);
/// while let Some(mut played) = next {
///     played.set_eval(Some(Value::Centipawns(30)));
///     next = played.into_next();
/// }
/// assert!(pgn.to_string().contains("1. e4 { [%eval 0.30] } 1... e5 { [%eval 0.30] } *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PgnMoveMut<'a> {
    game: &'a mut Transcript,
    /// The index of the move among the game's items.
    at: usize,
    position: Position,
    /// The number of variations around the move.
    depth: usize,
}

impl PgnMoveMut<'_> {
    /// The move as it is now.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// assert_eq!(pgn.edit(0).ok_or("no move")?.get().san(), "e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn get(&self) -> PgnMove<'_> {
        let Item::Move(mv) = self.game.items[self.at] else { unreachable!("this is a move") };
        PgnMove { game: self.game, at: self.at, mv, position: self.position }
    }

    /// The next move of the same line.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 (1. d4) e5 *".parse()?;
    /// let second = pgn.edit(0).and_then(|first| first.into_next()).ok_or("no move")?;
    /// assert_eq!(second.get().san(), "e5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_next(self) -> Option<Self> {
        let (at, position) = (self.game.next_move(self.at + 1), self.get().after());
        matches!(self.game.items.get(at)?, Item::Move(_)).then_some(Self { at, position, ..self })
    }

    /// Replaces the words of the move's comments, and keeps commands such as `[%clk]`. An empty
    /// text removes the words. White space becomes single spaces, and any other control character
    /// is an error.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 { Old. [%clk 0:03:00] } *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_comment("New.")?;
    /// assert!(pgn.to_string().contains("1. e4 { [%clk 0:03:00] New. } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_comment(&mut self, text: &str) -> Result<(), PgnError> {
        set_comment(self.game, self.at + 1, text)
    }

    /// Sets a command, or removes it with `None`. A name has letters and digits, and a value has no
    /// bracket, brace or control character.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_command("csl", Some("Gd5,Gf5"))?;
    /// assert!(pgn.to_string().contains("1. e4 { [%csl Gd5,Gf5] } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_command(&mut self, name: &str, value: Option<&str>) -> Result<(), PgnError> {
        let is_barred = |it: char| it.is_control() || "[]{}".contains(it);
        let cause = if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric()) {
            "is not a name of letters and digits"
        } else if value.is_some_and(|it| it.contains(is_barred)) {
            "cannot hold a bracket, a brace or a control character"
        } else {
            self.replace_command(name, value);
            return Ok(());
        };
        Err(PgnError(format!("the command `{}` {cause}", excerpt(name))))
    }

    /// Sets or removes `[%clk]`, the time left after the move. It is cut to whole milliseconds.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_clock(Some(std::time::Duration::from_secs(179)));
    /// assert!(pgn.to_string().contains("1. e4 { [%clk 0:02:59] } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_clock(&mut self, time: Option<Duration>) {
        self.replace_command("clk", time.map(command::clock_text));
    }

    /// Sets or removes `[%emt]`, the time that the move took.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_elapsed(Some(std::time::Duration::from_millis(1500)));
    /// assert!(pgn.to_string().contains("1. e4 { [%emt 0:00:01.5] } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_elapsed(&mut self, time: Option<Duration>) {
        self.replace_command("emt", time.map(command::clock_text));
    }

    /// Sets or removes `[%eval]`, the evaluation for White of the position after the move. A
    /// tablebase win is written as 200.00.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 { [%eval 0.3] Good. } *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_eval(None);
    /// assert!(pgn.to_string().contains("1. e4 { Good. } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_eval(&mut self, value: Option<Value>) {
        self.replace_command("eval", value);
    }

    /// Replaces the move's glyphs.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4!! *".parse()?;
    /// pgn.edit(0).ok_or("no move")?.set_glyphs(&[]);
    /// assert!(pgn.to_string().contains("1. e4 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_glyphs(&mut self, glyphs: &[Glyph]) {
        let notes = self.at + 1..self.game.next_move(self.at + 1);
        let mut items: Vec<Item> = glyphs.iter().map(|&it| Item::Glyph(it)).collect();
        for (at, item) in self.game.notes(notes.start) {
            match item {
                Item::Glyph(_) => {}
                Item::Open => items.extend(&self.game.items[self.game.variation(at)]),
                _ => items.push(item),
            }
        }
        self.game.items.splice(notes, items);
    }

    /// The first move of the variation with this index, from 0.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 (1. d4) *".parse()?;
    /// let mut first = pgn.edit(0).ok_or("no move")?;
    /// first.variation(0).ok_or("no variation")?.set_comment("Solid.")?;
    /// assert!(pgn.to_string().contains("1. e4 (1. d4 { Solid. }) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variation(&mut self, index: usize) -> Option<PgnMoveMut<'_>> {
        let open = self.get().openings().nth(index)?;
        Some(self.enter(open))
    }

    /// Adds a last variation, whose `moves` are played in place of this one, and returns its first
    /// move. It is an error if there is no move or an illegal one, or if variations would be nested
    /// more than 100 deep.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 *".parse()?;
    /// let d4 = pgn.start().parse_san("d4")?;
    /// pgn.edit(0).ok_or("no move")?.add_variation(&[d4])?;
    /// assert!(pgn.to_string().contains("1. e4 (1. d4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_variation(&mut self, moves: &[Move]) -> Result<PgnMoveMut<'_>, PgnError> {
        let refuse = |cause: String| PgnError(format!("the variation {cause}"));
        if moves.is_empty() {
            return Err(refuse("has no move".into()));
        }
        if self.depth == MAX_NESTING {
            return Err(refuse(format!("would be nested more than {MAX_NESTING} deep")));
        }
        moves.iter().try_fold(self.position, |position, &mv| {
            position.try_play(mv).ok_or_else(|| refuse(format!("has the illegal move {mv}")))
        })?;
        let open = self.game.next_move(self.at + 1);
        let line = moves.iter().map(|&mv| Item::Move(Some(mv)));
        self.game
            .items
            .splice(open..open, [Item::Open].into_iter().chain(line).chain([Item::Close]));
        Ok(self.enter(open))
    }

    /// Removes the variation with this index, from 0. Returns false if there is none.
    ///
    /// ```
    /// # let mut pgn: ravelin::Pgn = "1. e4 (1. d4) (1. c4) *".parse()?;
    /// assert!(pgn.edit(0).ok_or("no move")?.remove_variation(0));
    /// assert!(pgn.to_string().contains("1. e4 (1. c4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remove_variation(&mut self, index: usize) -> bool {
        let Some(open) = self.get().openings().nth(index) else { return false };
        self.game.items.drain(self.game.variation(open));
        true
    }

    fn enter(&mut self, open: usize) -> PgnMoveMut<'_> {
        let at = self.game.next_move(open + 1);
        PgnMoveMut { game: self.game, at, position: self.position, depth: self.depth + 1 }
    }

    fn replace_command(&mut self, name: &str, value: Option<impl fmt::Display>) {
        retain(self.game, self.at + 1, |own| own != Some(name));
        if let Some(value) = value {
            let comment = self.game.new_comment(&format!("[%{name} {value}]"));
            self.game.items.insert(self.at + 1, comment);
        }
    }
}

impl fmt::Debug for PgnMoveMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Replaces the words of the comments from the item `first` up to the line's next move.
fn set_comment(game: &mut Transcript, first: usize, text: &str) -> Result<(), PgnError> {
    if text.contains(|it: char| it.is_control() && !it.is_ascii_whitespace()) {
        return Err(PgnError("a comment cannot hold a control character".into()));
    }
    retain(game, first, |name| name.is_some());
    // The words go before any variation, and before the text of moves that could not be read.
    let is_later = |item| {
        item == Item::Open || game.comment(item).is_some_and(|it| unread_start(it) < it.len())
    };
    let later = game.notes(first).find(|it| is_later(it.1)).map(|it| it.0);
    let (at, comment) = (later.unwrap_or(game.next_move(first)), game.new_comment(text));
    game.items.insert(at, comment);
    Ok(())
}

/// Applies [`command::retain`] to the comments from the item `first` up to the line's next move.
/// The text of moves that could not be read is left alone.
fn retain(game: &mut Transcript, first: usize, is_kept: impl Fn(Option<&str>) -> bool) {
    let comment = |(at, item)| Some((at, tidy(game.comment(item)?).into_owned()));
    let comments: Vec<(usize, String)> = game.notes(first).filter_map(comment).collect();
    for (at, comment) in comments.into_iter().rev() {
        let (own, unread) = comment.split_at(unread_start(&comment));
        let kept = command::retain(own, &is_kept).unwrap_or_default();
        if kept != own || comment.is_empty() {
            let parts = [&*kept, unread].into_iter().filter(|it| !it.is_empty());
            let items: Vec<Item> = parts.map(|it| game.new_comment(it)).collect();
            game.items.splice(at..=at, items);
        }
    }
}
