//! The review of a whole game, and how accurately each side played.

use super::judgement::Judgement;
use super::moves::MoveReview;
use crate::book::openings::Opening;
use crate::notation::pgn::Record;
use crate::types::Color;
use serde::{Serialize, Serializer};

/// The lowest accuracy with which a move enters the harmonic mean. Without this floor, a single
/// blunder would dominate that mean.
const LEAST_ACCURACY: f64 = 10.0;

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

    /// The moves of one side.
    pub fn moves_of(&self, color: Color) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |it| it.player() == color)
    }

    /// How well one side played.
    pub fn performance(&self, color: Color) -> Performance {
        self.moves_of(color).collect()
    }
}

/// An accuracy from 0 to 100. It is serialised with one decimal place.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Accuracy(pub f64);

impl Serialize for Accuracy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((10.0 * self.0).round() / 10.0)
    }
}

/// The number of moves that have each mark.
#[derive(Clone, Copy, PartialEq, Debug, Default, Serialize)]
pub struct MarkCounts {
    inaccuracy: usize,
    mistake: usize,
    blunder: usize,
}

/// How well a set of moves was played. Build it with `collect`, which skips null moves.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Performance {
    /// The number of moves.
    pub moves: usize,
    /// How many of the moves have each mark.
    pub counts: MarkCounts,
    sum: f64,
    sum_of_inverses: f64,
}

impl Performance {
    /// The average of the arithmetic mean and the harmonic mean of the moves' accuracies, or `None`
    /// if there are no moves.
    pub fn accuracy(&self) -> Option<Accuracy> {
        let count = self.moves as f64;
        (self.moves > 0)
            .then(|| Accuracy((self.sum / count).midpoint(count / self.sum_of_inverses)))
    }
}

impl<'a> FromIterator<&'a MoveReview> for Performance {
    fn from_iter<I: IntoIterator<Item = &'a MoveReview>>(moves: I) -> Self {
        let mut total = Self::default();
        for review in moves.into_iter().filter(|it| it.mv.is_some()) {
            total.moves += 1;
            total.sum += review.accuracy();
            total.sum_of_inverses += review.accuracy().max(LEAST_ACCURACY).recip();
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
