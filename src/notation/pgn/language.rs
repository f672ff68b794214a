//! The piece letters of English and other languages.

use crate::board::Position;
use crate::notation::excerpt;
use crate::notation::san::{SanError, is_move};
use crate::types::Move;

/// A set of piece letters, named after the best-known language that uses it.
#[derive(Clone, Copy, Eq, Debug)]
pub(super) struct Language {
    pub name: &'static str,
    /// The letters for king, queen, rook, bishop and knight. English also has one for the pawn.
    letters: &'static [&'static str],
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Language {
    pub const ENGLISH: Self = Self::new("English", &["K", "Q", "R", "B", "N", "P"]);

    pub const OTHERS: [Self; 9] = [
        Self::new("German", &["K", "D", "T", "L", "S"]),
        Self::new("Dutch", &["K", "D", "T", "L", "P"]),
        Self::new("French", &["R", "D", "T", "F", "C"]),
        Self::new("Spanish", &["R", "D", "T", "A", "C"]),
        Self::new("Portuguese", &["R", "D", "T", "B", "C"]),
        Self::new("Polish", &["K", "H", "W", "G", "S"]),
        Self::new("Czech", &["K", "D", "V", "S", "J"]),
        Self::new("Hungarian", &["K", "V", "B", "F", "H"]),
        Self::new("Russian", &["Кр", "Ф", "Л", "С", "К"]),
    ];

    const fn new(name: &'static str, letters: &'static [&'static str]) -> Self {
        Self { name, letters }
    }

    /// Translates the move `word` to English piece letters. Returns `None` if it has a piece letter
    /// that this language lacks.
    pub fn to_english(self, word: &str) -> Option<String> {
        // Lower-case piece letters are accepted only in English. `b` is not listed: it is also a
        // file.
        if self != Self::ENGLISH && word.starts_with(['k', 'q', 'r', 'n', 'p']) {
            return None;
        }
        let (mut english, mut rest) = (String::new(), word);
        while let Some((before, letter)) = rest.find(is_piece_letter).map(|at| rest.split_at(at)) {
            let role = self.letters.iter().position(|it| letter.starts_with(it))?;
            english.extend([before, Self::ENGLISH.letters[role]]);
            rest = &letter[self.letters[role].len()..];
        }
        Some(english + rest)
    }

    /// The legal move that `word` names in this language.
    pub fn parse_san(self, position: &Position, word: &str) -> Result<Move, SanError> {
        if self == Self::ENGLISH {
            return parse_english(position, word);
        }
        let english = self.to_english(word).ok_or_else(|| SanError::Malformed(excerpt(word)))?;
        let written = || format!("{} ({english} in English)", excerpt(word));
        position.parse_san(&english).map_err(|error| match error {
            SanError::Illegal(_, side) if english != word => SanError::Illegal(written(), side),
            SanError::Ambiguous(_, one, other) if english != word => {
                SanError::Ambiguous(written(), one, other)
            }
            error => error,
        })
    }
}

/// Parses an English move. A lower-case `b` is read as the b-pawn if that gives a legal capture,
/// and otherwise as a bishop.
fn parse_english(position: &Position, word: &str) -> Result<Move, SanError> {
    let as_written = position.parse_san(word);
    let target = word.strip_prefix('b').map(|it| it.trim_start_matches('x'));
    match target.filter(|it| it.starts_with(|file| matches!(file, 'a'..='h'))) {
        // `bb5` and `bxb5` must be bishop moves, because no pawn captures on its own file.
        Some(target) if as_written.is_err() || target.starts_with('b') => {
            position.parse_san(&format!("B{target}")).or(as_written)
        }
        _ => as_written,
    }
}

/// Whether `word` has the form of a move, in English or in another language.
pub(super) fn is_move_in_any(word: &str) -> bool {
    let is_in = |language: &Language| language.to_english(word).is_some_and(|it| is_move(&it));
    is_move(word) || word.contains(is_piece_letter) && Language::OTHERS.iter().any(is_in)
}

/// Whether `letter` names a promotion piece in one of the languages other than English.
pub(super) fn is_promotion_letter(letter: char) -> bool {
    Language::OTHERS.iter().flat_map(|it| &it.letters[1..]).any(|it| it.starts_with(letter))
}

/// Every capital in a move is a piece letter, except for the O of castling (Latin or Cyrillic) and
/// the X of a capture.
fn is_piece_letter(character: char) -> bool {
    character.is_uppercase() && !matches!(character, 'O' | 'О' | 'X')
}
