//! `fit-human`: the model of people's moves, from rated games.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::care::{self, Observation};
use super::descent::{BATCH, Descent, Example};
use super::games::{self, Examiner, Purpose, RatedGame};
use crate::board::Game;
use crate::engine::human::HumanModel;
use crate::engine::human::candidates::Care;
use crate::engine::human::inputs::Situation;
use crate::engine::human::policy::Policy;
use crate::engine::human::turn::{Onlooker, TurnView};
use crate::random::{self, Draw};
use crate::train::arguments::{Threads, count_up_to};
use crate::train::network_file;
use crate::train::progress::{Meter, say};

/// One position in so many is shown without the moves before it, as a GUI may send it.
const FORGETFUL: usize = 16;
/// The most half-moves to learn from. Each takes about 4 KB of memory.
const MAX_PLIES: usize = 5_000_000;

/// Fit the model of people's moves, which limited strength plays from, to rated games
#[derive(clap::Args)]
pub(in crate::train) struct FitHuman {
    /// A PGN file with WhiteElo and BlackElo. Every tenth game is left out, for measure-human
    #[arg(value_name = "FILE")]
    games: PathBuf,
    /// The model to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many times to go through the games
    #[arg(long, value_name = "N", default_value = "8", value_parser = count_up_to::<1000>)]
    epochs: usize,
    #[command(flatten)]
    threads: Threads,
}

impl FitHuman {
    pub fn run(&self) -> Result<()> {
        network_file::check_absent(&self.out)?;
        network_file::check_writable(&self.out)?;
        let games = games::read(&self.games)?;
        let plies: usize = games.iter().map(|it| it.game.moves().len()).sum();
        ensure!(plies <= MAX_PLIES, "the games have {plies} half-moves, of at most {MAX_PLIES}");
        let part = |purpose| Vec::from_iter(games.iter().filter(|it| it.purpose() == purpose));
        let (for_policy, for_care) = (part(Purpose::Policy), part(Purpose::Care));
        ensure!(!for_policy.is_empty() && !for_care.is_empty(), "there are too few rated games");

        self.threads.install(|| {
            let policy = fit_policy(&examples(&for_policy), self.epochs);
            // The second step is fitted to the network as the file rounds it.
            let rounded = HumanModel { policy, care: Care::default() }.to_bytes();
            let model = Arc::new(HumanModel::from_bytes(&rounded)?);
            let observe = |examiner: &mut _, played| Some(Observation::new(examiner, &played));
            let care = care::fit(&Examiner::examine_all(&model, &for_care, observe));
            let bytes = HumanModel { policy: model.policy.clone(), care }.to_bytes();
            network_file::write(&self.out, &bytes)?;
            say(&format!("wrote {}, {} bytes", self.out.display(), bytes.len()));
            Ok(())
        })
    }
}

fn examples(games: &[&RatedGame]) -> Vec<Example> {
    let of_game = |onlooker: &mut Onlooker, game: &&RatedGame| {
        let turns: Vec<TurnView> = game.game.positions().map(|it| onlooker.look_at(&it)).collect();
        let choices = game.moves().enumerate().filter(|&(ply, _)| turns[ply].impressions.len() > 1);
        let example = |(ply, mut played): (usize, games::PlayedMove)| {
            if (game.number as usize / 2 + ply).is_multiple_of(FORGETFUL) {
                played.game = Game::new(*played.game.position());
            }
            let inputs = Situation::new(&played.game, &turns[..=ply], played.rating).inputs();
            let index = turns[ply].impressions.iter().position(|it| it.mv == played.mv)?;
            Some(Example { inputs: inputs.compact(), played: index })
        };
        choices.filter_map(example).collect::<Vec<_>>()
    };
    games.par_iter().map_init(Onlooker::default, of_game).flatten_iter().collect()
}

fn fit_policy(examples: &[Example], epochs: usize) -> Policy {
    let (mut descent, mut random) = (Descent::new(random::stream(1, 0)), random::stream(1, 1));
    let (mut order, meter) = (Vec::from_iter(examples), Meter::new(0.0));
    let steps = examples.len().div_ceil(BATCH);
    for epoch in 0..epochs {
        random.shuffle(&mut order);
        let mut loss = 0.0;
        for (step, batch) in order.chunks(BATCH).enumerate() {
            let done = (epoch * steps + step) as f64 / (epochs * steps) as f64;
            loss += f64::from(descent.step(batch, done as f32));
            meter.update(done, || format!("epoch {}", epoch + 1));
        }
        meter.say(&format!("epoch {}: loss {:.4}", epoch + 1, loss / examples.len() as f64));
    }
    descent.finish()
}
