//! `train`: fits a network to the labels of a pool.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::checkpoint;
use super::run::{State, TrainingArgs, TrainingRun};
use crate::random;
use crate::train::data::pool::Pool;
use crate::train::data::stream::Stream;
use crate::train::network_file;
use crate::train::progress::say;

/// The steps between two looks for new files in the pool.
const RESCAN_STEPS: u64 = 128;

/// Train a network on a pool. Run the same command again to resume from its checkpoint, which is
/// the file of --out with `.checkpoint` added
#[derive(clap::Args)]
pub(in crate::train) struct Train {
    /// The folder of labelled positions, to which `generate` may be adding
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    #[command(flatten)]
    settings: TrainingArgs,
}

impl Train {
    pub fn run(&self) -> Result<()> {
        self.settings.threads.install(|| self.train())
    }

    fn train(&self) -> Result<()> {
        let (pool, settings) = (Pool::at(&self.pool), &self.settings);
        let (state, mut stream) = self.start_or_resume()?;
        if state.is_finished() {
            return network_file::write(&settings.out, &state.to_file().to_bytes());
        }
        // What would fail at the first checkpoint fails now.
        stream.rescan(&pool)?;
        let mut run = TrainingRun::new(settings, state)?;
        checkpoint::save(&self.checkpoint_path(), &run.state, &stream)?;
        self.warn_of_shared_games(&pool)?;

        let mut batch = Vec::new();
        while !run.state.is_finished() {
            if run.state.steps.is_multiple_of(RESCAN_STEPS) {
                stream.rescan(&pool)?;
            }
            let mut random = random::stream(settings.seed, run.state.steps);
            stream.fill(&pool, &mut random, settings.batch, &mut batch)?;
            let note = format!(" ({} distinct)", HumanCount(stream.distinct));
            run.step(&batch, &mut random, &note);
            if run.is_save_due() {
                network_file::write(&settings.out, &run.state.to_file().to_bytes())?;
                checkpoint::save(&self.checkpoint_path(), &run.state, &stream)?;
                run.report_save(&note)?;
            }
        }
        Ok(())
    }

    fn checkpoint_path(&self) -> PathBuf {
        self.settings.out.with_added_extension("checkpoint")
    }

    fn start_or_resume(&self) -> Result<(State, Stream)> {
        let (path, out) = (self.checkpoint_path(), &self.settings.out);
        ensure!(!out.is_dir(), "--out names the folder {}, not a file", out.display());
        if path.exists() {
            let (state, stream) = checkpoint::load(&path)?;
            self.settings.resume(&state, &path)?;
            return Ok((state, stream));
        }
        ensure!(
            !out.exists(),
            "{} exists and has no checkpoint; delete it or choose another --out",
            out.display()
        );
        Ok((self.settings.start()?, Stream::default()))
    }

    /// A loss on games that were trained on hides overfitting.
    fn warn_of_shared_games(&self, pool: &Pool) -> Result<()> {
        let Some(folder) = &self.settings.validation else { return Ok(()) };
        for seed in Pool::at(folder).seeds()?.intersection(&pool.seeds()?) {
            say(&format!(
                "warning: both pools hold games from seed {seed}, so the validation loss may be too low"
            ));
        }
        Ok(())
    }
}
