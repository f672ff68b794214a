//! `loss`: how far a network is from the labels of a pool.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanCount;

use super::forward::Forward;
use super::model::Model;
use super::quantised::Quantised;
use crate::train::arguments::{Threads, count};
use crate::train::data::pool::Pool;
use crate::train::datagen::phase::{ByPhase, Phase};
use crate::train::network_file;
use crate::train::progress::Meter;

/// Measure a network's mean loss on the positions of a pool, in all and by the number of men
#[derive(clap::Args)]
pub(in crate::train) struct Loss {
    /// The folder of labelled positions
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    /// The network to measure [default: the one built in]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Use about this many positions, evenly from all files [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    positions: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Loss {
    pub fn run(&self) -> Result<()> {
        self.threads.install(|| self.measure())
    }

    fn measure(&self) -> Result<()> {
        let file = network_file::read(self.network.as_deref())?;
        let quantised = |parameters| Quantised::new(&Model::from_parameters(parameters));
        let subnets: Vec<_> = file.subnets.iter().map(quantised).collect();
        let progress = Meter::new(0.0);
        let report =
            |done, count| progress.update(done, || format!("{} positions", HumanCount(count)));
        let limit = self.positions.unwrap_or(u64::MAX);
        let losses = mean_loss(&Vec::from_iter(&subnets), &Pool::at(&self.pool), limit, report)?;

        let total = losses.total();
        progress.say(&format!("loss {:.6} on {} positions", total.mean(), HumanCount(total.count)));
        for (phase, tally) in Phase::ALL.iter().zip(losses.0).filter(|(_, tally)| tally.count > 0) {
            let (loss, percent) = (tally.mean(), 100.0 * tally.count as f64 / total.count as f64);
            progress.say(&format!("{phase:>14}: {loss:.6} on {percent:4.1}% of them"));
        }
        Ok(())
    }
}

/// The losses of some samples, added up.
#[derive(Clone, Copy, Default)]
pub(super) struct LossSum {
    sum: f64,
    count: u64,
}

impl LossSum {
    pub fn mean(self) -> f64 {
        self.sum / self.count as f64
    }
}

/// A network's loss in each phase.
#[derive(Default)]
pub(super) struct PhaseLosses(ByPhase<LossSum>);

impl PhaseLosses {
    pub fn total(&self) -> LossSum {
        let (sums, counts) = (self.0.map(|tally| tally.sum), self.0.map(|tally| tally.count));
        LossSum { sum: sums.iter().sum(), count: counts.iter().sum() }
    }
}

/// The loss on about `limit` samples. `report` gets the share that is done, and the samples so far.
pub(super) fn mean_loss(
    subnets: &[&Quantised],
    pool: &Pool,
    limit: u64,
    report: impl Fn(f64, u64),
) -> Result<PhaseLosses> {
    let mut passes: Vec<_> =
        subnets.iter().map(|it| Forward::new(&it.shape, Pool::BATCH)).collect();
    let (mut losses, mut samples) = (PhaseLosses::default(), Vec::new());
    pool.read_evenly(limit, |batch, done| {
        for (subnet, forward) in subnets.iter().zip(&mut passes) {
            subnet.select(batch, &mut samples);
            forward.run(subnet, &samples);
            for (sample, error) in samples.iter().zip(&forward.errors) {
                let tally = &mut losses.0[Phase::with_men(sample.piece_count()).index()];
                tally.sum += f64::from(error * error);
                tally.count += 1;
            }
        }
        report(done, losses.total().count);
    })?;
    Ok(losses)
}
