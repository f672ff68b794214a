//! How long training lasts, and its learning rates along the way.

use super::backward::Rates;
use crate::eval::nnue::TrainingProgress;
use crate::train::arguments::{count, positive_up_to};

/// The learning rate rises from zero over this many steps, during which Adam's moments are still
/// poor estimates.
const WARM_UP_STEPS: f64 = 100.0;
/// From this share of the schedule on, L1 is frozen, so that the other layers can adapt to the
/// rounding of its weights.
const FREEZE_L1_AT: f64 = 0.95;
/// The factor on the learning rate of the relations and of each king bucket's own weights. They are
/// used by fewer positions than the shared weights.
const SPARSE_RATE: f32 = 0.5;
/// The factors on the learning rate of L1, and of L2 and L3. Every sample of an output bucket trains
/// all of their weights, so their gradients have little noise.
const L1_RATE: f32 = 1.5;
const DENSE_RATE: f32 = 3.0;

/// The end of the schedule. It may change when a run is resumed: the rate then falls from where it
/// stood to zero at the new end.
#[derive(clap::Args, Clone, Copy)]
#[group(required = true, multiple = false)]
pub(super) struct Length {
    /// End after this many samples in all, such as 2G
    #[arg(long, value_name = "N", value_parser = count)]
    samples: Option<u64>,
    /// End this long from now, however busy the machine is
    #[arg(long, value_name = "MINUTES", value_parser = positive_up_to::<1_000_000>)]
    minutes: Option<f64>,
}

impl Length {
    /// The progress after a step of `batch` samples, which ran between `seconds` of this process.
    pub fn after(
        self,
        before: TrainingProgress,
        batch: usize,
        seconds: [f64; 2],
    ) -> TrainingProgress {
        let (spent, left) = match (self.samples, self.minutes) {
            (Some(samples), _) => (batch as f64, samples.saturating_sub(before.samples) as f64),
            (None, minutes) => {
                (seconds[1] - seconds[0], 60.0 * minutes.unwrap_or(0.0) - seconds[0])
            }
        };
        let done =
            if spent < left { before.done + (1.0 - before.done) * spent / left } else { 1.0 };
        TrainingProgress { samples: before.samples + batch as u64, done }
    }
}

/// The rates after `steps` of the optimiser, with the share `done` of the schedule behind. They
/// fall in a straight line from `peak` to zero.
pub(super) fn rates(peak: f64, steps: u64, done: f64) -> Rates {
    let warmth = ((steps + 1) as f64 / WARM_UP_STEPS).min(1.0);
    let rate = (peak * warmth * (1.0 - done)) as f32;
    let dense = DENSE_RATE * rate;
    let l1 = if done < FREEZE_L1_AT { L1_RATE * rate } else { 0.0 };
    Rates { own: SPARSE_RATE * rate, shared: rate, relations: SPARSE_RATE * rate, l1, dense }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_end_spreads_what_is_left_of_the_schedule() {
        let half = TrainingProgress { samples: 1000, done: 0.5 };
        let samples = |samples| Length { samples: Some(samples), minutes: None };
        assert_eq!(samples(2000).after(half, 250, [0.0, 1.0]).done, 0.625);
        assert_eq!(samples(1500).after(half, 250, [0.0, 1.0]).done, 0.75);
        assert_eq!(samples(900).after(half, 250, [0.0, 1.0]).done, 1.0);

        let minute = Length { samples: None, minutes: Some(1.0) };
        assert_eq!(minute.after(half, 250, [20.0, 30.0]).done, 0.625);
        assert_eq!(minute.after(half, 250, [59.0, 61.0]).done, 1.0);
        assert_eq!(rates(0.5, 500, half.done).shared, 0.25);
    }
}
