//! `train`: fits a network to the labels of a pool.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::backward::Backward;
use super::checkpoint::Checkpoint;
use super::forward::{Forward, thin};
use super::loss::mean_loss;
use super::model::Model;
use super::quantised::Quantised;
use super::reshape::reshape;
use super::schedule::{self, Length};
use super::shapes::ShapeChoice;
use crate::random;
use crate::train::arguments::{Threads, count_up_to, positive_up_to};
use crate::train::data::pool::Pool;
use crate::train::network_file;
use crate::train::progress::{Meter, say};

/// The steps between two looks for new files in the pool.
const RESCAN_STEPS: u64 = 128;
const VALIDATION_SAMPLES: u64 = 1_000_000;
/// The training loss that is shown is a mean over about this many steps.
const SMOOTHING_STEPS: u64 = 200;

/// Train a network on a pool. Run the same command again to resume from its checkpoint
#[derive(clap::Args)]
pub(in crate::train) struct Train {
    /// The folder of labelled positions, to which `generate` may be adding
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    /// A pool of other games, whose loss is printed at each checkpoint
    #[arg(long, value_name = "FOLDER")]
    validation: Option<PathBuf>,
    /// The network to write, at each checkpoint and at the end. The checkpoint is FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    length: Length,
    /// Start from this network, or with no FILE from the one built in, and take its shape
    /// where no other is given
    #[arg(long, value_name = "FILE")]
    from: Option<Option<PathBuf>>,
    #[command(flatten)]
    shape: ShapeChoice,
    /// The highest learning rate, from which it falls to zero
    #[arg(long, default_value = "0.002", value_parser = positive_up_to::<1>)]
    rate: f64,
    /// The samples in each step
    #[arg(long, value_name = "N", default_value = "32768", value_parser = count_up_to::<262_144>)]
    batch: usize,
    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = positive_up_to::<1_000_000>)]
    checkpoint_every: f64,
    /// Chooses the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Train {
    pub fn run(&self) -> Result<()> {
        self.threads.install(|| self.train())
    }

    fn train(&self) -> Result<()> {
        let pool = Pool::at(&self.pool);
        let mut state = self.start_or_resume()?;
        if state.done >= 1.0 {
            say(&format!(
                "the schedule is finished; to go on, give --from {} and another --out",
                self.out.display()
            ));
            return network_file::write(&self.out, &state.model.quantise());
        }
        let mut network = Quantised::new(&state.model);
        let (mut forward, mut backward) =
            (Forward::new(&network.shape, self.batch), Backward::new(&network.shape, self.batch));

        // What would fail at the first checkpoint fails now.
        state.stream.rescan(&pool)?;
        self.validate(&network, 1)?;
        state.save(&self.checkpoint_path())?;
        self.warn_of_shared_games(&pool)?;

        let progress = Meter::new(state.done);
        let (first_step, first_sample) = (state.steps, state.samples);
        let (mut batch, mut loss, mut seconds, mut saved_at) = (Vec::new(), 0.0, 0.0, 0.0);
        while state.done < 1.0 {
            if state.steps.is_multiple_of(RESCAN_STEPS) {
                state.stream.rescan(&pool)?;
            }
            let mut random = random::stream(self.seed, state.steps);
            state.stream.fill(&pool, &mut random, self.batch, &mut batch)?;
            let batch_loss = forward.run(&network, &batch) / self.batch as f64;
            thin(&mut forward.slopes, &mut random);
            let rates = schedule::rates(self.rate, &state);
            backward.run(&mut state.model, &mut network, &forward, rates);

            let began = std::mem::replace(&mut seconds, progress.seconds());
            state.done = self.length.done_after(&state, self.batch, [began, seconds]);
            state.steps += 1;
            state.samples += self.batch as u64;
            loss += (batch_loss - loss) / (state.steps - first_step).min(SMOOTHING_STEPS) as f64;

            let speed = HumanCount(((state.samples - first_sample) as f64 / seconds) as u64);
            let status = || {
                let (samples, distinct) =
                    (HumanCount(state.samples), HumanCount(state.stream.distinct));
                format!("{samples} samples ({distinct} distinct), {speed} a second, loss {loss:.6}")
            };
            progress.update(state.done, status);
            if state.done >= 1.0 || seconds - saved_at >= self.checkpoint_every {
                network_file::write(&self.out, &state.model.quantise())?;
                state.save(&self.checkpoint_path())?;
                let validation = self.validate(&network, VALIDATION_SAMPLES)?;
                progress.say(&format!(
                    "saved at {:.1}%: {}{validation}",
                    100.0 * state.done,
                    status()
                ));
                saved_at = progress.seconds();
            }
        }
        Ok(())
    }

    fn checkpoint_path(&self) -> PathBuf {
        self.out.with_added_extension("checkpoint")
    }

    fn start_or_resume(&self) -> Result<Checkpoint> {
        let path = self.checkpoint_path();
        ensure!(!self.out.is_dir(), "--out names the folder {}, not a file", self.out.display());
        if path.exists() {
            let state = Checkpoint::load(&path)?;
            ensure!(
                self.shape.allows(&state.model.shape),
                "{} holds a network of another shape; delete it or choose another --out",
                path.display()
            );
            say(&format!(
                "resuming from {} at {} samples",
                path.display(),
                HumanCount(state.samples)
            ));
            return Ok(state);
        }
        ensure!(
            !self.out.exists(),
            "{} exists and has no checkpoint; delete it or choose another --out",
            self.out.display()
        );
        let Some(from) = &self.from else {
            return Ok(Checkpoint::new(Model::random(self.shape.shape(None)?, self.seed)));
        };
        let old = network_file::read(from.as_deref())?;
        let (shape, mut random) =
            (self.shape.shape(Some(old.shape))?, random::stream(self.seed, 0));
        Ok(Checkpoint::new(Model::from_parameters(&reshape(&old, shape, &mut random))))
    }

    /// A loss on games that were trained on hides overfitting.
    fn warn_of_shared_games(&self, pool: &Pool) -> Result<()> {
        let Some(folder) = &self.validation else { return Ok(()) };
        for seed in Pool::at(folder).seeds()?.intersection(&pool.seeds()?) {
            say(&format!(
                "warning: both pools hold games from seed {seed}, so the validation loss may be too low"
            ));
        }
        Ok(())
    }

    /// The words that report the validation loss, if there is a pool for it.
    fn validate(&self, network: &Quantised, limit: u64) -> Result<String> {
        let Some(folder) = &self.validation else { return Ok(String::new()) };
        let (loss, _) = mean_loss(network, &Pool::at(folder), limit, |_, _| {})?;
        Ok(format!(", validation {loss:.6}"))
    }
}
