//! Choosing the language in which the moves of a game are read.

use super::fault::{PgnFault, Problem};
use super::game::WrittenGame;
use super::language::Language;
use super::lexer::Located;
use super::reading::Reading;
use crate::board::Variant;
use crate::notation::excerpt;

/// Reads `game` in the language that its letters and its legal moves allow.
///
/// English is the standard, so a game that is legal in English is read only once. But `P` is the
/// Dutch knight, and `R` the king of several languages: a game with a `P`, or one that follows a game
/// in another language, is tried in each.
pub(super) fn read(game: &WrittenGame, variant: Variant, previous: Language) -> Reading {
    let english = game.read(variant, Language::ENGLISH);
    let is_plain = english.is_legal && !has_p(game) && previous == Language::ENGLISH;
    // Another variant or a bad FEN leaves no move to try.
    if is_plain || english.is_legal && english.move_count() == 0 {
        return english;
    }
    let misfit =
        |language: Language| game.moves().find(|it| language.to_english(&it.source).is_none());
    let others = Language::OTHERS.into_iter().filter(|&it| misfit(it).is_none());
    let mut readings: Vec<Reading> = others.map(|it| game.read(variant, it)).collect();
    let Some(foreign_move) = misfit(Language::ENGLISH) else {
        return with_english_letters(game, english, readings, previous);
    };
    // An illegal move is named in the language that gets farthest.
    let farthest = readings.iter().map(Reading::move_count).max();
    readings.retain(|it| Some(it.move_count()) == farthest);
    only_one(game, readings).unwrap_or_else(|| mixed(english, foreign_move))
}

fn has_p(game: &WrittenGame) -> bool {
    game.moves().any(|it| it.source.starts_with('P'))
}

/// The choice for a game all of whose letters are English ones too.
fn with_english_letters(
    game: &WrittenGame,
    english: Reading,
    mut others: Vec<Reading>,
    previous: Language,
) -> Reading {
    // Whoever writes `e4` does not mean a pawn by `Pf3`.
    let is_bare_pawn = |it: &Located| it.source.starts_with(|it| matches!(it, 'a'..='h'));
    let is_dutch = has_p(game) && game.moves().any(is_bare_pawn);
    let count = english.move_count();
    others.retain(|it| {
        it.record != english.record && (it.is_legal || is_dutch && it.move_count() >= count)
    });
    if english.is_legal && !(is_dutch && others.iter().any(|it| it.is_legal)) {
        others.retain(|it| it.is_legal && (it.language == previous || has_p(game)));
        others.insert(0, english);
        return only_one(game, others).expect("there is the English reading");
    }
    let Some(mut reading) = only_one(game, others) else { return english };
    // A slip in an English game can make it legal in another language.
    let first = game
        .moves()
        .find(|it| reading.language.to_english(&it.source).as_ref() != Some(&it.source));
    if let Some(first) = first {
        reading.add(Problem { line: first.line, fault: PgnFault::ReadAs(reading.language.name) });
    }
    reading
}

/// The first of `readings` if all have the same moves. If they differ, the game is kept as text.
fn only_one(game: &WrittenGame, mut readings: Vec<Reading>) -> Option<Reading> {
    let first = readings.first()?;
    let Some(other) = readings.iter().find(|it| it.record != first.record) else {
        return Some(readings.swap_remove(0));
    };
    let (one, other) = (first.language, other.language);
    let word =
        game.moves().find(|it| one.to_english(&it.source) != other.to_english(&it.source))?;
    let fault = PgnFault::TwoLanguages(excerpt(&word.source), one.name, other.name);
    Some(game.unread(&first.record, Problem { line: word.line, fault }))
}

/// The English reading of a game whose letters are of no one language.
fn mixed(mut english: Reading, foreign_move: &Located) -> Reading {
    let fault = PgnFault::MixedLanguages(excerpt(&foreign_move.source));
    english.add(Problem { line: foreign_move.line, fault });
    english
}
