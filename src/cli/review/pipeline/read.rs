//! Reads the games of the input files, and reports their faults on standard error.

use crate::board::Variant;
use crate::cli::encoding::{InputFiles, guess_warning, report_problems};
use crate::cli::{note, thinker, warn_of_dropped_rights};
use crate::notation::pgn::{Guess, ParsedGame, PgnReader, Problem, SkippedText};
use crate::notation::text::Text;
use indicatif::ProgressBar;
use std::iter;

/// A game with its size in bytes, or the reason why a part of the input could not be read as a
/// game.
type ReadOutcome = Result<(ParsedGame, u64), SkippedText>;

/// The games of `inputs`, numbered as if the files were one. Each fault is printed to standard
/// error with its file, its line and the game's number within that file. `bar` is hidden while a
/// message is printed.
pub(in crate::cli) fn read(
    inputs: InputFiles,
    variant: Variant,
    bar: &ProgressBar,
) -> impl Iterator<Item = ReadOutcome> + '_ {
    let are_several = inputs.are_several();
    let items = inputs.texts().flat_map(move |text| -> Box<dyn Iterator<Item = ReadOutcome>> {
        match text {
            Ok(text) => Box::new(read_file(text, are_several, variant, bar)),
            Err(error) => Box::new(iter::once(Err(error.into()))),
        }
    });
    let mut games = 0;
    items.map(move |item| {
        games += u64::from(matches!(item, Ok(_) | Err(SkippedText::LongGame { .. })));
        item.map(|(game, bytes)| (ParsedGame { number: games, ..game }, bytes))
    })
}

fn read_file<'a>(
    text: Text<'a>,
    mut is_one_of_several: bool,
    variant: Variant,
    bar: &'a ProgressBar,
) -> impl Iterator<Item = ReadOutcome> + 'a {
    let mut games = PgnReader::new(text, variant);
    let (mut bytes_done, mut is_guess_named) = (0, false);
    iter::from_fn(move || {
        let Some(game) = games.next() else {
            // Report a file that has text but no game. If it is the only input, the command prints
            // its own error instead.
            let is_lost = std::mem::take(&mut is_one_of_several) && games.has_only_words();
            return is_lost.then(|| Err(SkippedText::NoGame { name: games.text().name().into() }));
        };
        Some(game.map(|game| {
            if let Some(Guess { line, encoding }) = game.guess.filter(|_| !is_guess_named) {
                bar.suspend(|| note(guess_warning(&game.file, line, encoding)));
                is_guess_named = true;
            }
            bar.suspend(|| report(&game, variant));
            let bytes = games.text().bytes_read().saturating_sub(bytes_done);
            bytes_done += bytes;
            (game, bytes)
        }))
    })
}

/// Describes a problem by its line and cause, for a message that already names the game.
pub(in crate::cli) fn describe_problem(Problem { line, fault }: &Problem) -> String {
    format!("line {line}: {fault}")
}

fn report(game: &ParsedGame, variant: Variant) {
    let name = &game.file;
    if let (Some(fen), None) = (game.record.tag("FEN"), game.record.tag("Variant")) {
        warn_of_dropped_rights(fen, variant, thinker::CHESS960_FLAG);
    }
    report_problems(name, game.number, &game.problems);
}
