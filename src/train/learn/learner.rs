//! Training steps on a whole network. Each subnet learns from the samples with its numbers of men.

use anyhow::Result;

use super::backward::{Backward, Rates};
use super::forward::{Forward, thin};
use super::loss::{PhaseLosses, mean_loss};
use super::model::Model;
use super::neighbours::decorrelate;
use super::quantised::Quantised;
use crate::random::Draw;
use crate::train::data::pool::Pool;
use crate::train::data::sample::Sample;

/// What one subnet needs for its steps.
struct Passes {
    network: Quantised,
    forward: Forward,
    backward: Backward,
}

/// Takes steps on the models that it was made for.
pub(super) struct Learner {
    subnets: Vec<Passes>,
    samples: Vec<Sample>,
}

impl Learner {
    /// A learner for batches of up to `batch` samples.
    pub fn new(models: &[Model], batch: usize) -> Self {
        let passes = |model: &Model| Passes {
            network: Quantised::new(model),
            forward: Forward::new(&model.shape, batch),
            backward: Backward::new(&model.shape, batch),
        };
        Self { subnets: models.iter().map(passes).collect(), samples: Vec::new() }
    }

    /// Takes one optimiser step, and returns the mean loss of `batch` before it.
    pub fn step(
        &mut self,
        models: &mut [Model],
        batch: &[Sample],
        rates: Rates,
        random: &mut impl Draw,
    ) -> f64 {
        let mut loss = 0.0;
        for (model, Passes { network, forward, backward }) in
            models.iter_mut().zip(&mut self.subnets)
        {
            network.select(batch, &mut self.samples);
            if !self.samples.is_empty() {
                loss += forward.run(network, &self.samples);
                decorrelate(&self.samples, &mut forward.errors);
                forward.find_slopes();
                thin(&mut forward.slopes, random);
                backward.run(model, network, forward, rates);
            }
        }
        loss / batch.len() as f64
    }

    /// The loss on about `limit` samples of `pool`.
    pub fn measure(&self, pool: &Pool, limit: u64) -> Result<PhaseLosses> {
        let subnets: Vec<_> = self.subnets.iter().map(|subnet| &subnet.network).collect();
        mean_loss(&subnets, pool, limit, |_, _| {})
    }
}
