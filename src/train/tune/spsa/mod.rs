//! `spsa`: tunes the search's parameters together, by playing games.

mod fastchess;
mod tuning;

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use indicatif::HumanCount;

use crate::random::{self, Draw};
use crate::train::arguments::{Threads, count, count_up_to, positive_up_to};
use crate::train::progress::{Meter, say};
use fastchess::Arena;
use tuning::{Dial, Tuning};

/// Tune the search's parameters by games that fastchess plays. Run it again to resume
#[derive(clap::Args)]
pub(in crate::train) struct Spsa {
    /// Only print the parameters, in the form of OpenBench's SPSA input
    #[arg(long)]
    openbench: bool,
    /// The file that holds the values so far
    #[arg(long, value_name = "FILE", required_unless_present = "openbench")]
    state: Option<PathBuf>,
    /// Tune only these parameters [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The games of the whole run
    #[arg(long, value_name = "N", default_value = "20k", value_parser = count)]
    games: u64,
    /// How far a parameter is nudged at the end of the run, as a share of its range
    #[arg(long, default_value = "0.05", value_parser = positive_up_to::<1>)]
    step: f64,
    /// How far one game moves a parameter at the end of the run, as a share of its step
    #[arg(long, default_value = "0.002", value_parser = positive_up_to::<1>)]
    rate: f64,
    /// Chooses the nudges and the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The pairs of games that are played with one nudge
    #[arg(long, value_name = "N", default_value = "4", value_parser = count_up_to::<10_000>)]
    pairs: usize,
    #[command(flatten)]
    arena: Arena,
    #[command(flatten)]
    threads: Threads,
}

/// What the threads of a run share.
struct Run {
    tuning: Mutex<Tuning>,
    /// The first pair of games that no thread has taken.
    next_pair: AtomicU64,
    total: u64,
}

impl Run {
    fn tuning(&self) -> MutexGuard<'_, Tuning> {
        self.tuning.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Spsa {
    pub fn run(&self) -> Result<()> {
        let mut tuning = Tuning { dials: self.dials()?, pairs: 0 };
        if let Some(path) = self.state.as_ref().filter(|path| self.openbench || path.exists()) {
            tuning.resume(path)?;
        }
        let Some(path) = self.state.as_ref().filter(|_| !self.openbench) else {
            for Dial { name, value, min, max, step } in &tuning.dials {
                say(&format!(
                    "{name}, int, {}, {min}, {max}, {step}, {}",
                    value.round(),
                    self.rate
                ));
            }
            return Ok(());
        };
        tuning.save(path)?;

        let total = self.games.div_ceil(2);
        let progress = Meter::new(tuning.pairs as f64 / total as f64);
        let run =
            Run { next_pair: AtomicU64::new(tuning.pairs), tuning: Mutex::new(tuning), total };
        // No thread waits for another's games, which would leave its core idle.
        std::thread::scope(|scope| {
            let (run, progress) = (&run, &progress);
            let work = move || {
                self.play_rounds(run, path, progress)
                    .inspect_err(|_| run.next_pair.store(total, Relaxed))
            };
            let threads: Vec<_> = (0..self.threads.count()).map(|_| scope.spawn(work)).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })?;
        for dial in &run.tuning().dials {
            progress.say(&format!("{} = {}", dial.name, dial.value.round() as i32));
        }
        Ok(())
    }

    /// Nudges, plays and learns, until all pairs have been handed out.
    fn play_rounds(&self, run: &Run, path: &Path, progress: &Meter) -> Result<()> {
        loop {
            let first = run.next_pair.fetch_add(self.pairs as u64, Relaxed);
            let pairs = run.total.saturating_sub(first).min(self.pairs as u64);
            if pairs == 0 {
                return Ok(());
            }
            let (before, mut random) = (run.tuning().clone(), random::stream(self.seed, first));
            let nudges = before.nudges(run.total, &mut random);
            let [plus, minus] = before.settings(&nudges, &mut random);
            let scratch = path.with_added_extension(format!("{first}.fastchess"));
            let lead =
                self.arena.play([&plus, &minus], pairs, random.below(1 << 31) as u32, &scratch)?;

            let mut tuning = run.tuning();
            tuning.learn(&nudges, lead, pairs, run.total, self.rate);
            tuning.save(path)?;
            progress.update(tuning.pairs as f64 / run.total as f64, || {
                format!("{} games", HumanCount(2 * tuning.pairs))
            });
        }
    }

    fn dials(&self) -> Result<Vec<Dial>> {
        let mut dials = self.arena.dials(self.step)?;
        if let Some(name) =
            self.only.iter().find(|&name| dials.iter().all(|dial| dial.name != *name))
        {
            bail!("there is no parameter {name}; `spsa --openbench` lists them");
        }
        dials.retain(|dial| self.only.is_empty() || self.only.contains(&dial.name));
        Ok(dials)
    }
}
