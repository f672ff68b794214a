//! Reading games, and naming what is wrong with them.

use crate::board::Variant;
use crate::cli::{complain, note, thinker, warn_of_dropped_rights};
use crate::notation::pgn::{ParsedGame, PgnReader, Problem, SkippedText};
use crate::notation::text::Text;
use indicatif::ProgressBar;
use std::iter;

/// The games of `text`, each with its size in bytes. Their faults go to standard error, past `bar`.
pub(in crate::cli) fn read<'a>(
    text: Text<'a>,
    variant: Variant,
    bar: &'a ProgressBar,
) -> impl Iterator<Item = Result<(ParsedGame, u64), SkippedText>> + 'a {
    let name = text.name().to_owned();
    let mut games = PgnReader::new(text, variant);
    let (mut bytes_done, mut is_guess_named) = (0, false);
    iter::from_fn(move || {
        let game = games.next()?;
        if let Some(encoding) = games.text().guessed_encoding().filter(|_| !is_guess_named) {
            let (encoding, remedy) = (encoding.name(), "if that is wrong, use --encoding");
            let warning =
                format!("warning: {name} is not UTF-8 and is read as {encoding}; {remedy}");
            bar.suspend(|| note(warning));
            is_guess_named = true;
        }
        Some(game.map(|game| {
            bar.suspend(|| report(&game, &name, variant));
            let bytes = games.text().bytes_read() - bytes_done;
            bytes_done += bytes;
            (game, bytes)
        }))
    })
}

/// A problem for a reader who knows which game is meant.
pub(in crate::cli) fn describe_problem(Problem { line, fault }: &Problem) -> String {
    format!("line {line}: {fault}")
}

fn report(game: &ParsedGame, name: &str, variant: Variant) {
    if let (Some(fen), None) = (game.record.tag("FEN"), game.record.tag("Variant")) {
        warn_of_dropped_rights(fen, variant, thinker::CHESS960_FLAG);
    }
    for Problem { line, fault } in &game.problems {
        if fault.is_warning() {
            note(format_args!("warning: {name}:{line}: {fault}"));
        } else {
            complain(format_args!("{name}:{line}: game {}: {fault}", game.number));
        }
    }
}
