//! Reading all games of a review before any is searched, up to its limits.

use super::Reviewed;
use crate::board::Variant;
use crate::cli::complain;
use crate::cli::encoding::Inputs;
use crate::notation::pgn::{ParsedGame, Variation};
use crate::review::PlayerNames;
use anyhow::ensure;
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};

/// A review holds its games in memory, and a browser holds all of its page.
const MOST_GAMES: usize = 10_000;
const MOST_PLIES: usize = 2_000_000;
const MOST_MEGABYTES: u64 = 64;

/// So many files are named on a page. Of more, only the first is.
const MOST_NAMES: usize = 3;

/// All that a review has found.
pub struct Collection {
    /// The names of the files.
    pub source: String,
    pub has_several_files: bool,
    pub games: Vec<Reviewed>,
    /// What was wrong with the parts of the input that are in no game.
    pub unread: Vec<String>,
    pub player: Option<PlayerNames>,
}

/// The games, and what was wrong with the parts of the input that are in no game.
pub fn read_all(
    inputs: Inputs,
    variant: Variant,
) -> anyhow::Result<(Vec<ParsedGame>, Vec<String>)> {
    let name = inputs.name();
    let check = |games: usize, plies: usize, bytes: u64| {
        ensure!(
            games <= MOST_GAMES && plies <= MOST_PLIES && bytes <= MOST_MEGABYTES << 20,
            "{name} is too long: a review takes at most {MOST_GAMES} games, {MOST_PLIES} half-moves \
             with those of variations, and {MOST_MEGABYTES} MiB. Review it in parts, or use \
             `ravelin analyse`, which has no such limit"
        );
        Ok(())
    };
    check(0, 0, inputs.length().unwrap_or(0))?;
    let (mut parsed, mut unread, mut plies, mut bytes) = (Vec::new(), Vec::new(), 0, 0);
    for game in super::read(inputs, variant, &ProgressBar::hidden()) {
        match game {
            Ok((mut game, size)) => {
                plies += compact(&mut game.record.main_line);
                parsed.push(game);
                bytes += size;
            }
            Err(lost) => {
                complain(&lost);
                unread.push(lost.to_string());
            }
        }
        check(parsed.len() + unread.len(), plies, bytes)?;
    }
    ensure!(!parsed.is_empty(), "{name} holds no game to review");
    Ok((parsed, unread))
}

/// Frees the spare room in `line`, which is most of a short one, and counts all its half-moves.
fn compact(line: &mut Variation) -> usize {
    // Shrinking in place would leave gaps that are too small for the next game's lines.
    let mut exact = Vec::with_capacity(line.moves.len());
    exact.append(&mut line.moves);
    line.moves = exact;
    line.moves.len()
        + line.moves.iter_mut().flat_map(|it| &mut it.variations).map(compact).sum::<usize>()
}

/// What a page calls its files. It leaves out their folders, as it may be passed on.
pub fn source(files: &[PathBuf]) -> String {
    let name = |path: &PathBuf| match path == Path::new("-") {
        true => "standard input".to_owned(),
        false => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
    };
    match files {
        [first, more @ ..] if files.len() > MOST_NAMES => {
            format!("{} and {} more files", name(first), more.len())
        }
        _ => files.iter().map(name).collect::<Vec<_>>().join(", "),
    }
}
