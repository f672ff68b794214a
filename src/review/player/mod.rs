//! The report on one player: results, accuracy, and what to work on.

mod advice;
mod habits;
mod results;

use super::game::GameReview;
use crate::notation::pgn::{GameResult, Record};
use crate::types::Color;
use habits::{Conversion, MoveAddress, RecurringTheme, TimeTrouble, WorstGame};
use results::{PhaseResults, Results, SideResults};
use serde::Serialize;
use std::collections::BTreeSet;

/// The names under which one person appears in the games.
#[derive(Debug, Serialize)]
pub struct PlayerNames {
    /// The names that count as this person, spelt as in the games.
    pub names: BTreeSet<String>,
    /// Similar names in the games that do not count as this person.
    pub left_out: Vec<String>,
}

impl PlayerNames {
    /// The player's side in `game`, if they took part.
    pub fn color_in(&self, game: &Record) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.names.contains(Self::name_in(game, color)))
    }

    /// The name of the player who has `color` in `game`.
    pub fn name_in(game: &Record, color: Color) -> &str {
        game.tag(&color.to_string()).unwrap_or("?")
    }
}

/// A game in which the player took part, and the player's side in it.
type OwnGame<'a> = (&'a GameReview, Color);

/// What the player scored in a game, in half points, or `None` if it is unfinished.
fn half_points((game, color): OwnGame) -> Option<u8> {
    match (game.record.result, color) {
        (GameResult::Unknown, _) => None,
        (GameResult::Draw, _) => Some(1),
        (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => Some(2),
        _ => Some(0),
    }
}

/// A player's results, accuracy and recurring mistakes.
#[derive(Debug, Serialize)]
pub struct PlayerReport<'a> {
    #[serde(flatten)]
    player: &'a PlayerNames,
    overall: Results,
    by_color: [SideResults; 2],
    /// One entry for each family of openings and each side, with the most played first.
    by_opening: Vec<SideResults>,
    by_phase: [PhaseResults; 3],
    /// The kinds of mistake that were made more than once, with the costliest first.
    themes: Vec<RecurringTheme>,
    /// One list for each marked move that was played in the same position in several games.
    repeated: Vec<Vec<MoveAddress>>,
    time_trouble: Option<TimeTrouble>,
    conversion: Conversion,
    worst_games: Vec<WorstGame>,
}

impl<'a> PlayerReport<'a> {
    /// Sums up those of `games` in which `player` took part.
    pub fn new(player: &'a PlayerNames, games: impl Iterator<Item = &'a GameReview>) -> Self {
        let own: Vec<OwnGame> =
            games.filter_map(|game| Some((game, player.color_in(&game.record)?))).collect();
        Self {
            player,
            overall: Results::of(&own),
            by_color: results::by_color(&own),
            by_opening: results::by_opening(&own),
            by_phase: super::GamePhase::ALL.map(|phase| PhaseResults::of(&own, phase)),
            themes: habits::themes(&own),
            repeated: habits::repeated(&own),
            time_trouble: TimeTrouble::of(&own),
            conversion: Conversion::of(&own),
            worst_games: habits::worst_games(&own),
        }
    }
}
