//! A review as one HTML file: fixed markup, styles and scripts around the review's JSON.
//!
//! Text from a game is never written as HTML. It stays in the JSON, and the scripts put it into
//! text nodes.

use super::json::{self, Document, GameBody, GameHeading};
use super::pipeline::Collection;
use crate::cli::output::PAGE_GENERATOR;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

const STYLE: &str = concat!(
    include_str!("style.css"),
    include_str!("stage.css"),
    include_str!("board/board.css"),
    include_str!("game/card.css"),
    include_str!("game/panels.css"),
    include_str!("practice/practice.css"),
    include_str!("index/report.css"),
    include_str!("index/games.css"),
);

const BODY: &str =
    concat!(include_str!("body.html"), include_str!("icons.svg"), include_str!("board/pieces.svg"));

macro_rules! modules {
    ($($file:literal)*) => { &[$((concat!("page/", $file), include_str!($file))),*] };
}

/// The name by which each JavaScript module is imported, such as `page/dom.js`, and its source.
const MODULES: &[(&str, &str)] = modules!(
    "address.js" "archive.js" "dom.js" "format.js" "main.js"
    "board/board.js" "board/input.js" "board/overlay.js" "board/pieces.js" "board/players.js"
    "chess/position.js" "chess/spelling.js" "chess/tree.js"
    "game/card.js" "game/graph.js" "game/header.js" "game/lesson.js" "game/moves.js"
    "game/scores.js" "game/view.js"
    "index/advice.js" "index/games.js" "index/listing.js" "index/more.js" "index/results.js"
    "index/view.js"
    "practice/card.js" "practice/clicks.js" "practice/exercise.js" "practice/field.js"
    "practice/progress.js" "practice/session.js" "practice/view.js"
);

/// The ASCII characters that a `data:` URL would drop or misread.
const ESCAPED_IN_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

/// Tells the browser where to find each module. Every address is a `data:` URL that holds the
/// module's whole source, so the page needs no other file and each module keeps its own scope.
fn import_map() -> impl Serialize {
    let url = |code| format!("data:text/javascript,{}", utf8_percent_encode(code, ESCAPED_IN_URL));
    let imports: BTreeMap<_, _> = MODULES.iter().map(|&(name, code)| (name, url(code))).collect();
    BTreeMap::from([("imports", imports)])
}

pub(super) fn write(all: &Collection, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{PAGE_GENERATOR}"
    )?;
    writeln!(out, "{}<style>\n{STYLE}</style>\n{BODY}", include_str!("head.html"))?;

    let headings: Vec<_> = all.games.iter().map(|game| GameHeading::new(game, all)).collect();
    write_script(out, "application/json", "index", &Document::new(all, headings))?;
    // Each game has its own element and is parsed only when it is opened, so a long page loads fast.
    for game in all.games.iter().map(|it| &it.review) {
        let id = format!("game-{}", game.number);
        write_script(out, "application/json", &id, &GameBody::new(game))?;
    }
    write_script(out, "importmap", "modules", &import_map())?;
    writeln!(out, "<script type=\"module\">import \"page/main.js\";</script>\n</html>")
}

/// Writes a `<script>` element that holds `content` as JSON.
fn write_script(
    out: &mut dyn Write,
    script_type: &str,
    id: &str,
    content: &impl Serialize,
) -> io::Result<()> {
    write!(out, "<script type=\"{script_type}\" id=\"{id}\">")?;
    json::write_value(out, content)?;
    writeln!(out, "</script>")
}
