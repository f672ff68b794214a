//! What a review says of a whole game.

use super::judgement::Judgement;
use super::moves::MoveReview;
use crate::book::openings::Opening;
use crate::notation::pgn::Record;
use crate::types::Color;

/// In the harmonic mean no move counts for less, or one blunder would decide it alone.
const LEAST_ACCURACY: f64 = 10.0;

/// A game with its judged moves.
#[derive(Clone, PartialEq, Debug)]
pub struct GameReview {
    /// The game as it was read.
    pub record: Record,
    /// One for each move of its main line.
    pub moves: Vec<MoveReview>,
}

impl GameReview {
    /// The last named opening that the game passes through.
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

/// How well some moves were played. Collect it from them; null moves do not count.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Performance {
    /// How many moves there are.
    pub moves: usize,
    /// How many have each mark, in the order of [`Judgement::MARKED`].
    pub marked: [usize; 3],
    sum: f64,
    sum_of_inverses: f64,
}

impl Performance {
    /// From 0 to 100: midway between the arithmetic and the harmonic mean of the moves' accuracies.
    pub fn accuracy(&self) -> Option<f64> {
        let count = self.moves as f64;
        (self.moves > 0).then(|| (self.sum / count).midpoint(count / self.sum_of_inverses))
    }
}

impl<'a> FromIterator<&'a MoveReview> for Performance {
    fn from_iter<I: IntoIterator<Item = &'a MoveReview>>(moves: I) -> Self {
        let mut total = Self::default();
        for review in moves.into_iter().filter(|it| it.mv.is_some()) {
            total.moves += 1;
            total.sum += review.accuracy();
            total.sum_of_inverses += review.accuracy().max(LEAST_ACCURACY).recip();
            for (count, judgement) in total.marked.iter_mut().zip(Judgement::MARKED) {
                *count += usize::from(review.judgement == judgement);
            }
        }
        total
    }
}
