//! What one player's games have in common.

use super::game::{GameReview, Performance};
use super::judgement::Judgement;
use super::moves::MoveReview;
use super::phase::Phase;
use super::reason::Reason;
use super::tactic::Motif;
use crate::notation::pgn::{GameResult, Record};
use crate::types::{Color, Move, Role};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// One person, under each name that the games have for them.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Player {
    /// The names, as they are written in the games.
    pub names: BTreeSet<String>,
    /// The names in the games that are like those, and are not counted.
    pub left_out: Vec<String>,
}

impl Player {
    /// The player's side in `game`, if they took part.
    pub fn color_in(&self, game: &Record) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.names.contains(Self::name_in(game, color)))
    }

    /// The name of the player who has `color` in `game`.
    pub fn name_in(game: &Record, color: Color) -> &str {
        game.tag(&color.to_string()).unwrap_or("?")
    }
}

/// A player's results in some games.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Results {
    /// The games, as indices. Unfinished ones are among them.
    pub games: Vec<usize>,
    /// The games won.
    pub wins: usize,
    /// The games drawn.
    pub draws: usize,
    /// The games lost.
    pub losses: usize,
    accuracies: Vec<f64>,
}

impl Results {
    /// The mean of the games' accuracies.
    pub fn accuracy(&self) -> Option<f64> {
        let count = self.accuracies.len();
        (count > 0).then(|| self.accuracies.iter().sum::<f64>() / count as f64)
    }

    fn add(&mut self, index: usize, game: &GameReview, color: Color) {
        self.games.push(index);
        self.accuracies.extend(game.performance(color).accuracy());
        match (game.record.result, color) {
            (GameResult::Unknown, _) => {}
            (GameResult::Draw, _) => self.draws += 1,
            (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => {
                self.wins += 1
            }
            _ => self.losses += 1,
        }
    }
}

/// A kind of mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[allow(missing_docs)]
pub enum Theme {
    AllowedMate,
    MissedMate,
    HungPiece,
    HungPawn,
    AllowedFork,
    AllowedPinOrSkewer,
    AllowedDiscoveredAttack,
    LostMaterial,
    MissedFork,
    MissedMaterial,
    AllowedDraw,
}

impl Theme {
    fn of(reason: &Reason) -> Option<Self> {
        Some(match reason {
            Reason::AllowsMate(_) => Self::AllowedMate,
            Reason::MissesMate(_) => Self::MissedMate,
            Reason::Stalemate | Reason::Repetition => Self::AllowedDraw,
            Reason::Hangs(Role::Pawn, _) => Self::HungPawn,
            Reason::Hangs(..) => Self::HungPiece,
            Reason::Loses(_, tactic) => match tactic.as_ref().map(|it| it.motif) {
                Some(Motif::Fork) => Self::AllowedFork,
                Some(Motif::Pin | Motif::Skewer) => Self::AllowedPinOrSkewer,
                Some(Motif::DiscoveredAttack) => Self::AllowedDiscoveredAttack,
                None => Self::LostMaterial,
            },
            Reason::MissesGain(_, Some(tactic)) if tactic.motif == Motif::Fork => Self::MissedFork,
            Reason::MissesGain(..) | Reason::MissesRecapture(_) => Self::MissedMaterial,
            Reason::Evaluation => return None,
        })
    }
}

/// A move among the games.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct MoveAddress {
    /// The index of its game.
    pub game: usize,
    /// Its index in the main line.
    pub index: usize,
}

/// A player's results, accuracy and recurring mistakes.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct PlayerReport {
    /// In all games.
    pub overall: Results,
    /// With White, and with Black.
    pub by_color: [Results; 2],
    /// In each family of openings with each colour, the most played first.
    pub by_opening: Vec<(Option<&'static str>, Color, Results)>,
    /// In each phase: the games that reached it, and the moves made in it.
    pub by_phase: Vec<(Phase, Results, Performance)>,
    /// The kinds of mistake that were made more than once, the commonest first.
    pub themes: Vec<(Theme, Vec<MoveAddress>)>,
    /// Each marked move that was played in the same position of several games.
    pub repeated: Vec<Vec<MoveAddress>>,
}

impl PlayerReport {
    /// Sums up those of `games` that `player` took part in.
    pub fn new(player: &Player, games: &[&GameReview]) -> Self {
        let own: Vec<(usize, &GameReview, Color)> = (games.iter().enumerate())
            .filter_map(|(index, &game)| Some((index, game, player.color_in(&game.record)?)))
            .collect();
        let mut report = Self::default();
        let mut openings = BTreeMap::<_, Results>::new();
        for &(index, game, color) in &own {
            let family = game.opening().map(|it| it.family());
            report.overall.add(index, game, color);
            report.by_color[color.index()].add(index, game, color);
            openings.entry((family, color.index())).or_default().add(index, game, color);
        }
        report.by_opening =
            openings.into_iter().map(|((name, side), it)| (name, Color::ALL[side], it)).collect();
        report.by_opening.sort_by_key(|(.., results)| Reverse(results.games.len()));

        for phase in Phase::ALL {
            let (mut results, mut moves) = (Results::default(), Vec::new());
            for &(index, game, color) in &own {
                let before = moves.len();
                moves.extend(game.moves_of(color).filter(|it| Phase::of(&it.position) == phase));
                if moves.len() > before {
                    results.add(index, game, color);
                }
            }
            report.by_phase.push((phase, results, moves.into_iter().collect()));
        }
        report.find_recurring(own.iter().flat_map(|&(game, review, color)| {
            let moves = review.moves.iter().enumerate().filter(move |(_, it)| it.player() == color);
            moves.map(move |(index, it)| (MoveAddress { game, index }, it))
        }));
        report
    }

    fn find_recurring<'a>(&mut self, moves: impl Iterator<Item = (MoveAddress, &'a MoveReview)>) {
        let mut themes = BTreeMap::<Theme, Vec<MoveAddress>>::new();
        let mut habits = HashMap::<(_, Option<Move>), Vec<MoveAddress>>::new();
        for (address, review) in moves.filter(|(_, it)| it.judgement > Judgement::Good) {
            if let Some(theme) = review.lesson.as_ref().and_then(|it| Theme::of(&it.reason)) {
                themes.entry(theme).or_default().push(address);
            }
            habits.entry((review.position.key(), review.mv)).or_default().push(address);
        }
        self.themes = themes.into_iter().filter(|(_, moves)| moves.len() > 1).collect();
        self.themes.sort_by_key(|(_, moves)| Reverse(moves.len()));
        habits.values_mut().for_each(|moves| moves.dedup_by_key(|it| it.game));
        self.repeated = habits.into_values().filter(|moves| moves.len() > 1).collect();
        self.repeated.sort_by_key(|moves| (Reverse(moves.len()), moves[0]));
    }
}
