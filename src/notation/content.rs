//! Tells a file of games from a file of positions.

use super::san::is_move;
use super::text::{Text, TextError};

/// Whether `text` is PGN, rather than lines of FEN or EPD. The first line that looks like either
/// decides, so that a title or a damaged line does not. The name of the file plays no part, because
/// a pipe or an archive may have none that tells.
pub fn holds_games(text: &mut Text) -> Result<bool, TextError> {
    let start = String::from_utf8_lossy(text.peek()?);
    let verdict = |line: &str| {
        let line = line.trim_start_matches('\u{feff}').trim_start();
        let word = line.split_whitespace().next().filter(|_| !line.starts_with('#'))?;
        if word.starts_with(['[', '{']) || word.matches('/').count() >= 7 {
            return Some(word.starts_with(['[', '{']));
        }
        let after_number = word.trim_start_matches(|it: char| it.is_ascii_digit());
        let is_number = after_number.len() < word.len() && after_number.starts_with(['.', '…']);
        (is_number || is_move(word)).then_some(true)
    };
    Ok(start.split(['\n', '\r']).find_map(verdict).unwrap_or(false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_telling_line_decides() {
        let fen = "4k3/8/8/8/8/8/8/4K3 w - -";
        let holds = |text: String| holds_games(&mut Text::new("f", text.as_bytes())).unwrap();
        for games in [
            "\u{feff}[Event \"A\"]",
            "Club games\r1.e4",
            "e4 e5",
            "1. Sf3",
            "{ from",
            "{8/8/8/8/8/8/8/8}",
        ] {
            assert!(holds(format!("{games}\n{fen}")), "{games}");
        }
        for title in ["", "fen\n", "# 1. e4\n", "8/8/8 w\n", "\u{feff}"] {
            assert!(!holds(format!("{title}{fen}\n1. e4")), "{title}");
        }
    }
}
