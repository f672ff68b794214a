//! Holds all games of `ravelin review` in memory, and enforces the limits on their size.

use super::Reviewed;
use crate::board::Variant;
use crate::cli::complain;
use crate::cli::encoding::InputFiles;
use crate::notation::pgn::{ParsedGame, Variation};
use crate::review::PlayerNames;
use anyhow::ensure;
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};

/// The limits on the input. They exist because all games stay in memory, and because a browser
/// loads the whole page at once.
const MOST_GAMES: usize = 10_000;
const MOST_PLIES: usize = 2_000_000;
const MOST_MEGABYTES: u64 = 64;

/// The page lists the input files by name if there are at most this many. Otherwise it names the
/// first and counts the rest.
const MOST_NAMES: usize = 3;

/// Everything from which the page, the JSON and the puzzles are written.
pub struct Collection {
    /// The names of the input files, as the page shows them.
    pub source: String,
    pub has_several_files: bool,
    pub games: Vec<Reviewed>,
    /// A message for each part of the input that could not be read as a game.
    pub unread: Vec<String>,
    pub player: Option<PlayerNames>,
}

/// Reads all games, and fails as soon as a limit is exceeded. Also returns a message for each part
/// of the input that could not be read as a game.
pub fn read_all(
    inputs: InputFiles,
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

/// Frees the unused capacity of `line` and its variations, which is most of the memory of a short
/// variation. Returns the number of plies in all of them.
fn compact(line: &mut Variation) -> usize {
    // Move to a new allocation. `shrink_to_fit` would leave holes in the heap that are too small
    // for the next game's variations.
    let mut exact = Vec::with_capacity(line.moves.len());
    exact.append(&mut line.moves);
    line.moves = exact;
    line.moves.len()
        + line.moves.iter_mut().flat_map(|it| &mut it.variations).map(compact).sum::<usize>()
}

/// Names the input files for the page. Their folders are left out, because the page may be shared
/// with other people.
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
