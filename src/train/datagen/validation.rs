//! `generate-validation`: labels the leaves of real searches in real games.

use std::path::PathBuf;

use anyhow::Result;

use super::filling::Filling;
use super::labelling::{KeepRate, Labelling};
use super::player::{Player, TABLE_MEGABYTES};
use super::roots::positions_in;
use super::self_play::SelfPlay;
use crate::board::Game;
use crate::random::{Draw, Random};
use crate::search::Limits;
use crate::train::arguments::count_up_to;
use crate::train::data::sample::Sample;
use crate::train::teacher::TeacherFile;

/// Search positions of real games, and add a sample of what the searches evaluate to a pool
#[derive(clap::Args)]
pub(in crate::train) struct GenerateValidation {
    #[command(flatten)]
    teacher: TeacherFile,
    /// Games between strong engines, in PGN. Keep them out of the roots for training
    #[arg(long, value_name = "FILE")]
    games: PathBuf,
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value = "4k", value_parser = count_up_to::<1_000_000>)]
    nodes: usize,
    /// Keep about one in this many of the positions that the searches evaluate
    #[arg(long, value_name = "N", default_value = "100", value_parser = count_up_to::<10_000>)]
    keep: usize,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    player: Player,
}

impl GenerateValidation {
    pub fn run(&self) -> Result<()> {
        let positions = &positions_in(&self.games)?;
        let (teacher, network) = (self.teacher.load()?, self.player.network()?);
        let limits = Limits { nodes: Some(self.nodes as u64), ..Limits::default() };
        let keep_rate = KeepRate { one_in: self.keep, error_boost: 1.0 };
        self.filling.run(|| {
            let mut player = SelfPlay::keeping_leaves(network.clone(), TABLE_MEGABYTES)?;
            let mut labelling = Labelling::new(&teacher, keep_rate);
            Ok(move |random: &mut Random, samples: &mut Vec<Sample>| {
                player.forget_leaves();
                player.search(&Game::new(positions[random.below(positions.len())]), limits);
                labelling.label(player.leaves(), random, samples);
            })
        })
    }
}
