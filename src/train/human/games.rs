//! Rated games, their division into parts, and what the model sees in their positions.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::board::{Game, Variant};
use crate::engine::human::candidates::{Candidates, SearchEffort};
use crate::engine::human::{HumanModel, Intuition};
use crate::eval::expected_points;
use crate::notation::pgn::PgnReader;
use crate::notation::text::Text;
use crate::search::{Limits, Request, Searcher};
use crate::types::{Color, Move};

/// Moves up to this number are mostly played from memory, and do not count in measurements.
pub(super) const OPENING_MOVES: u16 = 5;

/// What a game is used for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Fitting the network.
    Policy,
    /// Fitting the second step, which must see how the network does in games that are new to it.
    Care,
    /// Measuring only.
    Test,
}

/// A game between two rated players.
pub(super) struct RatedGame {
    /// Its place in the file, from 1.
    pub number: u64,
    pub game: Game,
    /// The ratings of White and Black.
    ratings: [u16; 2],
}

/// A move that a person played.
pub(super) struct PlayedMove {
    /// The game before the move.
    pub game: Game,
    pub rating: u16,
    pub mv: Move,
}

impl RatedGame {
    /// Every tenth game of the file is for testing, and every thirtieth for the second step.
    pub fn purpose(&self) -> Purpose {
        match self.number % 30 {
            0 | 10 | 20 => Purpose::Test,
            5 => Purpose::Care,
            _ => Purpose::Policy,
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = PlayedMove> {
        self.game.moves().iter().scan(Game::new(*self.game.start()), |game, &mv| {
            let rating = self.ratings[game.position().side_to_move().index()];
            let played = PlayedMove { game: game.clone(), rating, mv };
            game.make(mv);
            Some(played)
        })
    }
}

/// The games of a PGN file that have both ratings and no fault.
pub(super) fn read(path: &Path) -> Result<Vec<RatedGame>> {
    let mut games = Vec::new();
    for parsed in PgnReader::new(Text::open(path)?, Variant::Standard) {
        let parsed = parsed?;
        if let [Some(white), Some(black)] = Color::ALL.map(|it| parsed.record.rating(it))
            && parsed.first_error().is_none()
        {
            let (number, game) = (parsed.number, parsed.record.game());
            games.push(RatedGame { number, game, ratings: [white, black] });
        }
    }
    ensure!(!games.is_empty(), "{} has no game with WhiteElo and BlackElo", path.display());
    Ok(games)
}

/// Searches the candidates of the model, as the engine does in play.
pub(super) struct Examiner {
    intuition: Intuition,
    searcher: Searcher,
}

impl Examiner {
    /// Collects what `examine` makes of each move of `games` after the opening. Each game begins
    /// with an empty TT, so the result does not depend on the number of threads.
    pub fn examine_all<T: Send>(
        model: &Arc<HumanModel>,
        games: &[&RatedGame],
        examine: impl Fn(&mut Self, PlayedMove) -> Option<T> + Sync,
    ) -> Vec<T> {
        let examine_share = |games: &[&RatedGame]| {
            let mut searcher = Searcher::new();
            searcher.resize_table(1).expect("out of memory");
            let mut examiner = Self { intuition: Intuition::new(Arc::clone(model)), searcher };
            let mut found = Vec::new();
            for game in games {
                examiner.searcher.clear();
                let moves =
                    game.moves().filter(|it| it.game.position().fullmove_number() > OPENING_MOVES);
                found.extend(moves.filter_map(|played| examine(&mut examiner, played)));
            }
            found
        };
        games.par_chunks(64).flat_map_iter(examine_share).collect()
    }

    /// The candidates, with the person's move if it is among them.
    pub fn candidates(&mut self, played: &PlayedMove) -> (Candidates, Option<usize>) {
        let first_sight = self.intuition.first_sight(&played.game, played.rating);
        let request = Request::new(played.game.clone(), Limits::new());
        let found = Candidates::search(
            &mut self.searcher,
            request,
            &Arc::default(),
            &first_sight,
            SearchEffort::FITTED,
        );
        let index = found.progress.lines.iter().position(|line| line.moves[0] == played.mv);
        (found, index)
    }

    /// The share of a point that the person's move loses against the best of the `candidates`.
    pub fn loss(&mut self, played: &PlayedMove, candidates: &Candidates) -> f32 {
        let (progress, best) = (&candidates.progress, &candidates.progress.lines[0]);
        let value = match progress.lines.iter().find(|line| line.moves[0] == played.mv) {
            Some(line) => progress.value(line),
            None => {
                let limits = Limits { depth: Some(best.depth), ..Limits::new() };
                let request =
                    Request::new(played.game.clone(), limits.nodes(SearchEffort::FITTED.nodes));
                let request = Request { root_moves: vec![played.mv], ..request };
                let alone = self.searcher.search(request, &Arc::default(), &mut |_| {});
                alone.value(&alone.lines[0])
            }
        };
        (expected_points(progress.value(best)) - expected_points(value)).max(0.0) as f32
    }
}
