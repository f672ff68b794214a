//! Cutting a stream of lexemes into games.

use super::boundary::Gathered;
use super::choice;
use super::fault::{MAX_GAME, PgnFault, Problem, SkippedText};
use super::game::WrittenGame;
use super::language::Language;
use super::lexer::{Gap, Lexer, Located};
use super::reading::Reading;
use super::record::Record;
use super::word::Lexeme;
use crate::board::Variant;
use crate::notation::text::{Encoding, Text};
use std::collections::VecDeque;
use std::sync::Arc;

/// A game that has been read, with its problems.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ParsedGame {
    /// The name of the game's file, for messages.
    pub file: Arc<str>,
    /// The game's number in the file, from 1.
    pub number: u64,
    /// The game. Text that could not be read is kept in its comments.
    pub record: Record,
    /// The game's problems in the order of the file, with a limited number of errors.
    pub problems: Vec<Problem>,
    /// The guessed encoding, if it was used to decode any of this game's text.
    pub guess: Option<Guess>,
}

/// An encoding that was guessed, because some text is not UTF-8 and the user named no encoding.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Guess {
    /// The line on which that text begins.
    pub line: u64,
    /// The encoding that was guessed.
    pub encoding: &'static Encoding,
}

impl ParsedGame {
    /// The problem, if any, that made the record lose data: a byte that could not be decoded. No
    /// other text is lost, even before or between games. It is either kept in a record or reported
    /// as `SkippedText`.
    pub fn loss(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| matches!(problem.fault, PgnFault::Byte(_)))
    }

    /// The first problem that is more than a warning.
    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| !problem.fault.is_warning())
    }
}

/// The games of a text, one at a time.
pub struct PgnReader<'a> {
    lexer: Lexer<'a>,
    file: Arc<str>,
    variant: Variant,
    /// The language of the last game whose piece letters identified one.
    language: Language,
    /// Lexemes of the next game, which were read ahead to find the end of the current one.
    held: VecDeque<Located>,
    /// A game that was refused as too long. The rest of it still has to be skipped.
    refused: Option<Gathered>,
    games: u64,
    has_only_words: bool,
}

impl<'a> PgnReader<'a> {
    /// Reads `text`. Games without a `Variant` tag are of `variant`, unless they can only be Chess960.
    pub fn new(text: Text<'a>, variant: Variant) -> Self {
        Self {
            file: text.name().into(),
            lexer: Lexer::new(text),
            variant,
            language: Language::ENGLISH,
            held: VecDeque::new(),
            refused: None,
            games: 0,
            has_only_words: false,
        }
    }

    /// Whether the text has turned out to hold words or comments, but no game.
    pub fn has_only_words(&self) -> bool {
        self.has_only_words
    }

    /// The text that is being read.
    pub fn text(&self) -> &Text<'a> {
        &self.lexer.text
    }

    /// Adds the next lexeme to `game` and returns its line number. Returns `None` at the game's
    /// end.
    fn advance(&mut self, game: &mut Gathered) -> Option<u64> {
        if game.result_at.is_some() {
            return None;
        }
        let next = self.held.pop_front().or_else(|| self.lexer.next())?;
        if let Some(end) = game.end_before(&next) {
            self.hold(game.lexemes.split_off(end), next);
            return None;
        }
        let line = next.line;
        game.push(next);
        Some(line)
    }

    /// Pushes `lexemes` and then `last` back onto the input, as the start of the next game.
    fn hold(&mut self, lexemes: Vec<Located>, last: Located) {
        lexemes.into_iter().chain([last]).rev().for_each(|it| self.held.push_front(it));
    }

    /// Reads the text between a result and the next game, and returns the part that belongs to the
    /// finished game.
    fn epilogue(&mut self) -> Vec<Located> {
        let (mut between, mut size) = (Vec::<Located>::new(), 0);
        // A remark on the result's own line may quote moves. Those do not start a new game.
        let (mut on_first_line, mut in_prose) = (true, false);
        while size <= MAX_GAME && !(self.held.is_empty() && self.lexer.is_paused()) {
            let Some(next) = self.held.pop_front().or_else(|| self.lexer.next()) else { break };
            on_first_line &= next.gap < Gap::LineEnd;
            let is_movetext = next.is_move() || matches!(next.lexeme, Lexeme::Number(_, Some(_)));
            if next.is_tag() || is_movetext && !(on_first_line && in_prose) {
                self.hold(between.split_off(prologue_start(&between, &next)), next);
                break;
            }
            in_prose |= matches!(next.lexeme, Lexeme::Unknown | Lexeme::Open);
            size += next.size();
            between.push(next);
        }
        between
    }

    fn build(&mut self, mut game: Gathered) -> ParsedGame {
        let text = &self.lexer.text;
        // If any part of a game is not UTF-8, all of it is decoded in the legacy encoding. Text
        // before its tags or after its result is decoded separately.
        let start = game.lexemes.iter().position(Located::is_tag).unwrap_or(0);
        let end = game.result_at.map_or(game.lexemes.len(), |at| at + 1);
        let own = &mut game.lexemes[start..end];
        if own.iter().any(|it| it.decoding.is_legacy) {
            own.iter_mut().for_each(|it| it.make_legacy(text));
        }
        let written = WrittenGame::new(&game.lexemes, game.result_at);
        let mut reading = choice::read(&written, self.variant, self.language);
        if let Some(&Located { line, .. }) = game.lexemes.iter().find(|it| it.decoding.is_damaged) {
            reading.add(Problem { line, fault: PgnFault::Byte(text.stray_byte()) });
        }
        let Reading { record, problems, language, .. } = reading;
        // Only `N` or `Q` proves that a game is English. Without them, keep the previous language.
        if language != Language::ENGLISH
            || written.moves().any(|it| it.source.starts_with(['N', 'Q']))
        {
            self.language = language;
        }
        let guess = text.guessed_encoding().and_then(|encoding| {
            Some(Guess {
                line: game.lexemes.iter().find(|it| it.decoding.is_legacy)?.line,
                encoding,
            })
        });
        ParsedGame { file: self.file.clone(), number: self.games, record, problems, guess }
    }
}

/// Splits the text `between` a result and the next game's `first` tag or move. Returns the index
/// from which it belongs to the next game. That game gets a title, and any comment that a blank
/// line separates from the result but not from the game.
fn prologue_start(between: &[Located], first: &Located) -> usize {
    let opens_paragraph = |it: &Located| it.gap == Gap::BlankLine;
    let title = between.iter().position(|it| opens_paragraph(it) && it.comment().is_none());
    let is_near = !first.is_tag() || !opens_paragraph(first);
    let near = between.iter().rposition(opens_paragraph).filter(|_| is_near);
    // A first move's number belongs to the next game even if it has no dot.
    let is_number = between.last().is_some_and(|it| matches!(it.lexeme, Lexeme::Number(..)));
    title.or(near).unwrap_or(between.len() - usize::from(is_number && first.is_move()))
}

impl Iterator for PgnReader<'_> {
    type Item = Result<ParsedGame, SkippedText>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(mut refused) = self.refused.take() {
            while self.advance(&mut refused).is_some() {}
        }
        let mut game = Gathered::default();
        while let Some(line) = self.advance(&mut game) {
            if game.size > MAX_GAME {
                self.games += 1;
                self.refused = Some(game);
                let name = self.text().name().to_owned();
                return Some(Err(SkippedText::LongGame { name, line, game: self.games }));
            }
        }
        if game.result_at.is_some() {
            game.lexemes.extend(self.epilogue());
        } else if self.held.is_empty()
            && let Some(error) = self.lexer.error.take()
        {
            return Some(Err(error.into()));
        }
        // A file with only prose has no game. Prose after a game is returned, so that it is not
        // lost.
        if game.lexemes.is_empty() || self.games == 0 && !game.has_begun {
            self.has_only_words |= !game.lexemes.is_empty();
            return None;
        }
        self.games += 1;
        Some(Ok(self.build(game)))
    }
}
