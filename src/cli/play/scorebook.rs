//! The file that a game is added to, anew after every move.

use crate::files::{check_writable, write_atomically};
use crate::notation::pgn::Record;
use anyhow::{Context, ensure};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) struct Scorebook {
    path: PathBuf,
    /// The game as the file has it.
    saved: String,
    /// The game, if the file does not have its last moves.
    unsaved: Option<String>,
}

impl Scorebook {
    /// Makes sure that the game can be saved, before it is played.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let context =
            || format!("cannot save games in {}; name another file with --pgn", path.display());
        ensure!(path != Path::new("-"), "--pgn needs a file: the game is saved after every move");
        check_writable(path).with_context(context)?;
        let book = Self { path: path.to_owned(), saved: String::new(), unsaved: None };
        book.other_games().with_context(context)?;
        Ok(book)
    }

    pub fn save(&mut self, record: &Record) -> anyhow::Result<()> {
        let game = record.to_string();
        self.unsaved = Some(game.clone());
        let context = || format!("cannot save the game in {}", self.path.display());
        let mut text = self.other_games().with_context(context)?;
        while !text.is_empty() && !text.ends_with(b"\n\n") {
            text.push(b'\n');
        }
        text.extend(game.as_bytes());
        write_atomically(&self.path, |file| file.write_all(&text)).with_context(context)?;
        (self.saved, self.unsaved) = (game, None);
        Ok(())
    }

    /// Where the game is, or the game itself if it could not be saved.
    pub fn farewell(&self) -> String {
        let path = self.path.display();
        match &self.unsaved {
            Some(game) => format!("The game could not be saved. Here it is:\n\n{game}"),
            None if self.saved.is_empty() => "No move was made, so nothing is saved.".to_owned(),
            None => format!("The game is saved in {path}. To learn from it: ravelin review {path}"),
        }
    }

    /// The file without this game. It is read each time, since another game may be going into it.
    fn other_games(&self) -> anyhow::Result<Vec<u8>> {
        let mut text = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        ensure!(!text.contains(&0), "it is in UTF-16, or is not text");
        let saved = self.saved.as_bytes();
        if !saved.is_empty()
            && let Some(start) = text.windows(saved.len()).rposition(|it| it == saved)
        {
            text.drain(start..start + saved.len());
        }
        Ok(text)
    }
}
