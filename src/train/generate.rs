//! `generate`: plays quick games and labels positions that their searches evaluate.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::arguments::{Threads, count, count_up_to};
use super::games::Games;
use super::parallel;
use super::player::Player;
use super::pool::Pool;
use super::progress::Progress;
use super::random::{self, Draw};
use super::sample::{Sample, placement};
use super::teacher::{Labeller, PAWN, Teacher};
use crate::board::{Key, Position};
use crate::cpu::Simd;
use crate::search::SelfPlay;
use crate::with_simd;

/// The logit of one of the teacher's pawns.
const LOGIT_PER_PAWN: f32 = 0.6;
/// Beyond this value only one position in three is kept: such positions weigh little in the loss.
const LOPSIDED: u32 = 3 * PAWN as u32;
/// Beyond this value none is.
const HOPELESS: u32 = 12 * PAWN as u32;

/// Shallow searches need no more, and a small table stays in the cache.
const TABLE_MEGABYTES: usize = 1;

/// Play quick games, and add positions with the teacher's labels to a pool
#[derive(clap::Args)]
pub(super) struct Generate {
    /// The network that Stockfish 15.1 writes on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// The folder to fill. Files that it already has from this seed are not made again
    #[arg(long, value_name = "FOLDER")]
    pool: PathBuf,
    /// How many positions to make, such as 300M; rounded up to whole files
    #[arg(long, value_name = "N", value_parser = count)]
    positions: u64,
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    games: Games,
    /// Keep one in this many of the positions that the quiescence search evaluates
    #[arg(long, value_name = "N", default_value = "3", value_parser = count_up_to::<10_000>)]
    keep: usize,
    /// The positions in each file
    #[arg(long, value_name = "N", default_value = "1M", value_parser = count_up_to::<16_000_000>)]
    file_size: usize,
    /// Delete the pool's oldest files when it holds more positions than this, of 32 bytes each
    #[arg(long, value_name = "N", default_value = "500M", value_parser = count)]
    pool_limit: u64,
    /// Chooses the games. Give each run its own, the validation pool's too
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Generate {
    pub fn run(&self) -> Result<()> {
        let file_size = self.file_size as u64;
        let files = self.positions.div_ceil(file_size);
        ensure!(
            self.pool_limit >= file_size || files == 1,
            "--pool-limit is less than --file-size"
        );
        let teacher = Teacher::load(&self.teacher)?;
        let network = self.player.network()?;
        let pool = Pool::create(&self.pool)?;

        let present = pool.indices(self.seed)?;
        // In a full pool, the files before the oldest one were made and deleted.
        let is_full = pool.len()? + file_size > self.pool_limit;
        let first = present.first().copied().filter(|_| is_full).unwrap_or(0).min(files);
        let skipped = (first + present.range(first..files).count() as u64) * file_size;
        let missing = (first..files).filter(|index| !present.contains(index));

        let (made, total) = (AtomicU64::new(0), (files * file_size) as f64);
        let progress = Progress::new(skipped as f64 / total);
        let rate = |made: u64| HumanCount((made as f64 / progress.seconds()) as u64);
        let report = |added: usize| {
            let made = made.fetch_add(added as u64, Relaxed) + added as u64;
            let status =
                || format!("{} positions, {} a second", HumanCount(skipped + made), rate(made));
            progress.update((skipped + made) as f64 / total, status);
        };
        parallel::try_for_each(self.threads.count(), missing, |index| {
            let player = SelfPlay::new(network.clone(), TABLE_MEGABYTES)?;
            let samples = self.make_file(index, player, &teacher, report);
            pool.write(&Pool::name(self.seed, index), &samples)?;
            pool.trim(self.pool_limit)
        })?;
        let made = made.into_inner();
        let held = HumanCount(pool.len()?);
        progress.say(&format!(
            "made {} positions, {} a second; the pool holds {held}",
            HumanCount(made),
            rate(made)
        ));
        Ok(())
    }

    /// A file depends on nothing but the settings and its index, whichever thread makes it.
    fn make_file(
        &self,
        index: u64,
        mut player: SelfPlay,
        teacher: &Teacher,
        report: impl Fn(usize),
    ) -> Vec<Sample> {
        player.keep_one_in(self.keep as u32);
        let mut random = random::stream(self.seed, index);
        let mut labeller = Labeller::new(teacher);
        let mut seen = Recent::new();
        let (mut positions, mut samples) = (Vec::new(), Vec::with_capacity(self.file_size));
        while samples.len() < self.file_size {
            // A whole game is played before any of it is labelled, so that the two networks do not
            // push each other out of the cache.
            self.games.play_round(&mut player, &mut random);
            positions.clear();
            positions.extend(player.drain_kept().filter(|position| seen.insert(position.key())));
            let before = samples.len();
            with_simd!(|simd| simd.vectorize(
                #[inline(always)]
                || label(simd, &positions, &mut labeller, &mut random, &mut samples)
            ));
            samples.truncate(self.file_size);
            report(samples.len() - before);
        }
        random.shuffle(&mut samples);
        samples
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
        let value = labeller.value(simd, &placement, position.side_to_move().index());
        let size = value.unsigned_abs();
        if size <= LOPSIDED || size <= HOPELESS && random.below(3) == 0 {
            samples.push(Sample::new(&placement, value as f32 * (LOGIT_PER_PAWN / PAWN as f32)));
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
