//! A review as JSON, for `--json` and for the page. `docs/review.md` describes the members, and
//! `../page/data.d.ts` repeats their types for the page's script.

mod drawing;
mod formatter;
mod graphics;
mod moves;

pub(super) use formatter::write_value;

use super::pipeline::{self, Collection, Reviewed};
use crate::book::openings::Opening;
use crate::review::{Accuracy, GameReview, MarkCounts, PlayerReport, clock};
use crate::types::Color;
use crate::uci::printer;
use graphics::Graphic;
use moves::JudgedMove;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// Writes the output of `--json`: one object, with each game on a line of its own.
pub(super) fn write(all: &Collection, out: &mut dyn Write) -> io::Result<()> {
    let whole = |game| WholeGame {
        heading: GameHeading::new(game, all),
        body: GameBody::new(&game.review),
    };
    write_value(out, &Document::new(all, LazyList(all.games.iter().map(whole))))?;
    writeln!(out)
}

/// A list whose items are built one at a time while it is written, to save memory.
struct LazyList<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for LazyList<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The outermost object. `G` is a list of whole games for `--json`, and of headings for the page.
#[derive(Serialize)]
pub(super) struct Document<'a, G> {
    // `cli/output/kind.rs` recognises an earlier output by these first two members.
    games: G,
    engine: &'static str,
    player: Option<PlayerReport<'a>>,
    source: &'a str,
    unread: &'a [String],
}

impl<'a, G> Document<'a, G> {
    pub fn new(all: &'a Collection, games: G) -> Self {
        let reviews = || all.games.iter().map(|it| &it.review);
        let player = all.player.as_ref().map(|player| PlayerReport::new(player, reviews()));
        Self { games, engine: printer::NAME, player, source: &all.source, unread: &all.unread }
    }
}

#[derive(Serialize)]
struct WholeGame<'a> {
    #[serde(flatten)]
    heading: GameHeading<'a>,
    #[serde(flatten)]
    body: GameBody<'a>,
}

/// The members of a game that the page's index needs.
#[derive(Serialize)]
pub(super) struct GameHeading<'a> {
    number: u64,
    tags: BTreeMap<&'a str, &'a str>,
    result: String,
    opening: Option<Opening>,
    accuracy: BySide<Option<Accuracy>>,
    counts: BySide<MarkCounts>,
    problems: Vec<String>,
    player: Option<String>,
}

#[derive(Serialize)]
struct BySide<T> {
    white: T,
    black: T,
}

impl<'a> GameHeading<'a> {
    pub fn new(game: &'a Reviewed, all: &Collection) -> Self {
        let (review, record) = (&game.review, &game.review.record);
        let [white, black] = Color::ALL.map(|color| review.performance(color));
        let file = Path::new(&*game.file).file_name().filter(|_| all.has_several_files);
        let file = file.map(|it| format!("{}, ", it.display())).unwrap_or_default();
        let describe = |problem| format!("{file}{}", pipeline::describe_problem(problem));
        let player = all.player.as_ref().and_then(|it| it.color_in(record));
        Self {
            number: review.number,
            tags: record.tags.iter().map(|(name, value)| (&**name, &**value)).collect(),
            result: record.result.to_string(),
            opening: review.opening(),
            accuracy: BySide { white: white.accuracy(), black: black.accuracy() },
            counts: BySide { white: white.counts, black: black.counts },
            problems: game.problems.iter().map(describe).collect(),
            player: player.map(|color| color.to_string().to_lowercase()),
        }
    }
}

/// The members of a game that the page needs only when the reader opens that game.
#[derive(Serialize)]
pub(super) struct GameBody<'a> {
    fen: String,
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    graphics: Vec<Graphic>,
    moves: Vec<JudgedMove<'a>>,
}

impl<'a> GameBody<'a> {
    pub fn new(GameReview { record, moves, .. }: &'a GameReview) -> Self {
        let moves = moves.iter().zip(&record.main_line.moves).zip(clock::times(record));
        Self {
            fen: record.start.to_fen(),
            comments: moves::prose(&record.main_line.foreword),
            graphics: Graphic::all_in(&record.main_line.foreword),
            moves: moves.map(|((it, played), times)| JudgedMove::new(it, played, times)).collect(),
        }
    }
}
