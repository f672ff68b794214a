//! `spsa`: tunes the search's parameters together, by playing games.

mod fastchess;
mod tuning;

use std::path::PathBuf;

use anyhow::{Result, bail};
use indicatif::HumanCount;

use crate::random::{self, Draw};
use crate::train::arguments::{count, positive_up_to};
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
    /// How far one game moves a parameter at the end of the run, as a share of its step
    #[arg(long, default_value = "0.002", value_parser = positive_up_to::<1>)]
    rate: f64,
    /// Chooses the nudges and the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    arena: Arena,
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
        while tuning.pairs < total {
            let mut random = random::stream(self.seed, tuning.pairs);
            let nudges = tuning.nudges(total, &mut random);
            let [plus, minus] = tuning.settings(&nudges, &mut random);
            let pairs = self.arena.pairs().min(total - tuning.pairs);
            let scratch = path.with_added_extension("fastchess");
            let lead =
                self.arena.play([&plus, &minus], pairs, random.below(1 << 31) as u32, &scratch)?;
            tuning.learn(&nudges, lead, pairs, total, self.rate);
            tuning.save(path)?;
            progress.update(tuning.pairs as f64 / total as f64, || {
                format!("{} games", HumanCount(2 * tuning.pairs))
            });
        }
        for dial in &tuning.dials {
            progress.say(&format!("{} = {}", dial.name, dial.value.round() as i32));
        }
        Ok(())
    }

    fn dials(&self) -> Result<Vec<Dial>> {
        let mut dials = self.arena.dials()?;
        if let Some(name) =
            self.only.iter().find(|&name| dials.iter().all(|dial| dial.name != *name))
        {
            bail!("there is no parameter {name}; `spsa --openbench` lists them");
        }
        dials.retain(|dial| self.only.is_empty() || self.only.contains(&dial.name));
        Ok(dials)
    }
}
