//! `generate`: plays quick games and stores positions that their searches evaluate.

use anyhow::Result;

use super::filling::Filling;
use super::generator::{Recipe, SampleGenerator};
use super::player::Player;
use crate::random::Random;
use crate::train::data::sample::Sample;

/// Play quick games, and add positions with the teacher's labels to a pool
#[derive(clap::Args)]
pub(in crate::train) struct Generate {
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    player: Player,
}

impl Generate {
    pub fn run(&self) -> Result<()> {
        let (supplies, network) = (self.recipe.load()?, self.player.network()?);
        self.filling.run(|| {
            let mut generator = SampleGenerator::new(&supplies, network.clone())?;
            Ok(move |random: &mut Random, samples: &mut Vec<Sample>| {
                generator.play_game(random, samples);
            })
        })
    }
}
