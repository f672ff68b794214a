//! The arrows and coloured squares that a PGN's comments hold as `[%cal Ge2e4]` and `[%csl Rd5]`.

use crate::types::Square;
use serde::Serialize;

/// An arrow, or a coloured square if it has no `to`.
#[derive(Serialize)]
pub(super) struct Graphic {
    color: &'static str,
    from: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
}

impl Graphic {
    /// The graphics of all `comments`. An entry that is not a colour and one or two squares is left
    /// out.
    pub fn all_in(comments: &[String]) -> Vec<Self> {
        let commands = comments.iter().flat_map(|it| it.split("[%").skip(1));
        commands
            .filter_map(|it| it.split_once(']')?.0.split_once(char::is_whitespace))
            .filter(|(name, _)| matches!(*name, "cal" | "csl"))
            .flat_map(|(_, entries)| entries.split(|it: char| it == ',' || it.is_whitespace()))
            .filter_map(Self::read)
            .collect()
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
        Some(Self { color, from: from.to_string(), to: (to != from).then(|| to.to_string()) })
    }
}
