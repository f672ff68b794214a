//! The page: fixed markup, style and script around the review's JSON.
//!
//! Nothing from a game is ever written as HTML. The script makes text nodes of it.

use super::json;
use super::pipeline::Collection;
use crate::cli::output::PAGE_GENERATOR;
use serde_json::Value;
use std::io::{self, Write};

const STYLE: &str = concat!(include_str!("style.css"), include_str!("game.css"));

/// Each imports only from those before it. Joined, they need their imports no more.
const MODULES: [&str; 12] = [
    include_str!("dom.js"),
    include_str!("format.js"),
    include_str!("tree.js"),
    include_str!("board.js"),
    include_str!("graph.js"),
    include_str!("moves.js"),
    include_str!("card.js"),
    include_str!("retry.js"),
    include_str!("players.js"),
    include_str!("game.js"),
    include_str!("overview.js"),
    include_str!("main.js"),
];

pub(super) fn write(all: &Collection, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{PAGE_GENERATOR}"
    )?;
    writeln!(out, "{}<style>\n{STYLE}</style>", include_str!("head.html"))?;
    write!(out, "{}{}", include_str!("body.html"), include_str!("pieces.svg"))?;

    let mut index = json::overview(all);
    index["games"] = all.games.iter().map(|game| json::heading(game, all)).collect();
    write_data(out, "index", |out| write!(out, "{}", json::text(&index)))?;
    // A game is parsed only when it is opened, so that a page of many opens at once.
    for game in &all.games {
        let id = format!("game-{}", game.number);
        write_data(out, &id, |out| json::write_body(out, game, Value::Null))?;
    }

    writeln!(out, "<script type=\"module\">")?;
    for module in MODULES {
        let last_import = module.rsplit_once(".js\";\n");
        writeln!(out, "{}", last_import.map_or(module, |(_, code)| code))?;
    }
    writeln!(out, "</script>\n</html>")
}

fn write_data(
    out: &mut dyn Write,
    id: &str,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "<script type=\"application/json\" id=\"{id}\">")?;
    write(out)?;
    writeln!(out, "</script>")
}
