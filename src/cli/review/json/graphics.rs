//! The arrows and coloured squares that a PGN's comments hold as `[%cal Ge2e4]` and `[%csl Rd5]`.

use crate::notation::pgn::{command, unread_start};
use crate::types::Square;
use serde::Serialize;

/// An arrow, or a coloured square if it has no `to`.
#[derive(Serialize)]
pub(super) struct Graphic {
    color: &'static str,
    from: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'static str>,
}

impl Graphic {
    /// The graphics of all `comments`, except those of moves that could not be read. An entry that
    /// is not a colour and one or two squares is left out.
    pub fn all_in(comments: &[String]) -> Vec<Self> {
        let text = comments.join(" ");
        let own = &text[..unread_start(&text)];
        let commands = command::retain(own, |name| matches!(name, Some("cal" | "csl")));
        commands.unwrap_or_default().split([' ', ',', ']']).filter_map(Self::read).collect()
    }

    fn read(entry: &str) -> Option<Self> {
        let color = match entry.get(..1)? {
            "G" => "green",
            "R" => "red",
            "Y" | "O" => "yellow",
            "B" | "C" => "blue",
            _ => return None,
        };
        let from = Square::from_name(entry.get(1..3)?)?;
        let to = match &entry[3..] {
            "" => from,
            name => Square::from_name(name)?,
        };
        Some(Self { color, from: from.name(), to: (to != from).then(|| to.name()) })
    }
}
