//! The review of a game that has just ended.

use crate::cli::complain;
use crate::notation::pgn::Record;
use anyhow::Context;
use rustyline::DefaultEditor;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Asks whether to review the game. A pipe is not asked, since nobody may be there to answer.
pub(super) fn is_wanted(editor: &mut DefaultEditor) -> bool {
    io::stdin().is_terminal()
        && editor
            .readline("Review the game? [Y/n] ")
            .is_ok_and(|answer| ["", "y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// Writes the review of `game` beside the file `games`, and prints the page's name. It runs
/// `ravelin review`, which needs a process of its own to handle Ctrl-C.
pub(super) fn review(game: &Record, games: &Path) -> anyhow::Result<()> {
    // With a folder in front, a name that begins with a dash is not taken for a flag.
    let page = Path::new(".").join(games.with_extension("last.html"));
    let run = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["review", "-", "--output"]).arg(&page).stdin(Stdio::piped());
        let mut child = command.spawn()?;
        // If the review is refused it stops reading, and says why itself.
        let _ = child.stdin.take().map(|mut input| input.write_all(game.to_string().as_bytes()));
        child.wait()
    };
    if run().context("cannot start the review")?.success() {
        let name = crate::cli::printable(&page.display().to_string());
        return super::say(format_args!("Open {name} in a browser to see the review."));
    }
    complain("the game was not reviewed");
    Ok(())
}
