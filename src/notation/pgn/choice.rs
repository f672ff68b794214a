//! Chooses the language of a game's piece letters.

use super::fault::{PgnFault, Problem};
use super::game::WrittenGame;
use super::language::Language;
use super::reading::Reading;
use crate::board::Variant;
use crate::notation::excerpt;

/// Reads `game` in the language that its letters and its legal moves allow.
///
/// A game that is legal with English letters is normally read only once. But `P` is also the Dutch
/// knight, and `R` is the king in several languages. So the other languages are tried too if the
/// game has a `P`, or if `previous`, the language of the preceding game, is not English.
pub(super) fn read(
    game: &WrittenGame,
    variant: Variant,
    previous: Language,
    reading: &mut Reading,
) {
    game.read(variant, Language::ENGLISH, reading);
    let is_plain = previous == Language::ENGLISH && !has_p(game);
    // A game of an unsupported variant, or with a bad FEN, has no moves to try in another language.
    if !(reading.is_legal && (is_plain || reading.move_count() == 0)) {
        *reading = among_all(game, variant, std::mem::take(reading), previous);
    }
}

fn among_all(
    game: &WrittenGame,
    variant: Variant,
    english: Reading,
    previous: Language,
) -> Reading {
    let misfit = |language: Language| game.moves().find(|it| language.to_english(it.1).is_none());
    let read_in = |language| {
        let mut reading = Reading::default();
        game.read(variant, language, &mut reading);
        reading
    };
    let others = Language::OTHERS.into_iter().filter(|&it| misfit(it).is_none());
    let mut readings: Vec<Reading> = others.map(read_in).collect();
    let Some(foreign_move) = misfit(Language::ENGLISH) else {
        return with_english_letters(game, english, readings, previous);
    };
    // Keep the languages that read the most moves, so that an illegal move is reported in the most
    // likely one.
    let farthest = readings.iter().map(Reading::move_count).max();
    readings.retain(|it| Some(it.move_count()) == farthest);
    only_one(game, readings).unwrap_or_else(|| mixed(english, foreign_move))
}

fn has_p(game: &WrittenGame) -> bool {
    game.has_odd_moves && game.moves().any(|(_, word)| word.starts_with('P'))
}

/// Chooses the reading of a game whose piece letters all exist in English.
fn with_english_letters(
    game: &WrittenGame,
    english: Reading,
    mut others: Vec<Reading>,
    previous: Language,
) -> Reading {
    // A game that writes pawn moves as `e4` does not mean a pawn by `Pf3`.
    let is_bare_pawn = |(_, word): (u64, &str)| word.starts_with(|it| matches!(it, 'a'..='h'));
    let is_dutch = has_p(game) && game.moves().any(is_bare_pawn);
    let count = english.move_count();
    others.retain(|it| {
        it.transcript != english.transcript && (it.is_legal || is_dutch && it.move_count() >= count)
    });
    if english.is_legal && !(is_dutch && others.iter().any(|it| it.is_legal)) {
        others.retain(|it| it.is_legal && (it.language == previous || has_p(game)));
        others.insert(0, english);
        return only_one(game, others).expect("there is the English reading");
    }
    let Some(mut reading) = only_one(game, others) else { return english };
    // Warn, because a typing error in an English game can make it legal in another language.
    let is_changed = |word: &str| reading.language.to_english(word).as_deref() != Some(word);
    if let Some((line, _)) = game.moves().find(|it| is_changed(it.1)) {
        reading.add(Problem { line, fault: PgnFault::ReadAs(reading.language.name) });
    }
    reading
}

/// Returns the first of `readings` if they all give the same game. If two differ, the game is
/// ambiguous: its moves are kept as text, with an error that names both languages.
fn only_one(game: &WrittenGame, mut readings: Vec<Reading>) -> Option<Reading> {
    let first = readings.first()?;
    let Some(other) = readings.iter().find(|it| it.transcript != first.transcript) else {
        return Some(readings.swap_remove(0));
    };
    let (one, other) = (first.language, other.language);
    let (line, word) = game.moves().find(|it| one.to_english(it.1) != other.to_english(it.1))?;
    let fault = PgnFault::TwoLanguages(excerpt(word), one.name, other.name);
    Some(game.unread(&first.transcript, Problem { line, fault }))
}

/// For a game whose piece letters fit no single language: the English reading, with an error added.
fn mixed(mut english: Reading, (line, foreign_move): (u64, &str)) -> Reading {
    english.add(Problem { line, fault: PgnFault::MixedLanguages(excerpt(foreign_move)) });
    english
}
