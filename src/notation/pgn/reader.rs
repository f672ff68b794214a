//! Cutting a stream of tokens into games.

use super::lexer::{Lexer, Located, Token};
use super::{Fault, MAX_GAME, PgnError, Record, tree};
use crate::board::Variant;
use crate::notation::text::Text;
use crate::types::Color;

/// The games of a text, one at a time. A bad game is an error, and the next game follows it.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    variant: Variant,
    /// The first token of the next game, if that is how the last one was seen to end.
    held: Option<Located>,
    games: u64,
    misnumbered_line: Option<u64>,
}

impl<'a> Reader<'a> {
    /// Reads `text`. Games without a `Variant` tag are of `variant`.
    pub fn new(text: Text<'a>, variant: Variant) -> Self {
        Self { lexer: Lexer::new(text), variant, held: None, games: 0, misnumbered_line: None }
    }

    /// How much of the text has been read.
    pub fn bytes_read(&self) -> u64 {
        self.lexer.text.bytes_read()
    }

    /// The first line of the last game on which a number of the main line does not follow from the
    /// moves before it.
    pub fn misnumbered_line(&self) -> Option<u64> {
        self.misnumbered_line
    }

    fn gather(&mut self) -> Gathered {
        let mut game = Gathered::default();
        while let Some(next) = self.held.take().or_else(|| self.lexer.next_token()) {
            if game.is_ended_by(&next) {
                self.held = Some(next);
                break;
            }
            let is_last = matches!(next.token, Token::Result(_)) && game.depth == 0;
            game.push(next);
            if is_last {
                while let Some(comment) = self.lexer.closing_comment() {
                    game.push(comment);
                }
                break;
            }
        }
        game
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.gather();
        if let Some(error) = self.lexer.error.take() {
            // A game that has its result is whole, whatever follows it.
            if !game.has_result {
                return Some(Err(error.into()));
            }
            self.lexer.error = Some(error);
        }
        if game.first_tag.is_none() && !game.has_moves {
            return None;
        }
        self.games += 1;
        let built = match game.too_long_at {
            Some(line) => Err((line, Fault::LongGame)),
            None => tree::build(game.tokens, self.variant),
        };
        self.misnumbered_line = built.as_ref().ok().and_then(|(_, line)| *line);
        Some(built.map(|(record, _)| record).map_err(|(line, fault)| {
            let name = self.lexer.text.name().to_owned();
            PgnError::Game { name, line, game: self.games, fault }
        }))
    }
}

/// The tokens of one game so far.
#[derive(Default)]
struct Gathered {
    tokens: Vec<Located>,
    size: usize,
    too_long_at: Option<u64>,
    first_tag: Option<String>,
    has_moves: bool,
    has_result: bool,
    depth: usize,
    last_number: u32,
    /// The moves of the main line.
    plies: usize,
}

impl Gathered {
    /// Whether `next` begins another game, although this one has had no result.
    fn is_ended_by(&self, next: &Located) -> bool {
        match &next.token {
            Token::Tag(name, _) => self.has_moves || self.first_tag.as_ref() == Some(name),
            Token::BadTag(_) => self.has_moves && next.starts_line,
            Token::Number(1, Color::White) => {
                // Some write Black's first move as `1. e5`, on a line of its own.
                let has_begun = self.last_number > 1 || self.plies > self.last_number as usize;
                next.starts_line && self.depth == 0 && has_begun
            }
            _ => false,
        }
    }

    fn push(&mut self, next: Located) {
        self.has_moves |= !matches!(
            next.token,
            Token::Tag(..) | Token::BadTag(_) | Token::Comment(_) | Token::Number(..)
        );
        match &next.token {
            Token::Tag(name, _) => _ = self.first_tag.get_or_insert_with(|| name.clone()),
            Token::BadTag(_) => _ = self.first_tag.get_or_insert_default(),
            Token::Number(number, _) if self.depth == 0 => self.last_number = *number,
            Token::Move(_) | Token::NullMove if self.depth == 0 => self.plies += 1,
            Token::Result(_) if self.depth == 0 => self.has_result = true,
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.size = self.size.saturating_add(match &next.token {
            Token::Tag(name, value) => name.len() + value.len() + 4,
            Token::Comment(text) => text.len() + 2,
            Token::Move(text) => text.len(),
            Token::Open | Token::Close => 1,
            _ => 2,
        });
        if self.size <= MAX_GAME {
            self.tokens.push(next);
        } else {
            self.too_long_at.get_or_insert(next.line);
        }
    }
}
