//! Accuracy by Lichess's formula. Its constants assume expected points in percent.

use super::moves::MoveReview;
use crate::eval::{Value, expected_points};
use serde::{Serialize, Serializer};

/// The formula treats every larger lead, and a mate, as a lead of this many centipawns.
const CEILING: i32 = 1000;

/// An accuracy from 0 to 100. It is serialised with one decimal place.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Accuracy(pub f64);

impl Serialize for Accuracy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((10.0 * self.0).round() / 10.0)
    }
}

/// The running sums for the weighted mean and the harmonic mean of moves' accuracies.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) struct AccuracyMeans {
    count: f64,
    weights: f64,
    weighted_sum: f64,
    sum_of_inverses: f64,
}

impl AccuracyMeans {
    /// Adds a move that changes its player's evaluation from `before` to `after`.
    pub fn add(&mut self, before: Value, after: Value, weight: f64) {
        let loss = percent(before) - percent(after);
        // The last term is Lichess's allowance of one point for the uncertainty of the analysis.
        let accuracy = (103.1668 * (-0.04354 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0);
        self.count += 1.0;
        self.weights += weight;
        self.weighted_sum += weight * accuracy;
        self.sum_of_inverses += accuracy.max(1.0).recip();
    }

    /// The average of the two means, or `None` if no move was added.
    pub fn accuracy(&self) -> Option<Accuracy> {
        let harmonic = self.count / self.sum_of_inverses;
        (self.count > 0.0).then(|| Accuracy(harmonic.midpoint(self.weighted_sum / self.weights)))
    }
}

/// The weight of each move of a game. It is the standard deviation of White's expected points over
/// the last few positions, so the moves of a sharp phase count for more than those of a calm one.
pub(super) fn weights(moves: &[MoveReview]) -> Vec<f64> {
    let start = moves.first().map(|it| it.best.value.for_white(it.player()));
    let later = moves.iter().map(|it| it.value.for_white(it.player()));
    let percents: Vec<f64> = start.into_iter().chain(later).map(percent).collect();
    let width = (moves.len() / 10).clamp(2, 8);
    let weight = |index: usize| {
        let window = &percents[(index + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        let variance = window.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / width as f64;
        variance.sqrt().clamp(0.5, 12.0)
    };
    (0..moves.len()).map(weight).collect()
}

fn percent(value: Value) -> f64 {
    let [least, most] = [-CEILING, CEILING].map(|it| expected_points(Value::Centipawns(it)));
    100.0 * expected_points(value).clamp(least, most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_accuracy_averages_a_weighted_and_a_harmonic_mean() {
        let mut means = AccuracyMeans::default();
        assert_eq!(means.accuracy(), None);
        means.add(Value::Mates(5), Value::Centipawns(1200), 1.0);
        assert_eq!(means.accuracy(), Some(Accuracy(100.0)));
        // This move loses 25.1 percent, for an accuracy of 32.4. The means are 49.3 and 48.9.
        means.add(Value::Centipawns(0), Value::Centipawns(-300), 3.0);
        assert!((means.accuracy().unwrap().0 - 49.1).abs() < 0.05);
    }
}
