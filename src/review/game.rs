//! The review of a whole game, and how accurately each side played.

use super::accuracy::{self, Accuracy, AccuracyMeans};
use super::judgement::Judgement;
use super::moves::MoveReview;
use crate::book::openings::Opening;
use crate::notation::pgn::Record;
use crate::types::Color;
use serde::Serialize;

/// A game with its judged moves.
#[derive(Clone, PartialEq, Debug)]
pub struct GameReview {
    /// The place of the game in the input, counted from 1.
    pub number: u64,
    /// The game as it was read.
    pub record: Record,
    /// The review of each move of the main line, in order.
    pub moves: Vec<MoveReview>,
}

impl GameReview {
    /// The last named opening position that the game reaches.
    pub fn opening(&self) -> Option<Opening> {
        let reached = self.moves.iter().rev().filter_map(|it| Some(it.position.play(it.mv?)));
        reached.chain([self.record.start]).find_map(|position| Opening::of(&position))
    }

    /// The moves of one side, each with its index in the main line.
    pub(super) fn moves_of(&self, color: Color) -> impl Iterator<Item = (usize, &MoveReview)> {
        self.moves.iter().enumerate().filter(move |(_, it)| it.player() == color)
    }

    /// The moves of one side, each with its weight in the accuracy.
    pub(super) fn weighted(&self, color: Color) -> impl Iterator<Item = (&MoveReview, f64)> {
        let weights = accuracy::weights(&self.moves);
        self.moves_of(color).map(move |(index, review)| (review, weights[index]))
    }

    /// How well one side played.
    pub fn performance(&self, color: Color) -> Performance {
        self.weighted(color).collect()
    }
}

/// The number of moves that have each mark.
#[derive(Clone, Copy, PartialEq, Debug, Default, Serialize)]
pub struct MarkCounts {
    inaccuracy: usize,
    mistake: usize,
    blunder: usize,
}

/// How well a set of moves was played. Build it with `collect` from moves and their weights. Null
/// moves are skipped.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Performance {
    /// The number of moves.
    pub moves: usize,
    /// How many of the moves have each mark.
    pub counts: MarkCounts,
    means: AccuracyMeans,
}

impl Performance {
    /// The accuracy of the moves, or `None` if there are none.
    pub fn accuracy(&self) -> Option<Accuracy> {
        self.means.accuracy()
    }
}

impl<'a> FromIterator<(&'a MoveReview, f64)> for Performance {
    fn from_iter<I: IntoIterator<Item = (&'a MoveReview, f64)>>(moves: I) -> Self {
        let mut total = Self::default();
        for (review, weight) in moves.into_iter().filter(|(it, _)| it.mv.is_some()) {
            total.moves += 1;
            total.means.add(review.best.value, review.value, weight);
            match review.judgement {
                Judgement::Inaccuracy => total.counts.inaccuracy += 1,
                Judgement::Mistake => total.counts.mistake += 1,
                Judgement::Blunder => total.counts.blunder += 1,
                Judgement::Book | Judgement::Best | Judgement::Good => {}
            }
        }
        total
    }
}
