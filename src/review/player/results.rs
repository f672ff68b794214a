//! A player's results and accuracy, by colour, by opening and by phase of the game.

use super::{OwnGame, half_points};
use crate::review::accuracy::Accuracy;
use crate::review::game::{MarkCounts, Performance};
use crate::review::phase::GamePhase;
use crate::types::Color;
use serde::{Serialize, Serializer};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The player's results in a group of games.
#[derive(Debug, Default, Serialize)]
pub(super) struct Results {
    /// The numbers of the games, including unfinished ones.
    games: Vec<u64>,
    wins: usize,
    draws: usize,
    losses: usize,
    /// The mean of the games' accuracies.
    accuracy: Option<Accuracy>,
}

impl Results {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a OwnGame<'a>>) -> Self {
        let (mut results, mut accuracies) = (Self::default(), Vec::new());
        for &(game, color) in games {
            results.games.push(game.number);
            accuracies.extend(game.performance(color).accuracy().map(|it| it.0));
            match half_points((game, color)) {
                None => {}
                Some(0) => results.losses += 1,
                Some(1) => results.draws += 1,
                Some(_) => results.wins += 1,
            }
        }
        let mean = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
        Self { accuracy: (!accuracies.is_empty()).then_some(Accuracy(mean)), ..results }
    }
}

/// The player's results with one colour, either in all games or in one family of openings.
#[derive(Debug, Serialize)]
pub(super) struct SideResults {
    /// The name of the family of openings.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    #[serde(serialize_with = "lowercase")]
    color: Color,
    #[serde(flatten)]
    results: Results,
}

fn lowercase<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    color.to_string().to_lowercase().serialize(serializer)
}

pub(super) fn by_color(own: &[OwnGame]) -> [SideResults; 2] {
    Color::ALL.map(|color| {
        let results = Results::of(own.iter().filter(|&&(_, side)| side == color));
        SideResults { name: None, color, results }
    })
}

pub(super) fn by_opening(own: &[OwnGame]) -> Vec<SideResults> {
    let mut groups = BTreeMap::<_, Vec<OwnGame>>::new();
    for &(game, color) in own {
        let family = game.opening().map(|it| it.family());
        groups.entry((family, color.index())).or_default().push((game, color));
    }
    let sum_up = |((name, side), games): ((_, usize), Vec<OwnGame>)| SideResults {
        name,
        color: Color::ALL[side],
        results: Results::of(&games),
    };
    let mut rows: Vec<SideResults> = groups.into_iter().map(sum_up).collect();
    rows.sort_by_key(|it| Reverse(it.results.games.len()));
    rows
}

/// How the player did in one phase of the game.
#[derive(Debug, Serialize)]
pub(super) struct PhaseResults {
    phase: GamePhase,
    moves: usize,
    counts: MarkCounts,
    /// The games in which the player moved in this phase. The accuracy is that of those moves alone.
    #[serde(flatten)]
    results: Results,
}

impl PhaseResults {
    pub fn of<'a>(own: &'a [OwnGame], phase: GamePhase) -> Self {
        let moves_in_phase = |&(game, color): &'a OwnGame| {
            game.weighted(color).filter(move |(it, _)| GamePhase::of(&it.position) == phase)
        };
        let played: Performance = own.iter().flat_map(moves_in_phase).collect();
        let mut results = Results::of(own.iter().filter(|it| moves_in_phase(it).next().is_some()));
        results.accuracy = played.accuracy();
        Self { phase, moves: played.moves, counts: played.counts, results }
    }
}
