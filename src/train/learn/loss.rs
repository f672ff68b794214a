//! `loss`: how far a network is from the labels of a pool.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::forward::Forward;
use super::model::Model;
use super::quantised::Quantised;
use crate::train::arguments::{Threads, count};
use crate::train::data::pool::Pool;
use crate::train::network_file;
use crate::train::progress::Meter;

const BATCH: usize = 16_384;

/// Measure a network's mean loss on the positions of a pool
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
        let model = Model::from_parameters(&network_file::read(self.network.as_deref())?);
        let progress = Meter::new(0.0);
        let report =
            |done, count| progress.update(done, || format!("{} positions", HumanCount(count)));
        let limit = self.positions.unwrap_or(u64::MAX);
        let (loss, count) =
            mean_loss(&Quantised::new(&model), &Pool::at(&self.pool), limit, report)?;
        progress.say(&format!("loss {loss:.6} on {} positions", HumanCount(count)));
        Ok(())
    }
}

/// The mean loss of about `limit` samples, and their exact number.
pub(super) fn mean_loss(
    network: &Quantised,
    pool: &Pool,
    limit: u64,
    report: impl Fn(f64, u64),
) -> Result<(f64, u64)> {
    let (names, mut forward) = (pool.names()?, Forward::new(&network.shape, BATCH));
    let (mut total, mut count, mut batch) = (0.0, 0, Vec::new());
    for (index, name) in names.iter().enumerate() {
        let Some(mut file) = pool.open(name)? else { continue };
        let share = file.len.min(limit.div_ceil(names.len() as u64));
        for start in (0..share).step_by(BATCH) {
            batch.clear();
            file.read(start, (share - start).min(BATCH as u64) as usize, &mut batch)?;
            total += forward.run(network, &batch);
            count += batch.len() as u64;
            report((index as f64 + start as f64 / share as f64) / names.len() as f64, count);
        }
    }
    ensure!(count > 0, "there are no sample files in {}", pool.folder().display());
    Ok((total / count as f64, count))
}
