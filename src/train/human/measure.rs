//! `measure-human`: how well the model of people's moves predicts games that it was not fitted to.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::care::Observation;
use super::games::{self, Examiner, PlayedMove, Purpose};
use crate::engine::human::HumanModel;
use crate::engine::human::candidates::Care;
use crate::train::arguments::Threads;
use crate::train::input::read_bounded;
use crate::train::progress::say;

/// A level is compared with the players who are at most this far from it.
const BAND: u16 = 100;
const MAX_MODEL_BYTES: u64 = 1 << 20;

/// Measure how often the model of people's moves plays a person's move, after move 5
#[derive(clap::Args)]
pub(in crate::train) struct MeasureHuman {
    /// A PGN file with WhiteElo and BlackElo. Only every tenth game counts, which fit-human leaves
    /// out
    #[arg(value_name = "FILE")]
    games: PathBuf,
    /// Count every game, for a file that the model was not fitted to
    #[arg(long)]
    all: bool,
    /// The model [default: the one built in]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The ratings to measure at. Each takes the players within 100 points of it
    #[arg(long, value_name = "N,N...", value_delimiter = ',', default_value = "1000,1400,1800")]
    ratings: Vec<u16>,
    #[command(flatten)]
    threads: Threads,
}

impl MeasureHuman {
    pub fn run(&self) -> Result<()> {
        let model = self.model()?;
        let games = games::read(&self.games)?;
        let games =
            Vec::from_iter(games.iter().filter(|it| self.all || it.purpose() == Purpose::Test));
        self.threads.install(|| {
            say("rating  positions  first choice  drawn move  model's loss  people's loss");
            for &rating in &self.ratings {
                let observe = |examiner: &mut _, played: PlayedMove| {
                    let is_near = played.rating.abs_diff(rating) <= BAND;
                    is_near.then(|| Observation::new(examiner, &PlayedMove { rating, ..played }))
                };
                let observations = Examiner::examine_all(&model, &games, observe);
                let [first, drawn, ours, theirs] = percentages(&observations, &model.care);
                let count = observations.len();
                say(&format!(
                    "{rating:6} {count:10} {first:12.1}% {drawn:10.1}% {ours:12.2}% {theirs:13.2}%"
                ));
            }
            Ok(())
        })
    }

    fn model(&self) -> Result<Arc<HumanModel>> {
        let Some(path) = &self.model else { return Ok(HumanModel::embedded()) };
        read_bounded(path, MAX_MODEL_BYTES)
            .and_then(|bytes| Ok(Arc::new(HumanModel::from_bytes(&bytes)?)))
            .with_context(|| format!("cannot use the model {}", path.display()))
    }
}

/// How often the model's first choice is the person's move, how often its drawn move is, and what
/// the drawn move and the person's lose.
fn percentages(observations: &[Observation], care: &Care) -> [f64; 4] {
    let mut means = [0.0; 4];
    for observation in observations {
        let chances = observation.chances(care);
        let drawn = observation.chosen.map_or(0.0, |chosen| chances[chosen]);
        let is_first = chances.iter().all(|&chance| chance <= drawn);
        let terms = [f32::from(is_first), drawn, -observation.mean(&chances, 2), observation.loss];
        for (mean, term) in means.iter_mut().zip(terms) {
            *mean += 100.0 * f64::from(term) / observations.len() as f64;
        }
    }
    means
}
