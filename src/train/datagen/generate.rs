//! `generate`: plays quick games and labels positions that their searches evaluate.

use std::path::PathBuf;

use anyhow::Result;

use super::filling::Filling;
use super::games::Games;
use super::player::{Player, TABLE_MEGABYTES};
use super::self_play::SelfPlay;
use crate::board::{Key, Position};
use crate::cpu::Simd;
use crate::random::{Draw, Random};
use crate::train::arguments::count_up_to;
use crate::train::data::sample::{Sample, placement};
use crate::train::teacher::{Labeller, Teacher};
use crate::with_simd;

/// The logit of one of the teacher's pawns.
const LOGIT_PER_PAWN: f32 = 0.6;
/// Beyond this many pawns only one position in three is kept: such positions weigh little in the loss.
const LOPSIDED: f32 = 3.0;
/// Beyond this many none is.
const HOPELESS: f32 = 12.0;

/// Play quick games, and add positions with the teacher's labels to a pool
#[derive(clap::Args)]
pub(in crate::train) struct Generate {
    /// The network that Stockfish 17.1 or 15.1 writes on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    #[command(flatten)]
    filling: Filling,
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    games: Games,
    /// Keep one in this many of the positions that the quiescence search evaluates
    #[arg(long, value_name = "N", default_value = "3", value_parser = count_up_to::<10_000>)]
    keep: usize,
}

impl Generate {
    pub fn run(&self) -> Result<()> {
        let teacher = Teacher::load(&self.teacher)?;
        let network = self.player.network()?;
        self.filling.run(|| {
            let mut player = SelfPlay::new(network.clone(), TABLE_MEGABYTES)?;
            player.keep_one_in(self.keep as u32);
            let mut labeller = Labeller::new(&teacher);
            let (mut seen, mut positions) = (Recent::new(), Vec::new());
            Ok(move |random: &mut Random, samples: &mut Vec<Sample>| {
                // A whole game is played before any of it is labelled, so that the two networks do
                // not push each other out of the cache.
                self.games.play_round(&mut player, random);
                positions.clear();
                positions.extend(player.drain_kept().filter(|kept| seen.insert(kept.key())));
                with_simd!(|simd| simd.vectorize(
                    #[inline(always)]
                    || label(simd, &positions, &mut labeller, random, samples)
                ));
            })
        })
    }
}

#[inline(always)]
fn label(
    simd: impl Simd,
    positions: &[Position],
    labeller: &mut Labeller,
    random: &mut impl Draw,
    samples: &mut Vec<Sample>,
) {
    for position in positions {
        let placement = placement(position);
        let pawns = labeller.pawns(simd, &placement, position.side_to_move().index());
        let size = pawns.abs();
        if size <= LOPSIDED || size <= HOPELESS && random.below(3) == 0 {
            samples.push(Sample::new(&placement, pawns * LOGIT_PER_PAWN));
        }
    }
}

/// The positions met lately. Successive searches of a game evaluate many of the same ones.
struct Recent(Vec<u32>);

impl Recent {
    const SLOTS: usize = 1 << 14;

    fn new() -> Self {
        Self(vec![0; Self::SLOTS])
    }

    /// Whether the position is new.
    fn insert(&mut self, key: Key) -> bool {
        let check = (key.0 >> 32) as u32;
        std::mem::replace(&mut self.0[key.0 as usize % Self::SLOTS], check) != check
    }
}
