//! Plays one game's movetext, and transcribes it. Whatever cannot be played is kept as comments.

use super::fault::{MAX_NESTING, PgnFault, Problem};
use super::glyph::Glyph;
use super::language::Language;
use super::lexeme::{Gap, Lexeme, Located};
use super::reading::Reading;
use super::record::NOT_READ;
use super::replay::{self, fits};
use super::transcript::Item;
use super::{scan, start};
use crate::board::Position;
use crate::notation::excerpt;
use crate::notation::san::SanError;
use crate::types::Move;
use std::ops::Range;

/// The most errors that are reported for one game.
const MOST_ERRORS: usize = 10;

/// Room is made in advance for the positions of at most this many half-moves.
const USUAL_PLIES: usize = 256;

/// A variation that is being read.
struct Branch {
    opened_at: u64,
    /// The index of its opening bracket among the items.
    first_item: usize,
    /// The index of the position before its first move.
    first_position: usize,
}

/// Where reading resumes after a fault. Everything up to there is kept as text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    /// At the move number that comes next in the game. If the reader meets a move before that
    /// number, the position is no longer known, and this becomes [`Self::EndOfLine`].
    NextNumber,
    /// At the end of the current variation, or of the game if this is the main line.
    EndOfLine,
    /// After the `)` that matches the `(` that caused the fault.
    ClosingBracket,
}

pub(super) struct Transcriber<'a> {
    pub reading: &'a mut Reading,
    /// The text that the lexemes point into.
    buffer: &'a str,
    /// The offset in `buffer` at which the transcript's copy of it starts.
    base: usize,
    has_fen: bool,
    /// The variations that are open, the outermost first.
    branches: Vec<Branch>,
    /// The move numbers and glyphs that have been read, but whose move has not come yet.
    pending: Vec<&'a Located>,
    /// Set while lexemes are kept as text after a fault: where that ends, and how many variations
    /// have been opened in the skipped text.
    skipping: Option<(Until, usize)>,
    /// The unread text that has been collected, and that will become the next comment.
    text: String,
}

impl<'a> Transcriber<'a> {
    /// Adds to `reading`, which has just been restarted. All comments lie in `range` of `buffer`.
    pub fn new(
        reading: &'a mut Reading,
        buffer: &'a str,
        range: Range<usize>,
        has_fen: bool,
    ) -> Self {
        let base = range.start;
        reading.transcript.text += &buffer[range];
        let (branches, pending, text) = Default::default();
        Self { reading, buffer, base, has_fen, branches, pending, skipping: None, text }
    }

    /// Plays no move, and keeps the whole movetext as text, after the prefix `first`.
    pub fn keep_all_as_text(&mut self, first: &str, cause: Problem) {
        (self.skipping, self.text) = (Some((Until::EndOfLine, 0)), format!("{NOT_READ} {first}"));
        self.reading.problems.push(cause);
    }

    /// The position in which the next move would be played, if it is known.
    pub fn position(&self) -> Option<&Position> {
        self.skipping.is_none().then(|| self.current())
    }

    fn current(&self) -> &Position {
        self.reading.positions.last().expect("there is the start position")
    }

    /// Whether the line that is being read has a move yet.
    fn has_moves(&self) -> bool {
        self.reading.positions.len() > 1 + self.branches.last().map_or(0, |it| it.first_position)
    }

    /// Records a problem. Errors beyond [`MOST_ERRORS`] are dropped, and so is a second warning of
    /// the same kind.
    pub fn report(&mut self, line: u64, fault: PgnFault) {
        let mut known = self.reading.problems.iter().map(|it| &it.fault);
        let is_news = if fault.is_warning() {
            known.all(|it| std::mem::discriminant(it) != std::mem::discriminant(&fault))
        } else {
            known.filter(|it| !it.is_warning()).count() < MOST_ERRORS
        };
        self.reading.problems.extend(is_news.then_some(Problem { line, fault }));
    }

    /// Adds the text that stands before and between the tags, as comments. Anything that was not a
    /// comment already is reported.
    pub fn add_prologue(&mut self, lexemes: impl Iterator<Item = &'a Located>) {
        for next in lexemes {
            if !next.is_comment() && (self.text.is_empty() || next.is_tag()) {
                let text = || PgnFault::Text(excerpt(next.source(self.buffer)));
                self.begin_text(next.line, if next.is_tag() { PgnFault::Tag } else { text() });
            }
            self.keep(next);
        }
        self.flush();
    }

    /// Adds the text after the result as comments, whether or not it is in braces.
    pub fn add_epilogue(&mut self, lexemes: &[Located]) {
        let lexemes = match lexemes {
            [open, remark @ .., close]
                if (&open.lexeme, &close.lexeme) == (&Lexeme::Open, &Lexeme::Close)
                    && remark.iter().all(|it| it.lexeme != Lexeme::Close) =>
            {
                remark
            }
            _ => lexemes,
        };
        self.add_remark(lexemes);
    }

    /// Adds `lexemes` as a comment, without reporting a fault.
    pub fn add_remark(&mut self, lexemes: &[Located]) {
        self.flush();
        lexemes.iter().for_each(|next| self.keep(next));
        self.flush();
    }

    /// Adds movetext.
    pub fn add_all(&mut self, mut lexemes: &'a [Located]) {
        self.reading.transcript.items.reserve(lexemes.len());
        self.reading.positions.reserve((lexemes.len() / 2).min(USUAL_PLIES));
        let is_english = self.reading.language == Language::ENGLISH;
        while !lexemes.is_empty() {
            if is_english && self.skipping.is_none() && self.pending.is_empty() {
                lexemes = self.add_plain(lexemes);
            }
            lexemes.split_off_first().into_iter().for_each(|next| self.add(next));
        }
    }

    /// Adds lexemes for as long as they are plainly right, and returns the rest. No earlier lexeme
    /// may be waiting.
    fn add_plain(&mut self, lexemes: &'a [Located]) -> &'a [Located] {
        let (base, has_moves, reading) = (self.base, self.has_moves(), &mut *self.reading);
        scan::vectorized(
            #[inline(always)]
            || replay::plain(lexemes, base, has_moves, reading),
        )
    }

    fn add(&mut self, next: &'a Located) {
        if self.skip(next) {
            return;
        }
        let (has_moves, source) = (self.has_moves(), next.source(self.buffer));
        match next.lexeme {
            Lexeme::Comment | Lexeme::OpenComment => self.keep(next),
            Lexeme::Glyph(glyph) if has_moves && self.pending.is_empty() => self.add_glyph(glyph),
            Lexeme::Glyph(_) | Lexeme::Number(..) => self.pending.push(next),
            Lexeme::Move(_) | Lexeme::NullMove => match self.read_move(next) {
                Ok(mv) => self.play(mv),
                Err(fault) => {
                    self.reading.is_legal = false;
                    self.give_up(next, fault, Until::EndOfLine);
                }
            },
            Lexeme::Open if !has_moves => {
                self.give_up(next, PgnFault::EarlyVariation, Until::ClosingBracket);
            }
            Lexeme::Open if self.branches.len() == MAX_NESTING => {
                self.give_up(next, PgnFault::TooDeep, Until::ClosingBracket);
            }
            Lexeme::Open => self.open_variation(next.line),
            Lexeme::Close if self.branches.is_empty() => {
                self.set_aside(next, PgnFault::NothingToClose(')'));
            }
            Lexeme::Close => self.close_variation(),
            Lexeme::Result if source != "*" => self.add_epilogue(std::slice::from_ref(next)),
            Lexeme::Result | Lexeme::Filler => {}
            Lexeme::Stray => self.set_aside(next, PgnFault::of_stray(source)),
            Lexeme::Unknown | Lexeme::Tag(_) | Lexeme::BrokenTag(_) => {
                self.give_up(next, SanError::Malformed(excerpt(source)).into(), Until::NextNumber);
            }
        }
    }

    /// Ends the movetext, and closes any variations that are still open.
    pub fn close(&mut self) {
        self.flush();
        if let Some(innermost) = self.branches.last() {
            self.report(innermost.opened_at, PgnFault::OpenVariation);
        }
        while !self.branches.is_empty() {
            self.close_variation();
        }
        self.settle_pending();
    }

    fn read_move(&self, next: &Located) -> Result<Option<Move>, PgnFault> {
        match next.lexeme {
            Lexeme::NullMove if self.current().in_check() => Err(PgnFault::NullInCheck),
            Lexeme::NullMove => Ok(None),
            _ => {
                Ok(Some(self.reading.language.parse_san(self.current(), next.source(self.buffer))?))
            }
        }
    }

    fn play(&mut self, mv: Option<Move>) {
        // The number of the first move overrides the FEN's move number.
        let number = self.pending.iter().rev().find_map(|it| match it.lexeme {
            Lexeme::Number(number, _) => Some((it.line, number)),
            _ => None,
        });
        if let [start] = &mut self.reading.positions[..]
            && let Some((line, number)) = number
            && let Some(numbered) = start::numbered(start, number)
        {
            (*start, self.reading.transcript.start) = (numbered, numbered);
            if number > 1 && !self.has_fen {
                self.report(line, PgnFault::LateStart(number));
            }
        }
        self.reading.transcript.items.push(Item::Move(mv));
        self.take_pending();
        push_copy(&mut self.reading.positions, 1).make_or_pass(mv);
    }

    /// Empties `pending` for a move: warns of move numbers that do not fit, and adds the glyphs.
    fn take_pending(&mut self) {
        for index in 0..self.pending.len() {
            let next = self.pending[index];
            match next.lexeme {
                Lexeme::Glyph(glyph) => self.reading.transcript.items.push(Item::Glyph(glyph)),
                Lexeme::Number(number, side) if !fits(number, side, self.current()) => {
                    let written = excerpt(next.source(self.buffer));
                    self.report(
                        next.line,
                        PgnFault::Misnumbered(written, self.current().move_number()),
                    );
                }
                _ => {}
            }
        }
        self.pending.clear();
    }

    /// Empties `pending` when no move follows. Glyphs go to the previous move, and a stray number,
    /// as in `(1972)`, becomes a comment.
    fn settle_pending(&mut self) {
        for next in std::mem::take(&mut self.pending) {
            match next.lexeme {
                Lexeme::Glyph(glyph) => self.add_glyph(glyph),
                Lexeme::Number(number, Some(_)) if self.is_due(number) => {}
                _ => self.keep(next),
            }
        }
        self.flush();
    }

    fn is_due(&self, number: u32) -> bool {
        number == u32::from(self.current().fullmove_number())
    }

    /// Attaches `glyph` to the last move. In a variation that ends without a move, that is the move
    /// before the variation.
    fn add_glyph(&mut self, glyph: Glyph) {
        match self.reading.positions.len() {
            1 => self.text += &format!(" ${}", glyph.0),
            _ => self.reading.transcript.items.push(Item::Glyph(glyph)),
        }
    }

    fn open_variation(&mut self, opened_at: u64) {
        self.settle_pending();
        let Reading { transcript, positions, .. } = &mut *self.reading;
        let (first_item, first_position) = (transcript.items.len(), positions.len());
        self.branches.push(Branch { opened_at, first_item, first_position });
        transcript.items.push(Item::Open);
        push_copy(positions, 2);
    }

    /// A variation without a move is dropped, and its comments stay.
    fn close_variation(&mut self) {
        self.settle_pending();
        let has_moves = self.has_moves();
        let Some(branch) = self.branches.pop() else { return };
        self.reading.positions.truncate(branch.first_position);
        let items = &mut self.reading.transcript.items;
        if has_moves { items.push(Item::Close) } else { _ = items.remove(branch.first_item) }
    }

    /// While recovering from a fault, keeps `next` as text and returns true. Returns false if
    /// `next` is to be read normally.
    fn skip(&mut self, next: &Located) -> bool {
        let Some((mut until, mut depth)) = self.skipping.take() else { return false };
        let is_over = match next.lexeme {
            _ if depth > 0 => false,
            Lexeme::Close => !self.branches.is_empty(),
            Lexeme::Number(number, side) if until == Until::NextNumber => {
                self.is_due(number) && side == Some(self.current().side_to_move())
            }
            _ => false,
        };
        if is_over {
            self.flush();
            return false;
        }
        match next.lexeme {
            Lexeme::Open => depth += 1,
            Lexeme::Close => depth = depth.saturating_sub(1),
            _ if next.is_move() && depth == 0 => until = Until::EndOfLine,
            _ => {}
        }
        self.keep(next);
        // A stray `}` ends the skipped text. The words before it were probably a comment that lacks
        // its `{`, or that had another comment nested in it.
        let ends_comment = until == Until::NextNumber && next.source(self.buffer) == "}";
        if (until == Until::ClosingBracket || ends_comment) && depth == 0 {
            self.flush();
        } else {
            self.skipping = Some((until, depth));
        }
        true
    }

    /// Reports `fault`, and keeps `next` and the lexemes after it as text, as far as `until` says.
    fn give_up(&mut self, next: &Located, fault: PgnFault, until: Until) {
        self.begin_text(next.line, fault);
        std::mem::take(&mut self.pending).into_iter().for_each(|it| self.keep(it));
        self.keep(next);
        self.skipping = Some((until, usize::from(until == Until::ClosingBracket)));
    }

    /// Reports `fault`, and keeps only `next` as text.
    fn set_aside(&mut self, next: &Located, fault: PgnFault) {
        self.begin_text(next.line, fault);
        self.keep(next);
        self.flush();
    }

    fn begin_text(&mut self, line: u64, fault: PgnFault) {
        self.flush();
        self.report(line, fault);
        self.text = format!("{NOT_READ} ");
    }

    /// Keeps `next` as text. A comment cannot be nested in that text, so it ends the text so far
    /// and stays a separate comment.
    fn keep(&mut self, next: &Located) {
        if next.is_comment() {
            self.flush();
            self.reading.transcript.items.push(Item::Comment(next.span.relative_to(self.base)));
            if next.lexeme == Lexeme::OpenComment {
                self.report(next.line, PgnFault::OpenComment);
            }
        } else {
            self.text.extend((next.gap > Gap::None).then_some(' '));
            // A comment cannot hold a closing brace.
            self.text += &next.source(self.buffer).replace('}', ")");
        }
    }

    fn flush(&mut self) {
        if !self.text.is_empty() {
            let comment = self.reading.transcript.new_comment(&self.text);
            self.reading.transcript.items.push(comment);
            self.text.clear();
        }
    }
}

/// Appends a copy of the position that is `back` places from the end, to make a move on.
fn push_copy(positions: &mut Vec<Position>, back: usize) -> &mut Position {
    let index = positions.len() - back;
    positions.extend_from_within(index..=index);
    positions.last_mut().expect("one has just been added")
}
