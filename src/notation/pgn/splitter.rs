//! Cuts the stream of lexemes into games.

use super::boundary::Gathered;
use super::buffer::Buffer;
use super::fault::{MAX_GAME, SkippedText};
use super::lexeme::{Gap, Lexeme, Located};
use super::lexer::Lexer;
use crate::notation::text::Text;

/// How much of a game to gather.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Up to the first move, after which any tag belongs to the next game.
    Header,
    Game,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The end of the game has not been reached.
    Open,
    /// The game was refused as too long. The rest of it still has to be skipped.
    Refused,
    Closed,
}

pub(super) struct Splitter<'a> {
    lexer: Lexer<'a>,
    pub game: Gathered,
    stage: Stage,
}

impl<'a> Splitter<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { lexer: Lexer::new(text), game: Gathered::default(), stage: Stage::Closed }
    }

    pub fn buffer(&self) -> &Buffer<'a> {
        &self.lexer.buffer
    }

    pub fn parts(&mut self) -> (&Gathered, &mut Buffer<'a>) {
        (&self.game, &mut self.lexer.buffer)
    }

    /// Skips what is left of the current game, and begins the next.
    pub fn leave_game(&mut self) {
        if self.stage != Stage::Closed {
            while self.advance::<false>().is_some() {
                if self.can_hurry() {
                    self.lexer.skim();
                }
            }
            if self.stage == Stage::Open && self.game.result_at.is_some() {
                self.gather_epilogue();
            }
        }
        self.lexer.buffer.lexemes.drain(..self.game.length);
        (self.game, self.stage) = (Gathered::default(), Stage::Open);
    }

    /// Gathers the lexemes of the current game, which messages call by its `number`.
    pub fn gather(&mut self, extent: Extent, number: u64) -> Result<(), SkippedText> {
        if self.stage != Stage::Open {
            return Ok(());
        }
        while self.advance::<true>().is_some() {
            if self.can_hurry() {
                self.game.size += self.lexer.read_plain_movetext();
                self.game.length = self.lexer.buffer.lexemes.len();
            } else if self.game.is_among_tags() && !self.is_holding() {
                self.lexer.read_plain_tags(
                    #[inline(always)]
                    |form, size| self.game.take_tag(form, size),
                );
            }
            if self.game.size > MAX_GAME {
                self.stage = Stage::Refused;
                let line = self.buffer().lexemes[self.game.length - 1].line;
                let name = self.buffer().input.name().to_owned();
                return Err(SkippedText::LongGame { name, line, game: number });
            }
            if extent == Extent::Header && self.game.has_moves {
                return Ok(());
            }
        }
        self.stage = Stage::Closed;
        if self.game.result_at.is_some() {
            self.gather_epilogue();
        } else if !self.is_holding()
            && let Some(error) = self.lexer.buffer.error.take()
        {
            return Err(error.into());
        }
        Ok(())
    }

    /// Whether lexemes were read ahead, and wait after those of the game.
    fn is_holding(&self) -> bool {
        self.buffer().lexemes.len() > self.game.length
    }

    fn can_hurry(&self) -> bool {
        self.game.is_under_way() && !self.is_holding()
    }

    /// Makes sure that the buffer's list has a lexeme with this `index`, if the text has one.
    #[inline(always)]
    fn fetch(&mut self, index: usize) -> Option<()> {
        if index < self.buffer().lexemes.len() { Some(()) } else { self.lexer.next() }
    }

    /// Takes the next lexeme into the game, or returns `None` at the game's end. The lexeme is
    /// dropped unless `KEEP` is set.
    #[inline(always)]
    fn advance<const KEEP: bool>(&mut self) -> Option<()> {
        if self.game.result_at.is_some() {
            return None;
        }
        self.fetch(self.game.length)?;
        let buffer = &mut self.lexer.buffer;
        let next = &buffer.lexemes[self.game.length];
        if let Some(end) = self.game.end_before(next, buffer) {
            self.game.length = end;
            return None;
        }
        let is_kept = KEEP || buffer.lexemes.len() > self.game.length + 1;
        self.game.push(next, is_kept, buffer);
        if !is_kept {
            buffer.lexemes.pop();
        }
        Some(())
    }

    /// Reads the text between a result and the next game, and takes the part that belongs to the
    /// finished game.
    fn gather_epilogue(&mut self) {
        let (start, mut end, mut size) = (self.game.length, self.game.length, 0);
        // A remark on the result's own line may quote moves. Those do not start a new game.
        let (mut on_first_line, mut in_prose) = (true, false);
        while size <= MAX_GAME && !(self.buffer().lexemes.len() == end && self.lexer.is_paused()) {
            let Some(()) = self.fetch(end) else { break };
            let next = &self.lexer.buffer.lexemes[end];
            on_first_line &= next.gap < Gap::LineEnd;
            if next.is_tag() || next.is_movetext() && !(on_first_line && in_prose) {
                end = start + prologue_start(&self.buffer().lexemes[start..end], next);
                break;
            }
            in_prose |= matches!(next.lexeme, Lexeme::Unknown | Lexeme::Open);
            self.game.has_odd_bytes |= next.decoding.is_legacy | next.decoding.is_damaged;
            (end, size) = (end + 1, size + next.size());
        }
        self.game.length = end;
    }
}

/// Splits the text `between` a result and the next game's `first` tag or move. Returns the index
/// from which it belongs to the next game. That game gets a title, and any comment that a blank
/// line separates from the result but not from the game.
fn prologue_start(between: &[Located], first: &Located) -> usize {
    let opens_paragraph = |it: &Located| it.gap == Gap::BlankLine;
    let title = between.iter().position(|it| opens_paragraph(it) && !it.is_comment());
    let is_near = !first.is_tag() || !opens_paragraph(first);
    let near = between.iter().rposition(opens_paragraph).filter(|_| is_near);
    // A first move's number belongs to the next game even if it has no dot.
    let is_number = between.last().is_some_and(Located::is_number);
    title.or(near).unwrap_or(between.len() - usize::from(is_number && first.is_move()))
}
