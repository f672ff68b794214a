//! The report on one player: results, accuracy, and the mistakes that recur in their games.

use super::game::{Accuracy, GameReview, MarkCounts, Performance};
use super::judgement::Judgement;
use super::phase::GamePhase;
use super::themes::Theme;
use crate::notation::pgn::{GameResult, Record};
use crate::types::Color;
use serde::{Serialize, Serializer};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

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
    /// The kinds of mistake that were made more than once, with the most frequent first.
    themes: Vec<RecurringTheme>,
    /// One list for each marked move that was played in the same position in several games.
    repeated: Vec<Vec<MoveAddress>>,
}

impl<'a> PlayerReport<'a> {
    /// Sums up those of `games` in which `player` took part.
    pub fn new(player: &'a PlayerNames, games: impl Iterator<Item = &'a GameReview>) -> Self {
        let own: Vec<OwnGame> =
            games.filter_map(|game| Some((game, player.color_in(&game.record)?))).collect();
        let with_color = |color| {
            let results = Results::of(own.iter().filter(|&&(_, side)| side == color));
            SideResults { name: None, color, results }
        };
        let (themes, repeated) = recurring_mistakes(&own);
        Self {
            player,
            overall: Results::of(&own),
            by_color: Color::ALL.map(with_color),
            by_opening: by_opening(&own),
            by_phase: GamePhase::ALL.map(|phase| PhaseResults::of(&own, phase)),
            themes,
            repeated,
        }
    }
}

/// The player's results in a group of games.
#[derive(Debug, Default, Serialize)]
struct Results {
    /// The numbers of the games, including unfinished ones.
    games: Vec<u64>,
    wins: usize,
    draws: usize,
    losses: usize,
    /// The mean of the games' accuracies.
    accuracy: Option<Accuracy>,
}

impl Results {
    fn of<'a>(games: impl IntoIterator<Item = &'a OwnGame<'a>>) -> Self {
        let (mut results, mut accuracies) = (Self::default(), Vec::new());
        for &(game, color) in games {
            results.games.push(game.number);
            accuracies.extend(game.performance(color).accuracy().map(|it| it.0));
            match (game.record.result, color) {
                (GameResult::Unknown, _) => {}
                (GameResult::Draw, _) => results.draws += 1,
                (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => {
                    results.wins += 1
                }
                _ => results.losses += 1,
            }
        }
        let mean = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
        Self { accuracy: (!accuracies.is_empty()).then_some(Accuracy(mean)), ..results }
    }
}

/// The player's results with one colour, either in all games or in one family of openings.
#[derive(Debug, Serialize)]
struct SideResults {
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

fn by_opening(own: &[OwnGame]) -> Vec<SideResults> {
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
struct PhaseResults {
    phase: GamePhase,
    moves: usize,
    counts: MarkCounts,
    /// The games in which the player moved in this phase. The accuracy is that of those moves alone.
    #[serde(flatten)]
    results: Results,
}

impl PhaseResults {
    fn of<'a>(own: &'a [OwnGame], phase: GamePhase) -> Self {
        let moves_in_phase = |&(game, color): &'a OwnGame| {
            game.moves_of(color).filter(move |it| GamePhase::of(&it.position) == phase)
        };
        let played: Performance = own.iter().flat_map(moves_in_phase).collect();
        let mut results = Results::of(own.iter().filter(|it| moves_in_phase(it).next().is_some()));
        results.accuracy = played.accuracy();
        Self { phase, moves: played.moves, counts: played.counts, results }
    }
}

/// A kind of mistake, and the moves with which the player made it.
#[derive(Debug, Serialize)]
struct RecurringTheme {
    theme: Theme,
    moves: Vec<MoveAddress>,
}

/// Where a move is among the games.
#[derive(Clone, Debug, Serialize)]
struct MoveAddress {
    /// The number of the game.
    game: u64,
    /// The index of the move in the main line.
    index: usize,
    #[serde(rename = "move")]
    label: String,
}

/// Groups the player's marked moves twice: by theme, and by position and move. A group with only
/// one member is left out.
fn recurring_mistakes(own: &[OwnGame]) -> (Vec<RecurringTheme>, Vec<Vec<MoveAddress>>) {
    let mut by_theme = BTreeMap::<Theme, Vec<MoveAddress>>::new();
    let mut by_move = HashMap::<_, Vec<MoveAddress>>::new();
    for &(game, color) in own {
        for (index, review) in game.moves.iter().enumerate() {
            if review.player() != color || review.judgement <= Judgement::Good {
                continue;
            }
            let address = MoveAddress { game: game.number, index, label: review.marked_label() };
            if let Some(theme) = review.lesson.as_ref().and_then(|it| it.reason.theme()) {
                by_theme.entry(theme).or_default().push(address.clone());
            }
            by_move.entry((review.position.key(), review.mv)).or_default().push(address);
        }
    }
    by_theme.retain(|_, moves| moves.len() > 1);
    let mut themes: Vec<_> =
        by_theme.into_iter().map(|(theme, moves)| RecurringTheme { theme, moves }).collect();
    themes.sort_by_key(|it| Reverse(it.moves.len()));

    by_move.values_mut().for_each(|moves| moves.dedup_by_key(|it| it.game));
    let mut repeated: Vec<_> = by_move.into_values().filter(|moves| moves.len() > 1).collect();
    repeated.sort_by_key(|moves| (Reverse(moves.len()), moves[0].game, moves[0].index));
    (themes, repeated)
}
