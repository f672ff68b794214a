//! Builds a tree of legal moves from one game's movetext. Whatever cannot be played is kept as
//! comments.

use super::fault::{MAX_NESTING, PgnFault, Problem};
use super::glyph::Glyph;
use super::language::Language;
use super::lexer::{Gap, Located};
use super::reading::Reading;
use super::record::{AnnotatedMove, NOT_READ, Record, Variation};
use super::start;
use super::word::Lexeme;
use crate::board::Position;
use crate::notation::excerpt;
use crate::notation::san::SanError;
use crate::types::Color;

/// The most errors that are reported for one game.
const MOST_ERRORS: usize = 10;

/// A variation that is being read.
struct Branch {
    variation: Variation,
    opened_at: u64,
    /// The positions before and after its last move.
    before: Position,
    after: Position,
}

impl Branch {
    fn new(position: Position, opened_at: u64) -> Self {
        Self { variation: Variation::default(), opened_at, before: position, after: position }
    }

    /// The list that a comment at this point belongs to: before the first move, after the last
    /// move, or after that move's last variation.
    fn comments(&mut self) -> &mut Vec<String> {
        match self.variation.moves.last_mut() {
            None => &mut self.variation.foreword,
            Some(AnnotatedMove { variations, comments, .. }) => {
                variations.last_mut().map_or(comments, |variation| &mut variation.afterword)
            }
        }
    }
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

pub(super) struct TreeBuilder<'a> {
    start: Position,
    has_fen: bool,
    language: Language,
    is_legal: bool,
    current: Branch,
    /// The variations around the current one, the main line first.
    outer: Vec<Branch>,
    /// The move numbers and glyphs that have been read, but whose move has not come yet.
    pending: Vec<&'a Located>,
    /// Set while lexemes are kept as text after a fault: where that ends, and how many variations
    /// have been opened in the skipped text.
    skipping: Option<(Until, usize)>,
    /// The unread text that has been collected, and that will become the next comment.
    text: String,
    problems: Vec<Problem>,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(start: Position, has_fen: bool, language: Language) -> Self {
        Self {
            start,
            has_fen,
            language,
            is_legal: true,
            current: Branch::new(start, 0),
            outer: Vec::new(),
            pending: Vec::new(),
            skipping: None,
            text: String::new(),
            problems: Vec::new(),
        }
    }

    /// A builder that plays no move, and keeps the whole movetext as text, after the prefix
    /// `first`.
    pub fn all_text(first: &str, cause: Problem) -> Self {
        Self {
            skipping: Some((Until::EndOfLine, 0)),
            text: format!("{NOT_READ} {first}"),
            problems: vec![cause],
            ..Self::new(Position::start(), false, Language::ENGLISH)
        }
    }

    /// The position in which the next move would be played, if it is known.
    pub fn position(&self) -> Option<&Position> {
        self.skipping.is_none().then_some(&self.current.after)
    }

    /// Records a problem. Errors beyond [`MOST_ERRORS`] are dropped, and so is a second warning of
    /// the same kind.
    pub fn report(&mut self, line: u64, fault: PgnFault) {
        let mut known = self.problems.iter().map(|it| &it.fault);
        let is_news = if fault.is_warning() {
            known.all(|it| std::mem::discriminant(it) != std::mem::discriminant(&fault))
        } else {
            known.filter(|it| !it.is_warning()).count() < MOST_ERRORS
        };
        self.problems.extend(is_news.then_some(Problem { line, fault }));
    }

    /// Adds the text that stands before and between the tags, as comments. Anything that was not a
    /// comment already is reported.
    pub fn add_prologue(&mut self, lexemes: &[&'a Located]) {
        for next in lexemes {
            if next.comment().is_none() && (self.text.is_empty() || next.is_tag()) {
                let text = || PgnFault::Text(excerpt(&next.source));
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

    pub fn add(&mut self, next: &'a Located) {
        if self.skip(next) {
            return;
        }
        let has_moves = !self.current.variation.moves.is_empty();
        match &next.lexeme {
            Lexeme::Comment(_) | Lexeme::OpenComment(_) => self.keep(next),
            Lexeme::Glyph(glyph) if has_moves && self.pending.is_empty() => self.add_glyph(*glyph),
            Lexeme::Glyph(_) | Lexeme::Number(..) => self.pending.push(next),
            Lexeme::Move | Lexeme::NullMove => match self.read_move(next) {
                Ok(annotated) => self.play(annotated),
                Err(fault) => {
                    self.is_legal = false;
                    self.give_up(next, fault, Until::EndOfLine);
                }
            },
            Lexeme::Open if !has_moves => {
                self.give_up(next, PgnFault::EarlyVariation, Until::ClosingBracket);
            }
            Lexeme::Open if self.outer.len() == MAX_NESTING => {
                self.give_up(next, PgnFault::TooDeep, Until::ClosingBracket);
            }
            Lexeme::Open => {
                self.settle_pending();
                let inner = Branch::new(self.current.before, next.line);
                self.outer.push(std::mem::replace(&mut self.current, inner));
            }
            Lexeme::Close if self.outer.is_empty() => {
                self.set_aside(next, PgnFault::NothingToClose(')'));
            }
            Lexeme::Close => self.close_variation(),
            Lexeme::Result if next.source != "*" => self.add_epilogue(std::slice::from_ref(next)),
            Lexeme::Result | Lexeme::Filler => {}
            Lexeme::Stray(fault) => self.set_aside(next, fault.clone()),
            Lexeme::Unknown | Lexeme::Tag(_) | Lexeme::BrokenTag(_) => {
                let fault = SanError::Malformed(excerpt(&next.source));
                self.give_up(next, fault.into(), Until::NextNumber);
            }
        }
    }

    /// Ends the movetext, and closes any variations that are still open.
    pub fn close(&mut self) {
        self.flush();
        if !self.outer.is_empty() {
            self.report(self.current.opened_at, PgnFault::OpenVariation);
        }
        while !self.outer.is_empty() {
            self.close_variation();
        }
        self.settle_pending();
    }

    /// Gives `record` its start position and its main line.
    pub fn finish(mut self, record: Record) -> Reading {
        self.problems.sort_by_key(|problem| problem.line);
        let record = Record { start: self.start, main_line: self.current.variation, ..record };
        Reading {
            record,
            problems: self.problems,
            language: self.language,
            is_legal: self.is_legal,
        }
    }

    fn read_move(&self, next: &Located) -> Result<AnnotatedMove, PgnFault> {
        let mv = match next.lexeme {
            Lexeme::NullMove if self.current.after.in_check() => return Err(PgnFault::NullInCheck),
            Lexeme::NullMove => None,
            _ => Some(self.language.parse_san(&self.current.after, &next.source)?),
        };
        Ok(AnnotatedMove { mv, ..AnnotatedMove::default() })
    }

    fn play(&mut self, mut annotated: AnnotatedMove) {
        // The number of the first move overrides the FEN's move number.
        let number = self.pending.iter().rev().find_map(|it| match it.lexeme {
            Lexeme::Number(number, _) => Some((it.line, number)),
            _ => None,
        });
        if self.current.variation.moves.is_empty()
            && self.outer.is_empty()
            && let Some((line, number)) = number
            && let Some(start) = start::numbered(&self.start, number)
        {
            (self.start, self.current.after) = (start, start);
            if number > 1 && !self.has_fen {
                self.report(line, PgnFault::LateStart(number));
            }
        }
        annotated.glyphs = self.take_pending();
        let current = &mut self.current;
        (current.before, current.after) = (current.after, annotated.play(&current.after));
        current.variation.moves.push(annotated);
    }

    /// Empties `pending` before a move: warns of move numbers that do not fit, and returns the
    /// glyphs.
    fn take_pending(&mut self) -> Vec<Glyph> {
        let (position, mut glyphs) = (self.current.after, Vec::new());
        for next in std::mem::take(&mut self.pending) {
            match next.lexeme {
                Lexeme::Glyph(glyph) => glyphs.push(glyph),
                Lexeme::Number(number, side)
                    if number != u32::from(position.fullmove_number())
                        || side == Some(Color::Black)
                            && position.side_to_move() == Color::White =>
                {
                    let fault =
                        PgnFault::Misnumbered(excerpt(&next.source), position.move_number());
                    self.report(next.line, fault);
                }
                _ => {}
            }
        }
        glyphs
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
        number == u32::from(self.current.after.fullmove_number())
    }

    /// Attaches `glyph` to the last move. In a variation that has no move yet, that is the move
    /// before the variation.
    fn add_glyph(&mut self, glyph: Glyph) {
        let branches = std::iter::once(&mut self.current).chain(self.outer.last_mut());
        match branches.filter_map(|branch| branch.variation.moves.last_mut()).next() {
            Some(last) => last.glyphs.push(glyph),
            None => self.text += &format!(" ${}", glyph.0),
        }
    }

    fn close_variation(&mut self) {
        self.settle_pending();
        let Some(outer) = self.outer.pop() else { return };
        let inner = std::mem::replace(&mut self.current, outer).variation;
        match self.current.variation.moves.last_mut() {
            Some(last) if !inner.moves.is_empty() => last.variations.push(inner),
            _ => self.current.comments().extend(inner.foreword),
        }
    }

    /// While recovering from a fault, keeps `next` as text and returns true. Returns false if
    /// `next` is to be read normally.
    fn skip(&mut self, next: &Located) -> bool {
        let Some((mut until, mut depth)) = self.skipping.take() else { return false };
        let is_over = match next.lexeme {
            _ if depth > 0 => false,
            Lexeme::Close => !self.outer.is_empty(),
            Lexeme::Number(number, side) if until == Until::NextNumber => {
                self.is_due(number) && side == Some(self.current.after.side_to_move())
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
        let ends_comment = until == Until::NextNumber && next.source == "}";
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
        if let Some(comment) = next.comment() {
            self.flush();
            // Our writer joins `Not read:` text to the comment before it, so split the two again.
            let (own, unread) = comment.split_at(unread_start(comment));
            let parts = [own.trim_ascii_end(), unread].into_iter().filter(|it| !it.is_empty());
            self.current.comments().extend(parts.map(str::to_owned));
            if matches!(next.lexeme, Lexeme::OpenComment(_)) {
                self.report(next.line, PgnFault::OpenComment);
            }
        } else {
            self.text.extend((next.gap > Gap::None).then_some(' '));
            // A comment cannot hold a closing brace.
            self.text += &next.source.replace('}', ")");
        }
    }

    fn flush(&mut self) {
        let words: Vec<&str> = self.text.split_ascii_whitespace().collect();
        self.current.comments().extend((!words.is_empty()).then(|| words.join(" ")));
        self.text.clear();
    }
}

/// The index at which `Not read:` text starts in `comment`, or the comment's length if it has none.
fn unread_start(comment: &str) -> usize {
    let mut starts = comment.match_indices(NOT_READ).map(|(at, _)| at);
    starts.find(|&at| at == 0 || comment[..at].ends_with(' ')).unwrap_or(comment.len())
}
