//! Recognises files that Ravelin wrote earlier, which may be replaced without `--force`.

use crate::board::Variant;
use crate::notation::pgn::{PgnReader, Record};
use crate::notation::text::Text;
use crate::review::{comments, earlier};
use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek};

/// The tag near the start of every review page that identifies it as Ravelin's.
pub(in crate::cli) const PAGE_GENERATOR: &str = r#"<meta name="generator" content="Ravelin">"#;

/// The PGN tags in which `analyse` records Ravelin's name. It uses the first one that does not
/// already name another annotator.
pub(in crate::cli) const ANALYST_TAGS: [&str; 2] = ["Annotator", "AnalysedBy"];

/// The number of bytes at the start of a file that are searched for the signs of its kind.
const START: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Kind {
    Analysis,
    Page,
    Json,
    Puzzles,
    ManPage,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Analysis => "an earlier analysis",
            Self::Page => "the page of an earlier review",
            Self::Json => "the JSON of an earlier review",
            Self::Puzzles => "the puzzles of an earlier review",
            Self::ManPage => "a man page of Ravelin's",
        })
    }
}

impl Kind {
    /// Whether `file` holds output of this kind, with nothing appended to it.
    pub(super) fn is_in(self, mut file: &File) -> io::Result<bool> {
        let mut start = Vec::new();
        file.rewind()?;
        file.take(START).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let ends_in = |is_last: fn(&str) -> bool| -> io::Result<bool> {
            Ok(lines(file)?.last().transpose()?.is_some_and(|line| is_last(&line)))
        };
        Ok(match self {
            Self::Analysis => is_analysis(file)?,
            Self::Page => start.contains(PAGE_GENERATOR) && ends_in(|it| it == "</html>")?,
            Self::Json => {
                start.starts_with("{\"games\":[")
                    && ends_in(|it| it.contains("],\"engine\":\"Ravelin ") && it.ends_with('}'))?
            }
            Self::Puzzles => lines(file)?.all(|line| line.is_ok_and(|it| is_puzzle(&it))),
            Self::ManPage => start.lines().any(|it| it.starts_with(".TH ravelin")),
        })
    }
}

/// The lines of `file` that are not blank, trimmed.
fn lines(mut file: &File) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    file.rewind()?;
    let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim().to_owned();
    let lines = BufReader::new(file).split(b'\n').map(move |line| line.map(text));
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(String::is_empty)))
}

fn is_puzzle(line: &str) -> bool {
    let operations = line.split_terminator(';').skip(1).map(str::trim_start);
    let names = operations.map(|it| it.split(' ').next().unwrap_or_default());
    line.contains("; id \"game ") && names.eq(["hmvc", "fmvn", "id", "c0", "c1"])
}

/// Whether every game in `file` carries Ravelin's tag. Games of other chess variants are exempt,
/// because `analyse` copies them without a tag.
fn is_analysis(file: &File) -> io::Result<bool> {
    let mut is_any_analysed = false;
    for game in games(file)? {
        match game {
            Some(game) if game.tags.iter().any(names_ravelin) => is_any_analysed = true,
            Some(game) if game.foreign_movetext.is_some() => {}
            _ => return Ok(false),
        }
    }
    Ok(is_any_analysed)
}

/// Whether every game in the earlier analysis `old` is also in `new`, with the same moves, tags and
/// human notes. Ravelin's own annotations may differ.
pub(super) fn has_all_games_of(new: &File, old: &File) -> io::Result<bool> {
    let mut missing: HashSet<u64> = games(old)?.flatten().map(fingerprint).collect();
    for game in games(new)?.flatten() {
        missing.remove(&fingerprint(game));
    }
    Ok(missing.is_empty())
}

/// A hash of `game` that ignores everything which `analyse` adds.
fn fingerprint(mut game: Record) -> u64 {
    earlier::drop_own_analysis(&mut game);
    game.main_line.moves.iter_mut().for_each(comments::drop_eval);
    game.tags.retain(|tag| !names_ravelin(tag));
    let mut hasher = DefaultHasher::new();
    game.to_string().hash(&mut hasher);
    hasher.finish()
}

fn names_ravelin((name, value): &(String, String)) -> bool {
    ANALYST_TAGS.contains(&name.as_str()) && value.starts_with("Ravelin ")
}

/// The games in `file`, with `None` for each part that cannot be read.
fn games(mut file: &File) -> io::Result<impl Iterator<Item = Option<Record>>> {
    file.rewind()?;
    let games = PgnReader::new(Text::new("the output", file), Variant::Standard);
    Ok(games.map(|game| Some(game.ok()?.record)))
}
