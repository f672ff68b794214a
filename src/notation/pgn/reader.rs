//! Reads the games of a text one at a time: first a game's tags, and then its moves if they are
//! wanted.

use super::choice;
use super::fault::{PgnFault, Problem, SkippedText};
use super::game::WrittenGame;
use super::language::Language;
use super::lexeme::Located;
use super::reading::Reading;
use super::record::Record;
use super::splitter::{Extent, Splitter};
use super::tags::{Header, Tags};
use crate::board::Variant;
use crate::notation::text::{Encoding, Text};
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
        Problem::first_error(&self.problems)
    }
}

/// The games of a text, one at a time.
pub struct PgnReader<'a> {
    splitter: Splitter<'a>,
    file: Arc<str>,
    variant: Variant,
    /// The language of the last game whose piece letters identified one.
    language: Language,
    header: Header,
    /// Whether the current game has been gathered to its end, and decoded.
    is_decoded: bool,
    games: u64,
    has_only_words: bool,
}

impl<'a> PgnReader<'a> {
    /// Reads `text`. Games without a `Variant` tag are of `variant`, unless they can only be Chess960.
    pub fn new(text: Text<'a>, variant: Variant) -> Self {
        Self {
            file: text.name().into(),
            splitter: Splitter::new(text),
            variant,
            language: Language::ENGLISH,
            header: Header::default(),
            is_decoded: false,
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
        &self.splitter.buffer().input
    }

    /// The current game's number in the file, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.games
    }

    /// The current game's tags, as they are written.
    pub(crate) fn tags(&self) -> &Tags {
        &self.header.tags
    }

    /// Skips what is left of the current game, and reads the tags of the next.
    pub(crate) fn next_header(&mut self) -> Option<Result<(), SkippedText>> {
        self.splitter.leave_game();
        (self.games, self.is_decoded) = (self.games + 1, false);
        if let Err(error) = self.splitter.gather(Extent::Header, self.games) {
            self.games -= u64::from(self.splitter.game.length == 0);
            return Some(Err(error));
        }
        let (game, buffer) = (&self.splitter.game, self.splitter.buffer());
        // A file with only prose has no game. Prose after a game is returned, so that it is not
        // lost.
        if game.length == 0 || self.games == 1 && !game.has_begun {
            (self.games, self.has_only_words) =
                (self.games - 1, self.has_only_words | (game.length > 0));
            return None;
        }
        self.header.read(&buffer.lexemes[..game.length], &buffer.text);
        // The movetext can show that the game is not UTF-8, which would change such tags.
        Some(if self.header.is_ascii() { Ok(()) } else { self.decode() })
    }

    /// Gathers the rest of the game. If any part of it is not UTF-8, all of it is decoded in the
    /// legacy encoding. Text before its tags or after its result is decoded separately.
    fn decode(&mut self) -> Result<(), SkippedText> {
        if std::mem::replace(&mut self.is_decoded, true) {
            return Ok(());
        }
        self.splitter.gather(Extent::Game, self.games)?;
        let (game, buffer) = self.splitter.parts();
        if game.has_odd_bytes {
            let lexemes = &buffer.lexemes[..game.length];
            let start = lexemes.iter().position(Located::is_tag).unwrap_or(0);
            let own = start..game.result_at.map_or(game.length, |at| at + 1);
            if lexemes[own.clone()].iter().any(|it| it.decoding.is_legacy) {
                buffer.make_lexemes_legacy(own);
                self.header.read(&buffer.lexemes[..game.length], &buffer.text);
            }
        }
        Ok(())
    }

    /// Reads the game whose tags [`Self::next_header`] has read into `reading`. Returns the guessed
    /// encoding, if it was used to decode any of this game's text.
    pub(crate) fn read_game(
        &mut self,
        reading: &mut Reading,
    ) -> Result<Option<Guess>, SkippedText> {
        self.decode()?;
        let (game, buffer) = (&self.splitter.game, self.splitter.buffer());
        let written = WrittenGame::new(buffer, &self.header, game);
        choice::read(&written, self.variant, self.language, reading);
        // Only `N` or `Q` proves that a game is English. Without them, keep the previous language.
        if reading.language != self.language
            && (reading.language != Language::ENGLISH
                || written.moves().any(|(_, word)| word.starts_with(['N', 'Q'])))
        {
            self.language = reading.language;
        }
        let odd = &buffer.lexemes[..if game.has_odd_bytes { game.length } else { 0 }];
        if let Some(&Located { line, .. }) = odd.iter().find(|it| it.decoding.is_damaged) {
            reading.add(Problem { line, fault: PgnFault::Byte(buffer.input.stray_byte()) });
        }
        let legacy = odd.iter().find(|it| it.decoding.is_legacy);
        let guess = legacy.zip(buffer.input.guessed_encoding());
        Ok(guess.map(|(&Located { line, .. }, encoding)| Guess { line, encoding }))
    }
}

impl Iterator for PgnReader<'_> {
    type Item = Result<ParsedGame, SkippedText>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reading = Reading::default();
        let guess = self.next_header()?.and_then(|()| self.read_game(&mut reading));
        Some(guess.map(|guess| ParsedGame {
            file: self.file.clone(),
            number: self.games,
            record: (&reading.transcript).into(),
            problems: reading.problems,
            guess,
        }))
    }
}
