//! What a player should work on: the kinds of mistake that cost most, mistakes in time trouble, won
//! positions that got away, and the worst games.

use super::advice::Habit;
use super::{OwnGame, half_points};
use crate::review::accuracy::Accuracy;
use crate::review::clock;
use crate::review::game::GameReview;
use crate::review::judgement::Judgement;
use crate::review::moves::MoveReview;
use crate::review::phase::Standing;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// A player is in time trouble with less than one part in this many of the game's highest clock
/// reading left.
const TIME_TROUBLE: u32 = 10;

/// The most games that are listed as the worst.
const WORST_GAMES: usize = 5;

/// Where a move is among the games.
#[derive(Clone, Debug, Serialize)]
pub(super) struct MoveAddress {
    /// The number of the game.
    game: u64,
    /// The index of the move in the main line.
    index: usize,
    #[serde(rename = "move")]
    label: String,
}

impl MoveAddress {
    fn new(game: &GameReview, index: usize) -> Self {
        Self { game: game.number, index, label: game.moves[index].marked_label() }
    }
}

/// The player's marked moves in all games.
fn marked<'a>(own: &'a [OwnGame]) -> impl Iterator<Item = (MoveAddress, &'a MoveReview)> {
    own.iter().flat_map(|&(game, color)| {
        let moves = game.moves_of(color).filter(|(_, it)| it.judgement.is_mark());
        moves.map(move |(index, review)| (MoveAddress::new(game, index), review))
    })
}

/// A kind of mistake, and the moves with which the player made it.
#[derive(Debug, Serialize)]
pub(super) struct RecurringTheme {
    #[serde(flatten)]
    habit: Habit,
    /// The expected points that the moves lost together.
    points: f64,
    moves: Vec<MoveAddress>,
}

/// The kinds of mistake that were made more than once, the costliest first. Each move counts under
/// its main theme only.
pub(super) fn themes(own: &[OwnGame]) -> Vec<RecurringTheme> {
    let mut groups = BTreeMap::<Habit, (f64, Vec<MoveAddress>)>::new();
    for (address, review) in marked(own) {
        let Some(reason) = review.lesson.as_ref().and_then(|it| it.explanation.reasons.first())
        else {
            continue;
        };
        let (points, moves) = groups.entry(Habit::of(reason)).or_default();
        *points += review.loss();
        moves.push(address);
    }
    let sum_up = |(habit, (points, moves)): (_, (f64, _))| RecurringTheme {
        habit,
        points: (100.0 * points).round() / 100.0,
        moves,
    };
    let mut themes: Vec<_> =
        groups.into_iter().map(sum_up).filter(|it| it.moves.len() > 1).collect();
    themes.sort_by(|one, other| other.points.total_cmp(&one.points));
    themes
}

/// One list for each marked move that was played in the same position of several games.
pub(super) fn repeated(own: &[OwnGame]) -> Vec<Vec<MoveAddress>> {
    let mut by_move = HashMap::<_, Vec<MoveAddress>>::new();
    for (address, review) in marked(own) {
        by_move.entry((review.position.key(), review.mv)).or_default().push(address);
    }
    by_move.values_mut().for_each(|moves| moves.dedup_by_key(|it| it.game));
    let mut repeated: Vec<_> = by_move.into_values().filter(|moves| moves.len() > 1).collect();
    repeated.sort_by_key(|moves| (Reverse(moves.len()), moves[0].game, moves[0].index));
    repeated
}

/// A number of moves, and how many of them were mistakes or blunders.
#[derive(Debug, Default, Serialize)]
struct MoveCount {
    moves: usize,
    errors: usize,
}

/// How the player does when short of time and otherwise.
#[derive(Debug, Default, Serialize)]
pub(super) struct TimeTrouble {
    short: MoveCount,
    otherwise: MoveCount,
    /// The mistakes and blunders that were made when short of time.
    marked: Vec<MoveAddress>,
}

impl TimeTrouble {
    /// Returns `None` if none of the player's moves has a clock reading.
    pub fn of(own: &[OwnGame]) -> Option<Self> {
        let mut total = Self::default();
        for &(game, color) in own {
            let times = clock::times(&game.record);
            let timed = || {
                game.moves_of(color)
                    .filter_map(|(index, it)| Some((index, it, times[index].clock?)))
            };
            let most = timed().map(|(.., clock)| clock).max().unwrap_or_default();
            for (index, review, clock) in timed() {
                let (is_short, is_error) =
                    (clock < most / TIME_TROUBLE, review.judgement >= Judgement::Mistake);
                let count = if is_short { &mut total.short } else { &mut total.otherwise };
                count.moves += 1;
                count.errors += usize::from(is_error);
                total.marked.extend((is_short && is_error).then(|| MoveAddress::new(game, index)));
            }
        }
        (total.otherwise.moves > 0).then_some(total)
    }
}

/// How the player's won positions ended.
#[derive(Debug, Default, Serialize)]
pub(super) struct Conversion {
    /// The number of finished games in which the player had a won position on the move.
    won: usize,
    /// One entry for each of those games that the player did not win.
    slips: Vec<Slip>,
}

/// The move with which the player let a won position go.
#[derive(Debug, Serialize)]
struct Slip {
    #[serde(flatten)]
    address: MoveAddress,
    best_eval: String,
    /// Whether the position was still won when the game ended, as after a loss on time.
    on_time: bool,
}

impl Conversion {
    pub fn of(own: &[OwnGame]) -> Self {
        let mut total = Self::default();
        for &(game, color) in own {
            let is_won = |value| Standing::of(value) == Standing::Won;
            let last_won = game.moves_of(color).filter(|(_, it)| is_won(it.best.value)).last();
            let (Some(score), Some((last, review))) = (half_points((game, color)), last_won) else {
                continue;
            };
            total.won += 1;
            let on_time = last + 2 >= game.moves.len() && is_won(review.value);
            // A win can also fade without a real error, so the move to look at is the last marked
            // one in a won position.
            let errors = game.moves_of(color).filter(|(_, it)| it.judgement.is_mark());
            let error = errors.filter(|(_, it)| is_won(it.best.value) && !on_time).last();
            let index = error.map_or(last, |(index, _)| index);
            total.slips.extend((score < 2).then(|| Slip {
                address: MoveAddress::new(game, index),
                best_eval: game.moves[index].best.value.for_white(color).to_string(),
                on_time,
            }));
        }
        total
    }
}

/// A game with a low accuracy, and its costliest move.
#[derive(Debug, Serialize)]
pub(super) struct WorstGame {
    #[serde(flatten)]
    address: MoveAddress,
    accuracy: Accuracy,
}

/// The games with a marked move that have the lowest accuracy, the worst first. At most half of the
/// games are listed.
pub(super) fn worst_games(own: &[OwnGame]) -> Vec<WorstGame> {
    let entry = |&(game, color): &OwnGame| {
        let errors = game.moves_of(color).filter(|(_, it)| it.judgement.is_mark());
        let (index, _) =
            errors.max_by(|(_, one), (_, other)| one.loss().total_cmp(&other.loss()))?;
        let accuracy = game.performance(color).accuracy()?;
        Some(WorstGame { address: MoveAddress::new(game, index), accuracy })
    };
    let mut games: Vec<WorstGame> = own.iter().filter_map(entry).collect();
    games.sort_by(|one, other| one.accuracy.0.total_cmp(&other.accuracy.0));
    games.truncate(WORST_GAMES.min(own.len().div_ceil(2)));
    games
}
