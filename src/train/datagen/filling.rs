//! Filling a pool file by file, on all threads, from wherever an earlier run stopped.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use rayon::prelude::*;

use crate::random::{self, Random};
use crate::train::arguments::{Threads, count, count_up_to};
use crate::train::data::pool::Pool;
use crate::train::data::sample::Sample;
use crate::train::progress::Meter;

/// The flags that say which sample files to make.
#[derive(clap::Args)]
pub(super) struct Filling {
    /// The folder to fill. Files that it already has from this seed are not made again
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    /// How many positions to make, such as 300M; rounded up to whole files
    #[arg(long, value_name = "N", value_parser = count)]
    positions: u64,
    /// The positions in each file
    #[arg(long, value_name = "N", default_value = "1M", value_parser = count_up_to::<16_000_000>)]
    file_size: usize,
    /// Delete the pool's oldest files when it holds more positions than this, of 32 bytes each
    #[arg(long, value_name = "N", default_value = "500M", value_parser = count)]
    pool_limit: u64,
    /// Chooses the games. Give each run its own, the validation pool's too
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Filling {
    /// Makes the files that are missing. For each, `begin` makes a new source of samples, which is
    /// then called until the file is full. A file therefore depends only on the settings and its
    /// index.
    pub fn run<Source>(&self, begin: impl Fn() -> Result<Source> + Sync) -> Result<()>
    where
        Source: FnMut(&mut Random, &mut Vec<Sample>),
    {
        let file_size = self.file_size as u64;
        let files = self.positions.div_ceil(file_size);
        ensure!(
            self.pool_limit >= file_size || files == 1,
            "--pool-limit is less than --file-size"
        );
        let pool = Pool::create(&self.pool)?;

        let present = pool.indices(self.seed)?;
        // If the pool is full, the files numbered below its oldest one were already made and then
        // deleted, so they are not made again.
        let is_full = pool.len()? + file_size > self.pool_limit;
        let first = present.first().copied().filter(|_| is_full).unwrap_or(0).min(files);
        let skipped = (first + present.range(first..files).count() as u64) * file_size;
        let missing = (first..files).filter(|index| !present.contains(index));

        let (made, total) = (AtomicU64::new(0), (files * file_size) as f64);
        let progress = Meter::new(skipped as f64 / total);
        let rate = |made: u64| HumanCount((made as f64 / progress.seconds()) as u64);
        let report = |added: usize| {
            let made = made.fetch_add(added as u64, Relaxed) + added as u64;
            let status =
                || format!("{} positions, {} a second", HumanCount(skipped + made), rate(made));
            progress.update((skipped + made) as f64 / total, status);
        };
        let make = |index| {
            let samples = self.make_file(index, begin()?, report);
            pool.write(&Pool::name(self.seed, index), &samples)?;
            pool.trim(self.pool_limit)
        };
        self.threads.install(|| missing.par_bridge().try_for_each(make))?;
        let made = made.into_inner();
        let held = HumanCount(pool.len()?);
        progress.say(&format!(
            "made {} positions, {} a second; the pool holds {held}",
            HumanCount(made),
            rate(made)
        ));
        Ok(())
    }

    fn make_file(
        &self,
        index: u64,
        mut source: impl FnMut(&mut Random, &mut Vec<Sample>),
        report: impl Fn(usize),
    ) -> Vec<Sample> {
        let mut random = random::stream(self.seed, index);
        let mut samples = Vec::with_capacity(self.file_size);
        while samples.len() < self.file_size {
            let before = samples.len();
            source(&mut random, &mut samples);
            samples.truncate(self.file_size);
            report(samples.len() - before);
        }
        samples
    }
}
