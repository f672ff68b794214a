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

/// A game, and what was wrong with it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ParsedGame {
    /// What messages call its file.
    pub file: Arc<str>,
    /// Its place in the file, from 1.
    pub number: u64,
    /// The game, with what could not be read in comments.
    pub record: Record,
    /// Its first problems, in the order of the file.
    pub problems: Vec<Problem>,
    /// The guess at the encoding, if any of the game or of the text kept with it depends on one.
    pub guess: Option<Guess>,
}

/// Text that is not UTF-8, and for which no encoding was named.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Guess {
    /// The line on which it begins.
    pub line: u64,
    /// What it was read as.
    pub encoding: &'static Encoding,
}

impl ParsedGame {
    /// The problem for which the record lacks something that the file has, if there is one. All
    /// other text, also that before and between games, is in a record or is [`SkippedText`].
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
    /// That of the last game whose letters showed it.
    language: Language,
    /// The start of the next game, which had to be read to see where the last one ends.
    held: VecDeque<Located>,
    /// A game that was too long, and whose end is still to be found.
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

    /// Adds the next lexeme to `game` and gives its line, unless the game is over.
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

    /// Puts back `lexemes` and the `last` one after them, for the next game.
    fn hold(&mut self, lexemes: Vec<Located>, last: Located) {
        lexemes.into_iter().chain([last]).rev().for_each(|it| self.held.push_front(it));
    }

    /// What stands between a result and the next game, as far as it belongs to that result.
    fn epilogue(&mut self) -> Vec<Located> {
        let (mut between, mut size) = (Vec::<Located>::new(), 0);
        // Prose on the result's own line may quote moves.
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
        // A game has one encoding. What stands before its tags or after its result has its own.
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
        // A game that English fits may have no letter that tells.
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

/// Where the next game begins in what stands `between` a result and that game's `first` tag or move.
/// It takes a title, and a comment that is nearer to it than to the result.
fn prologue_start(between: &[Located], first: &Located) -> usize {
    let opens_paragraph = |it: &Located| it.gap == Gap::BlankLine;
    let title = between.iter().position(|it| opens_paragraph(it) && it.comment().is_none());
    let is_near = !first.is_tag() || !opens_paragraph(first);
    let near = between.iter().rposition(opens_paragraph).filter(|_| is_near);
    // The number of a first move needs no dot.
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
        // A file of nothing but words holds no game. After a game they are not to be lost.
        if game.lexemes.is_empty() || self.games == 0 && !game.has_begun {
            self.has_only_words |= !game.lexemes.is_empty();
            return None;
        }
        self.games += 1;
        Some(Ok(self.build(game)))
    }
}
