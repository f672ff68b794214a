//! `genfens`: random, roughly balanced openings for the games that make training data.

use crate::board::{Game, Position, Variant};
use crate::book::{BookError, random_moves};
use crate::eval::Value;
use crate::files::open_plain;
use crate::notation::epd::Epd;
use crate::notation::holds_games;
use crate::notation::pgn::PgnReader;
use crate::notation::text::Text;
use crate::random::{self, Draw};
use crate::search::{Limits, Request, Searcher, Signals};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most random plies that can be asked for.
pub const MAX_PLIES: usize = 100;
const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 4;
/// An opening is kept if a search of `NODES` nodes scores it within `MAX_CENTIPAWNS` of zero.
const NODES: u64 = 5000;
const MAX_CENTIPAWNS: i32 = 250;
/// After this many tries an unbalanced opening is accepted, since a book of won positions would
/// never give a balanced one.
const TRIES: usize = 50;

/// The arguments of `genfens`. The same arguments always give the same openings.
#[derive(Clone, Debug)]
pub struct Order {
    /// The number of openings to make.
    pub count: u64,
    /// The seed of the random number generator.
    pub seed: u64,
    /// An EPD or PGN file of positions to start from.
    pub book: Option<PathBuf>,
    /// How many random plies to play. Half of the openings get one more, so that either side can be
    /// the one to move.
    pub plies: Option<usize>,
}

/// Makes the openings of `order`, until one fails or `signals` say to stop. The calling thread
/// needs a stack of [`crate::search::STACK_SIZE`].
pub fn openings(
    order: &Order,
    signals: &Arc<Signals>,
) -> Result<impl Iterator<Item = Result<Position, BookError>>, BookError> {
    let refusal = |cause: String| BookError { path: order.book.clone().unwrap_or_default(), cause };
    let (starts, usual_plies) = match &order.book {
        Some(path) => (read_book(path).map_err(refusal)?, PLIES_FROM_BOOK),
        None => (vec![(1, Position::start().to_fen())], PLIES_FROM_START),
    };
    let (mut random, mut searcher) = (random::stream(order.seed, 0), Searcher::new());
    let mut make = move || {
        let mut playable = None;
        for _ in 0..TRIES {
            let (line, text) = &starts[random.below(starts.len())];
            let start = Epd::parse(text, Variant::Chess960).map_err(|it| at(*line, it))?;
            let plies = order.plies.unwrap_or(usual_plies) + random.below(2);
            let Some(position) = random_moves(start.position(), plies, &mut random) else {
                continue;
            };
            playable = Some(position);
            if is_level(&position, &mut searcher, signals) {
                break;
            }
        }
        playable.ok_or_else(|| "the game is over in its positions".to_owned())
    };
    let mut has_failed = false;
    Ok((0..order.count).map_while(move |_| {
        let opening = (!has_failed && !signals.is_stopped()).then(&mut make)?;
        has_failed = opening.is_err();
        Some(opening.map_err(refusal))
    }))
}

fn is_level(position: &Position, searcher: &mut Searcher, signals: &Arc<Signals>) -> bool {
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    let found = searcher.search(Request::new(Game::new(*position), limits), signals, &mut |_| ());
    matches!(found.value(&found.lines[0]), Value::Centipawns(it) if it.abs() <= MAX_CENTIPAWNS)
}

/// Reads each position as EPD text, with its line number. A book can have millions, so a line of
/// EPD is parsed only when it is picked.
fn read_book(path: &Path) -> Result<Vec<(u64, String)>, String> {
    let file = open_plain(path).map_err(|error| error.to_string())?;
    let mut text = Text::of_file("the book", file).map_err(|error| error.to_string())?;
    let mut starts = Vec::new();
    if holds_games(&mut text).map_err(|error| error.to_string())? {
        for game in PgnReader::new(text, Variant::Standard) {
            let game = game.map_err(|error| error.to_string())?;
            if let Some(problem) = game.first_error() {
                return Err(at(problem.line, &problem.fault));
            }
            starts.push((0, game.record.game().position().to_fen()));
        }
    } else {
        while let Some(line) = text.next_record() {
            starts.push(line.map(|it| (it.number, it.text)).map_err(|error| error.to_string())?);
        }
    }
    if starts.is_empty() { Err("it holds no position".into()) } else { Ok(starts) }
}

fn at(line: u64, cause: impl Display) -> String {
    format!("line {line}: {cause}")
}
