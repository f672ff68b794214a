//! The PGN file to which the game is appended. It is rewritten after every move.

use crate::board::Variant;
use crate::cli::output;
use crate::files::check_writable;
use crate::notation::pgn::{PgnReader, Record};
use crate::notation::text::Text;
use anyhow::{Context, ensure};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub(super) struct Scorebook {
    path: PathBuf,
    /// The text of this game as it was last written to the file.
    saved: String,
    /// The current text of this game, if the last save failed.
    unsaved: Option<String>,
}

impl Scorebook {
    /// Makes sure that the game can be saved, before it is played.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        ensure!(path != Path::new("-"), "--pgn needs a file: the game is saved after every move");
        let check = || {
            check_writable(path)?;
            match fs::read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                read => ensure_games(path, &read?),
            }
        };
        check().with_context(|| {
            format!("cannot save games in {}; name another file with --pgn", path.display())
        })?;
        Ok(Self { path: path.to_owned(), saved: String::new(), unsaved: None })
    }

    /// Replaces this game in the file with `record`. The file is read again each time, since other
    /// processes may be adding games to it.
    pub fn save(&mut self, record: &Record) -> anyhow::Result<()> {
        let game = self.unsaved.insert(record.to_string());
        let (path, saved) = (&self.path, self.saved.as_bytes());
        let written = output::rewrite(path, |text| {
            ensure_games(path, text)?;
            if !saved.is_empty()
                && let Some(start) = text.windows(saved.len()).rposition(|it| it == saved)
            {
                text.drain(start..start + saved.len());
            }
            while !text.is_empty() && !text.ends_with(b"\n\n") {
                text.push(b'\n');
            }
            text.extend(game.as_bytes());
            Ok(())
        });
        written.with_context(|| format!("cannot save the game in {}", path.display()))?;
        self.saved = self.unsaved.take().unwrap_or_default();
        Ok(())
    }

    /// The closing message, which names the file. If the game could not be saved, it holds the
    /// game's PGN instead.
    pub fn farewell(&self) -> String {
        let path = self.path.display();
        match &self.unsaved {
            Some(game) => format!("The game could not be saved. Here it is:\n\n{game}"),
            None if self.saved.is_empty() => "No move was made, so nothing is saved.".to_owned(),
            None => format!("The game is saved in {path}. To learn from it: ravelin review {path}"),
        }
    }
}

/// Refuses a file that appending a game would corrupt: one that is not PGN, or is in UTF-16.
fn ensure_games(path: &Path, text: &[u8]) -> anyhow::Result<()> {
    ensure!(!text.contains(&0), "it is in UTF-16, or is not text");
    let begins_with_game = || {
        let first = PgnReader::new(Text::new("the file", text), Variant::Standard).next();
        first.and_then(Result::ok).is_some_and(|game| {
            let has_players = game.record.tag("White").or(game.record.tag("Event")).is_some();
            // The braces of a JSON file read as PGN comments, so tags may follow them.
            (has_players && !text.starts_with(b"{")) || game.first_error().is_none()
        })
    };
    let is_named_pgn = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
    ensure!(is_named_pgn || text.trim_ascii().is_empty() || begins_with_game(), "it is not PGN");
    Ok(())
}
