//! Fitting the second step of the model, which anchors the scale of ratings.
//!
//! The weights of the first two merits make the moves that people chose as likely as they can be.
//! The weight of the loss is set so that, at every rating, the model loses as much with a move as
//! people do. That counts their moves outside the candidates too, which the model never plays.

use super::games::{Examiner, PlayedMove};
use crate::engine::human::candidates::{self, Care, MERITS, Merits};
use crate::engine::human::rating_scale;

const ROUNDS: usize = 300;
/// The share of a full Newton step that a round takes. The merits are not independent, so full
/// steps in all of them would overshoot.
const DAMPING: f32 = 0.3;

/// The candidates of one position, beside what a person did there.
pub(super) struct Observation {
    pub rating: u16,
    pub merits: Vec<Merits>,
    /// The person's move, if it is a candidate.
    pub chosen: Option<usize>,
    /// The share of a point that the person's move loses.
    pub loss: f32,
}

impl Observation {
    pub fn new(examiner: &mut Examiner, played: &PlayedMove) -> Self {
        let (candidates, chosen) = examiner.candidates(played);
        let loss = examiner.loss(played, &candidates);
        Self { rating: played.rating, merits: candidates.merits, chosen, loss }
    }

    pub fn chances(&self, care: &Care) -> Vec<f32> {
        candidates::chances(&self.merits, care.at(self.rating))
    }

    /// The mean of one merit under `chances`.
    pub fn mean(&self, chances: &[f32], merit: usize) -> f32 {
        self.merits.iter().zip(chances).map(|(merits, chance)| merits[merit] * chance).sum()
    }

    /// The merits of the person's move, as far as they are known.
    fn shown(&self) -> [Option<f32>; MERITS] {
        let merit = |merit: usize| self.chosen.map(|chosen| self.merits[chosen][merit]);
        [merit(0), merit(1), Some(-self.loss)]
    }
}

/// The weights with which each merit of the model's move is on average that of the person's.
pub(super) fn fit(observations: &[Observation]) -> Care {
    let mut care = Care([[1.0, 0.0, 0.0], [0.0; MERITS]]);
    for _ in 0..ROUNDS {
        let (mut gaps, mut variances) = ([[0.0; MERITS]; 2], [[1.0; MERITS]; 2]);
        for observation in observations {
            let chances = observation.chances(&care);
            for (merit, shown) in observation.shown().into_iter().enumerate() {
                let (Some(shown), mean) = (shown, observation.mean(&chances, merit)) else {
                    continue;
                };
                let spread = observation.merits.iter().zip(&chances);
                let variance: f32 =
                    spread.map(|(it, chance)| chance * (it[merit] - mean).powi(2)).sum();
                for (term, factor) in
                    [1.0, rating_scale(observation.rating)].into_iter().enumerate()
                {
                    gaps[term][merit] += factor * (shown - mean);
                    variances[term][merit] += factor * factor * variance;
                }
            }
        }
        let steps = gaps.as_flattened().iter().zip(variances.as_flattened());
        for (weight, (gap, variance)) in care.0.as_flattened_mut().iter_mut().zip(steps) {
            *weight += DAMPING * gap / variance;
        }
    }
    care
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fitted_model_loses_as_much_as_people_at_each_rating() {
        // Both moves look alike. Of ten people, four err at 1,000 and one at 2,000.
        let observation = |rating, errs: bool| Observation {
            rating,
            merits: vec![[0.0, 0.0, 0.0], [0.0, 0.0, -0.5]],
            chosen: Some(errs.into()),
            loss: if errs { 0.5 } else { 0.0 },
        };
        let people = (0..10).flat_map(|it| [observation(1000, it < 4), observation(2000, it < 1)]);
        let care = fit(&people.collect::<Vec<_>>());
        for (rating, share) in [(1000, 0.4), (2000, 0.1)] {
            assert!((observation(rating, true).chances(&care)[1] - share).abs() < 0.01);
        }
    }
}
