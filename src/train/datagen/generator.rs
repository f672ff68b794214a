//! An endless source of samples: it chooses where each game starts, plays it, and labels its leaves.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::games::{self, Played};
use super::glance::Glance;
use super::labelling::{KeepRate, Labelling};
use super::openings;
use super::phase::{ByPhase, Phase};
use super::player::TABLE_MEGABYTES;
use super::roots::Roots;
use super::self_play::SelfPlay;
use crate::board::Position;
use crate::eval::Network;
use crate::random::Draw;
use crate::search::Limits;
use crate::train::arguments::count_up_to;
use crate::train::data::sample::Sample;
use crate::train::teacher::{Teacher, TeacherFile};
use crate::types::Depth;

/// See [`KeepRate::error_boost`]. With 1.5 here and 60 below, the validation loss was 2% worse than
/// with 1 and 25, so errors are sought only mildly.
const ERROR_BOOST: f32 = 1.25;
/// The percentage of games that start from a branch of an earlier game, while there is one.
const BRANCH_PERCENT: usize = 30;
/// The most branches that wait in each phase.
const MAX_BRANCHES: usize = 32;
/// With this many roots in a phase, half of its other games start from them. With more, more do.
const AMPLE_ROOTS: usize = 20_000;
/// The percentage of roots that give way to a made-up position. This keeps Chess960 and unusual
/// structures in the data.
const MADE_UP_PERCENT: usize = 12;

/// The plies that are played from a root before any sample is taken. A long run uses each root many
/// times, and would otherwise learn the positions next to it by heart.
const PLIES_FROM_ROOT: usize = 4;
/// The same for the start position.
const PLIES_FROM_START: usize = 14;

/// How samples are made.
#[derive(clap::Args)]
pub(in crate::train) struct Recipe {
    #[command(flatten)]
    teacher: TeacherFile,
    /// Files of real positions to start games from: PGN, or a FEN or EPD record on each line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    roots: Vec<PathBuf>,
    /// Play with the engine's search to this depth. Without it a much quicker player looks at only a
    /// few moves in each position
    #[arg(long, value_name = "PLIES", value_parser = count_up_to::<20>)]
    depth: Option<usize>,
    /// Keep about one in this many of the positions that the player evaluates
    #[arg(long, value_name = "N", default_value = "2", value_parser = count_up_to::<10_000>)]
    keep: usize,
    /// The share of made-up openings that have sensible moves, like real ones. The others are random
    #[arg(long, value_name = "PERCENT", default_value_t = 50, value_parser = clap::value_parser!(u8).range(..=100))]
    sensible: u8,
    /// From each game, make this many endgames for later games to start from, by trading pieces off
    /// in its level positions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=100))]
    endgames: u8,
}

/// A recipe with its files read. All generators of a run share one.
pub(in crate::train) struct Supplies<'a> {
    recipe: &'a Recipe,
    teacher: Teacher,
    roots: Roots,
}

impl Recipe {
    pub fn load(&self) -> Result<Supplies<'_>> {
        let roots = Roots::read(&self.roots)?;
        Ok(Supplies { recipe: self, teacher: self.teacher.load()?, roots })
    }
}

/// One thread's games.
pub(in crate::train) struct SampleGenerator<'a> {
    supplies: &'a Supplies<'a>,
    glance: Glance,
    /// The player of the games, if the recipe asks for a search.
    search: Option<SelfPlay>,
    labelling: Labelling<'a>,
    /// Positions from earlier games that later ones may start from.
    branches: ByPhase<Vec<Position>>,
    /// The samples made so far.
    counts: ByPhase<u64>,
}

impl<'a> SampleGenerator<'a> {
    /// A generator whose games are played by `network`.
    pub fn new(supplies: &'a Supplies, network: Arc<Network>) -> io::Result<Self> {
        let keep_rate = KeepRate { one_in: supplies.recipe.keep, error_boost: ERROR_BOOST };
        let search = |_| SelfPlay::keeping_leaves(Arc::clone(&network), TABLE_MEGABYTES);
        Ok(Self {
            supplies,
            search: supplies.recipe.depth.map(search).transpose()?,
            glance: Glance::new(network)?,
            labelling: Labelling::new(&supplies.teacher, keep_rate),
            branches: ByPhase::default(),
            counts: ByPhase::default(),
        })
    }

    /// Plays one game, and adds its samples.
    pub fn play_game(&mut self, random: &mut impl Draw, samples: &mut Vec<Sample>) {
        let start = self.choose_start(random);
        let (played, leaves) = if let Some(search) = &mut self.search {
            let depth = self.supplies.recipe.depth.map(|depth| Depth::new(depth as i32));
            let limits = Limits { depth, ..Limits::default() };
            search.forget_leaves();
            (games::play(start, random, |game, _| search.search(game, limits)), search.leaves())
        } else {
            self.glance.leaves.clear();
            let played =
                games::play(start, random, |game, random| self.glance.choose(game, random));
            (played, &self.glance.leaves[..])
        };

        // The whole game is played before any of it is labelled, so that the two networks do not
        // push each other out of the cache.
        let before = samples.len();
        let misjudged = self.labelling.label(leaves, random, samples);
        for sample in &samples[before..] {
            self.counts[Phase::with_men(sample.piece_count()).index()] += 1;
        }
        // A game without samples is hopeless for one side. Its branches would be too, and a network
        // that cannot see that would go on from one to the next for ever.
        if samples.len() > before {
            self.add_branches(&played, misjudged, random);
        }
    }

    /// A start in the phase that most needs samples.
    fn choose_start(&mut self, random: &mut impl Draw) -> Position {
        let phase = Phase::most_needed(&self.counts);
        let (roots, branches) = (&self.supplies.roots, &mut self.branches[phase.index()]);
        let count = roots.count(phase);
        let has_root = random.below(count + AMPLE_ROOTS) < count;
        // Made-up openings can stand in for roots, but a realistic ending must come from a game.
        let wants_branch =
            random.below(100) < BRANCH_PERCENT || !has_root && phase != Phase::OPENING;
        if wants_branch && !branches.is_empty() {
            branches.swap_remove(random.below(branches.len()))
        } else if has_root && random.below(100) >= MADE_UP_PERCENT {
            self.glance.wander(roots.draw(phase, random), PLIES_FROM_ROOT, random)
        } else if random.below(100) < self.supplies.recipe.sensible.into() {
            self.glance.wander(Position::start(), PLIES_FROM_START, random)
        } else {
            openings::mixed(random)
        }
    }

    /// Remembers where later games can go on from this one.
    fn add_branches(
        &mut self,
        played: &Played,
        misjudged: Option<Position>,
        random: &mut impl Draw,
    ) {
        let mut starts = Vec::from_iter(misjudged);
        // A quick game is mostly decided by a slip. Going back to before it gives the long, level
        // games that strong players have.
        starts.extend(played.level.iter().nth_back(3).filter(|_| played.is_decided));
        let later_half = &played.level[played.level.len() / 2..];
        for _ in 0..self.supplies.recipe.endgames {
            let base = later_half.get(random.below(later_half.len()));
            starts.extend(base.and_then(|base| openings::after_trades(base, random)));
        }
        for start in starts {
            let branches = &mut self.branches[Phase::of(&start).index()];
            if branches.len() == MAX_BRANCHES {
                branches.swap_remove(random.below(MAX_BRANCHES));
            }
            branches.push(start);
        }
    }
}
