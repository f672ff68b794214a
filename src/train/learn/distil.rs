//! `distil`: plays games, has the teacher label them and trains on them, all in memory.

use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::run::{State, TrainingArgs, TrainingRun};
use crate::eval::Network;
use crate::eval::nnue::NetworkFile;
use crate::random::{self, Draw, Random};
use crate::train::data::sample::Sample;
use crate::train::datagen::generator::{Recipe, SampleGenerator, Supplies};
use crate::train::network_file;

/// The batches in a round. While one round's samples are learnt, the next are made.
const BATCHES_PER_ROUND: usize = 8;
/// A round's games are shared among this many jobs for each thread, so that all end at about the
/// same time.
const JOBS_PER_THREAD: usize = 16;

/// Play games and train on each of their positions once, with no pool. Run the same command again
/// to resume from the file of --out
#[derive(clap::Args)]
pub(in crate::train) struct Distil {
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    settings: TrainingArgs,
}

impl Distil {
    pub fn run(&self) -> Result<()> {
        self.settings.threads.install(|| self.distil())
    }

    fn distil(&self) -> Result<()> {
        let settings = &self.settings;
        let state = self.start_or_resume()?;
        if state.is_finished() {
            return Ok(());
        }
        let supplies = self.recipe.load()?;
        // A resumed run must not play the games again that it began with.
        let mut random = random::stream(settings.seed, state.progress.samples);
        let mut run = TrainingRun::new(settings, state)?;
        let mut games = Games::new(&supplies, self.save(&run)?)?;

        let mut ready = Vec::new();
        while !run.state.is_finished() {
            let mut dice = random.fork();
            let (fresh, ()) = rayon::join(
                || games.play(BATCHES_PER_ROUND * settings.batch, &mut dice),
                || self.learn(&mut run, &mut ready, &mut random),
            );
            ready.extend(fresh?.into_iter().flatten());
            if run.is_save_due() {
                // The latest network plays, so that the games seek out the errors that it still has.
                games = Games::new(&supplies, self.save(&run)?)?;
                run.report_save("")?;
            }
        }
        Ok(())
    }

    fn start_or_resume(&self) -> Result<State> {
        let out = &self.settings.out;
        if !out.exists() {
            return self.settings.start();
        }
        let file = network_file::read(Some(out))?;
        ensure!(
            file.progress.samples > 0,
            "{} exists and is not the network of a training run; give it to --from, and choose \
             another --out",
            out.display()
        );
        let state = State::from_file(&file);
        self.settings.resume(&state, out)?;
        Ok(state)
    }

    /// Writes the network, unless it has learnt nothing yet, and returns it.
    fn save(&self, run: &TrainingRun) -> Result<NetworkFile> {
        let (file, out) = (run.state.to_file(), &self.settings.out);
        if run.state.steps == 0 {
            network_file::check_writable(out)?;
        } else {
            network_file::write(out, &file.to_bytes())?;
        }
        Ok(file)
    }

    /// Takes a step for each whole batch in `ready`, and leaves the rest there.
    fn learn(&self, run: &mut TrainingRun, ready: &mut Vec<Sample>, random: &mut impl Draw) {
        while !run.state.is_finished()
            && let Some(start) = ready.len().checked_sub(self.settings.batch)
        {
            run.step(&ready[start..], random, "");
            ready.truncate(start);
        }
    }
}

/// The generators of all threads.
struct Games<'a> {
    supplies: &'a Supplies<'a>,
    network: Arc<Network>,
    /// The generators that no job is using.
    idle: Mutex<Vec<SampleGenerator<'a>>>,
}

impl<'a> Games<'a> {
    fn new(supplies: &'a Supplies, player: NetworkFile) -> Result<Self> {
        Ok(Self { supplies, network: Arc::new(Network::new(player)?), idle: Mutex::default() })
    }

    /// At least `count` samples, in several lists.
    fn play(&self, count: usize, random: &mut impl Draw) -> Result<Vec<Vec<Sample>>> {
        let jobs: Vec<_> =
            (0..JOBS_PER_THREAD * rayon::current_num_threads()).map(|_| random.fork()).collect();
        let (share, idle) =
            (count.div_ceil(jobs.len()), || self.idle.lock().expect("no job panics"));
        let job = |mut random: Random| {
            let waiting = idle().pop();
            let mut generator = match waiting {
                Some(generator) => generator,
                None => SampleGenerator::new(self.supplies, Arc::clone(&self.network))?,
            };
            let mut samples = Vec::new();
            while samples.len() < share {
                generator.play_game(&mut random, &mut samples);
            }
            idle().push(generator);
            Ok(samples)
        };
        jobs.into_par_iter().with_max_len(1).map(job).collect()
    }
}
