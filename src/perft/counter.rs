//! The perft counter: its settings, and how it shares a count among threads.

use super::frontier::{self, Frontier};
use super::plain::AnyBackend;
use super::split::Tasks;
use super::threads::in_order;
use super::walk::Walker;
use super::{Bookmark, Error, MAX_DEPTH, Part, SliderChoice, Tally, fast};
use crate::board::Position;
use crate::cpu::{Cpu, Token};
use crate::types::Move;
use std::collections::BTreeMap;
use std::hint::black_box;

/// How the last plies are counted.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Method {
    /// SIMD on several positions at once. Most moves of the last two plies are counted by
    /// arithmetic, without being made.
    #[default]
    Fast,
    /// Bulk counting: the moves of the last ply are counted but not made.
    Bulk,
    /// Every move is made.
    EveryMove,
}

/// How a [`Counter`] works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How the last plies are counted.
    pub method: Method,
    /// Whether the last ply's captures, checks and so on are counted too. [`Method::Bulk`] then
    /// makes every move.
    pub stats: bool,
    /// The generator's method for slider attacks. The default is PEXT where that is fast, and
    /// otherwise magics.
    pub sliders: Option<SliderChoice>,
    /// The CPU level. The default is the one that was chosen at start-up.
    pub level: Option<Token>,
    /// The number of threads, the calling one included.
    pub threads: usize,
    /// The memory in which transpositions are merged. With none, every path is followed.
    pub hash_megabytes: usize,
    /// Which part of the tree is counted, when a count is split among several jobs.
    pub part: Part,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Fast,
            stats: false,
            sliders: None,
            level: None,
            threads: 1,
            hash_megabytes: 0,
            part: Part::WHOLE,
        }
    }
}

/// Callbacks with which the caller can stop a count and show its progress.
#[derive(Clone, Copy)]
pub struct Watcher<'a> {
    /// Polled often. The count stops when this returns true.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Called often with the share of the work that is done, and the point from which the count
    /// could resume.
    pub on_progress: &'a (dyn Fn(f64, &Bookmark) + Sync),
}

impl Watcher<'_> {
    /// Never stops the count, and shows no progress.
    pub const NONE: Self = Self { is_stopped: &|| false, on_progress: &|_, _| () };
}

/// The result of a perft divide: the total, and the count below each first move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Division {
    /// All paths.
    pub total: Tally,
    /// The paths that begin with each legal move, if the count was divided.
    pub moves: Vec<(Move, Tally)>,
}

/// What is to be counted.
#[derive(Clone, Copy)]
pub struct Count<'a> {
    /// The position from which the paths start.
    pub position: &'a Position,
    /// The length of the paths.
    pub depth: u32,
    /// Whether the paths are counted for each first move. With a hash that is slower, because paths
    /// with different first moves cannot be merged.
    pub is_divided: bool,
}

impl Count<'_> {
    /// The entry of a bookmark's tallies for the paths that begin with `first_move`.
    fn branch(&self, first_move: Move) -> u16 {
        Move::encode(self.is_divided.then_some(first_move))
    }
}

/// Counts paths.
pub struct Counter {
    settings: Settings,
    level: Token,
    generator: Box<dyn AnyBackend>,
}

impl Counter {
    /// Creates a counter. It fails if the processor lacks the instructions for the chosen sliders,
    /// or if the machine lacks the memory for the hash.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let level = settings.level.unwrap_or(Cpu::chosen().token);
        // The memory is taken only when it is needed, which may be hours later.
        let megabytes = settings.hash_megabytes;
        if black_box(Vec::<u8>::new()).try_reserve_exact(megabytes.saturating_mul(1 << 20)).is_err()
        {
            return Err(Error::NoMemory(megabytes));
        }
        let generator = settings
            .sliders
            .unwrap_or(SliderChoice::fastest(level.level()))
            .generator(level.level())?;
        Ok(Self { settings, level, generator })
    }

    /// The number of paths of `depth` moves from `position`.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, Error> {
        if depth <= Tasks::MIN_DEPTH && self.settings.part == Part::WHOLE {
            return Ok(self.walker(depth, &|| false).count(position, depth)?.nodes);
        }
        let count = Count { position, depth, is_divided: false };
        Ok(self.resume(count, &mut Bookmark::default(), Watcher::NONE)?.total.nodes)
    }

    /// The paths of `depth` moves from `position`, by their first move.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        watcher: Watcher<'_>,
    ) -> Result<Division, Error> {
        self.resume(Count { position, depth, is_divided: true }, &mut Bookmark::default(), watcher)
    }

    /// Does what is left of `count` after `bookmark`, and moves the bookmark to its end.
    pub fn resume(
        &self,
        count: Count<'_>,
        bookmark: &mut Bookmark,
        watcher: Watcher<'_>,
    ) -> Result<Division, Error> {
        let Count { position, depth, is_divided } = count;
        if depth == 0 {
            let total = Tally::of(self.settings.part.includes(position).into());
            return Ok(Division { total, moves: Vec::new() });
        } else if depth > MAX_DEPTH {
            return Err(Error::TooDeep(depth));
        }
        let tasks = Tasks::new(position, depth, self.settings.part);
        if self.settings.hash_megabytes > 0 && depth - tasks.plies >= frontier::MIN_DEPTH {
            self.merge(count, tasks, bookmark, watcher)?;
        } else {
            self.walk(count, tasks, bookmark, watcher)?;
        }
        let mut total = Tally::default();
        bookmark.tallies.values().try_for_each(|tally| total.include(tally))?;
        let below = |mv| (mv, bookmark.tallies.get(&count.branch(mv)).copied().unwrap_or_default());
        let moves = position.legal_moves().into_iter().filter(|_| is_divided).map(below).collect();
        Ok(Division { total, moves })
    }

    /// Counts each task on its own.
    fn walk(
        &self,
        count: Count<'_>,
        tasks: Tasks,
        bookmark: &mut Bookmark,
        watcher: Watcher<'_>,
    ) -> Result<(), Error> {
        let (estimate, depth) = (tasks.estimate, count.depth - tasks.plies);
        let new_worker = || {
            let mut walker = self.walker(depth, watcher.is_stopped);
            move |(first_move, position)| {
                let mut tally = Tally::default();
                match depth {
                    0 if self.settings.stats => tally.record(first_move, &position),
                    _ => tally = walker.count(&position, depth)?,
                }
                Ok((first_move, tally))
            }
        };
        let threads = self.settings.threads.min(estimate as usize);
        let left = tasks.skip(bookmark.tasks as usize);
        in_order(threads, watcher, left, new_worker, |(first_move, tally)| {
            bookmark.tallies.entry(count.branch(first_move)).or_default().include(&tally)?;
            bookmark.tasks += 1;
            (watcher.on_progress)((bookmark.tasks as f64 / estimate as f64).min(1.0), bookmark);
            Ok(())
        })
    }

    /// Counts the tasks together, or those of each first move together, and merges transpositions.
    fn merge(
        &self,
        count: Count<'_>,
        tasks: Tasks,
        bookmark: &mut Bookmark,
        watcher: Watcher<'_>,
    ) -> Result<(), Error> {
        let depth = count.depth - tasks.plies;
        let mut branches = BTreeMap::<u16, Vec<Position>>::new();
        tasks.for_each(|(mv, position)| {
            branches.entry(count.branch(mv)).or_default().push(position)
        });
        let share = 1.0 / branches.len() as f64;
        for (branch, roots) in branches.into_iter().skip(bookmark.tasks as usize) {
            let done = bookmark.tasks as f64 * share;
            let frontier = Frontier { counter: self, watcher, bookmark, branch };
            frontier.count(&roots, depth, done..done + share)?;
            bookmark.tasks += 1;
        }
        Ok(())
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn level(&self) -> Token {
        self.level
    }

    /// A walker for counts to `depth`.
    pub(super) fn walker<'a>(&'a self, depth: u32, is_stopped: &'a dyn Fn() -> bool) -> Walker<'a> {
        let Settings { method, stats, .. } = self.settings;
        // Creating the pipeline takes longer than a very shallow count.
        let needs_pipeline = depth >= fast::DEPTH;
        Walker {
            settings: &self.settings,
            generator: &*self.generator,
            pipeline: (method == Method::Fast && needs_pipeline)
                .then(|| fast::pipeline(self.level, stats)),
            is_stopped,
        }
    }
}
