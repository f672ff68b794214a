//! The letters that other languages have for the pieces.

use crate::board::Position;
use crate::notation::excerpt;
use crate::notation::san::{SanError, is_move};
use crate::types::Move;

/// A set of piece letters, called after the best known language that has it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Language {
    pub name: &'static str,
    /// King, queen, rook, bishop and knight, and the pawn if it may have a letter.
    letters: &'static [&'static str],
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

    /// The move `word` with English letters, if all its pieces have a letter of this language.
    pub fn to_english(self, word: &str) -> Option<String> {
        // A small initial names a piece in English only, where `b` is the exception.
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

/// A small `b` is the file of a pawn that captures, or else a bishop typed without its capital.
fn parse_english(position: &Position, word: &str) -> Result<Move, SanError> {
    let as_written = position.parse_san(word);
    let target = word.strip_prefix('b').map(|it| it.trim_start_matches('x'));
    match target.filter(|it| it.starts_with(|file| matches!(file, 'a'..='h'))) {
        // No pawn captures on its own file.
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

/// Whether some language has this letter for a piece that a pawn may become.
pub(super) fn is_promotion_letter(letter: char) -> bool {
    Language::OTHERS.iter().flat_map(|it| &it.letters[1..]).any(|it| it.starts_with(letter))
}

/// The capitals in a move are pieces, but for those of castling and capturing.
fn is_piece_letter(character: char) -> bool {
    character.is_uppercase() && !matches!(character, 'O' | 'О' | 'X')
}
