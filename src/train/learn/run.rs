//! What `train` and `distil` share: the settings of a training run, its steps and its reports.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::learner::Learner;
use super::model::Model;
use super::reshape::reshape_network;
use super::schedule::{self, Length};
use super::shapes::ShapeChoice;
use crate::eval::nnue::{NetworkFile, Shape, TrainingProgress};
use crate::random::{self, Draw};
use crate::train::arguments::{Threads, count_up_to, positive_up_to};
use crate::train::data::pool::Pool;
use crate::train::data::sample::Sample;
use crate::train::network_file;
use crate::train::progress::{Meter, say};

const VALIDATION_SAMPLES: u64 = 1_000_000;
/// The training loss that is shown is a mean over about this many steps.
const SMOOTHING_STEPS: u64 = 200;

/// The flags of a training run.
#[derive(clap::Args)]
pub(super) struct TrainingArgs {
    /// A pool of other games, whose loss is printed each time the network is saved
    #[arg(long, value_name = "FOLDER")]
    pub validation: Option<PathBuf>,
    /// The network to write, every few minutes and at the end
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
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
    /// The samples in each step, of all subnets together
    #[arg(long, value_name = "N", default_value = "32768", value_parser = count_up_to::<262_144>)]
    pub batch: usize,
    /// The time between saves
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = positive_up_to::<1_000_000>)]
    checkpoint_every: f64,
    /// Chooses the first weights and the samples
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

/// The weights of a run, and its place in the schedule.
pub(super) struct State {
    /// One for each subnet.
    pub models: Vec<Model>,
    pub progress: TrainingProgress,
    /// The steps since the optimiser's moments were zero.
    pub steps: u64,
}

impl State {
    /// The state that a network file holds, which is all but the optimiser's moments.
    pub fn from_file(file: &NetworkFile) -> Self {
        let models = file.subnets.iter().map(Model::from_parameters).collect();
        Self { models, progress: file.progress, steps: 0 }
    }

    pub fn to_file(&self) -> NetworkFile {
        let subnets = self.models.iter().map(Model::quantise).collect();
        NetworkFile { subnets, progress: self.progress }
    }

    pub fn is_finished(&self) -> bool {
        self.progress.done >= 1.0
    }
}

impl TrainingArgs {
    /// The state in which a new run starts.
    pub fn start(&self) -> Result<State> {
        let Some(from) = &self.from else {
            let random = |shape| Model::random(shape, self.seed);
            let models = self.shape.shapes(None)?.into_iter().map(random).collect();
            return Ok(State { models, progress: TrainingProgress::default(), steps: 0 });
        };
        let old = network_file::read(from.as_deref())?;
        let shapes = self.shape.shapes(Some(&old.shapes()))?;
        Ok(State::from_file(&reshape_network(&old, &shapes, &mut random::stream(self.seed, 0))))
    }

    /// Checks that the run can go on from `state`, which was read from `path`, and says so.
    pub fn resume(&self, state: &State, path: &Path) -> Result<()> {
        let (name, shapes): (_, Vec<Shape>) =
            (path.display(), state.models.iter().map(|model| model.shape).collect());
        ensure!(
            self.shape.shapes(Some(&shapes))? == shapes,
            "{name} holds a network of another shape; delete it or choose another --out"
        );
        say(&format!("resuming from {name} at {} samples", HumanCount(state.progress.samples)));
        if state.is_finished() {
            let out = self.out.display();
            say(&format!(
                "the schedule is finished; to go on, give --from {out} and another --out"
            ));
        }
        Ok(())
    }
}

/// A training run in progress.
pub(super) struct TrainingRun<'a> {
    pub state: State,
    settings: &'a TrainingArgs,
    learner: Learner,
    meter: Meter,
    /// The steps and samples since this process began.
    steps: u64,
    samples: u64,
    /// The running mean of the training loss.
    loss: f64,
    /// The meter's seconds at the end of the last step, and of the last save.
    stepped_at: f64,
    saved_at: f64,
}

impl<'a> TrainingRun<'a> {
    /// Fails now if the validation pool would fail at the first save.
    pub fn new(settings: &'a TrainingArgs, state: State) -> Result<Self> {
        let (learner, meter) =
            (Learner::new(&state.models, settings.batch), Meter::new(state.progress.done));
        let (steps, samples, loss, stepped_at, saved_at) = Default::default();
        let run =
            Self { state, settings, learner, meter, steps, samples, loss, stepped_at, saved_at };
        run.validate(1)?;
        Ok(run)
    }

    /// Learns from `batch`. `note` follows the number of samples in the status line.
    pub fn step(&mut self, batch: &[Sample], random: &mut impl Draw, note: &str) {
        let Self { state, settings, .. } = self;
        let rates = schedule::rates(settings.rate, state.steps, state.progress.done);
        let loss = self.learner.step(&mut state.models, batch, rates, random);

        let began = std::mem::replace(&mut self.stepped_at, self.meter.seconds());
        state.progress =
            settings.length.after(state.progress, batch.len(), [began, self.stepped_at]);
        state.steps += 1;
        self.steps += 1;
        self.samples += batch.len() as u64;
        self.loss += (loss - self.loss) / self.steps.min(SMOOTHING_STEPS) as f64;
        self.meter.update(self.state.progress.done, || self.status(note));
    }

    pub fn is_save_due(&self) -> bool {
        self.state.is_finished()
            || self.stepped_at - self.saved_at >= self.settings.checkpoint_every
    }

    /// Prints the line that follows each save.
    pub fn report_save(&mut self, note: &str) -> Result<()> {
        let (percent, validation) =
            (100.0 * self.state.progress.done, self.validate(VALIDATION_SAMPLES)?);
        self.meter.say(&format!("saved at {percent:.1}%: {}{validation}", self.status(note)));
        self.saved_at = self.meter.seconds();
        Ok(())
    }

    fn status(&self, note: &str) -> String {
        let samples = HumanCount(self.state.progress.samples);
        let speed = HumanCount((self.samples as f64 / self.stepped_at) as u64);
        format!("{samples} samples{note}, {speed} a second, loss {:.6}", self.loss)
    }

    /// The words that report the validation loss, if there is a pool for it.
    fn validate(&self, limit: u64) -> Result<String> {
        let Some(folder) = &self.settings.validation else { return Ok(String::new()) };
        let losses = self.learner.measure(&Pool::at(folder), limit)?;
        Ok(format!(", validation {:.6}", losses.total().mean()))
    }
}
