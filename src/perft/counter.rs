//! The perft counter: its settings, and how it shares a count among threads.

use super::plain::AnyBackend;
use super::split::Tasks;
use super::table::Table;
use super::walk::Walker;
use super::{Error, MAX_DEPTH, Part, SliderChoice, Tally, fast};
use crate::board::Position;
use crate::cpu::{Cpu, Token};
use crate::types::Move;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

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
    /// Every move is made, and the last ply's captures, checks and so on are counted too.
    Stats,
}

/// How a [`Counter`] works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How the last plies are counted.
    pub method: Method,
    /// The generator's method for slider attacks. The default is PEXT where that is fast, and
    /// otherwise magics.
    pub sliders: Option<SliderChoice>,
    /// The CPU level. The default is the one that was chosen at start-up.
    pub level: Option<Token>,
    /// The number of threads, the calling one included.
    pub threads: usize,
    /// The size of the hash table. [`Method::Stats`] has none.
    pub hash_megabytes: usize,
    /// Which part of the tree is counted, when a count is split among several jobs.
    pub part: Part,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Fast,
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
    /// Called once with the number of tasks, before the first one starts.
    pub on_start: &'a (dyn Fn(u64) + Sync),
    /// Called after each finished task.
    pub on_task: &'a (dyn Fn() + Sync),
}

impl Watcher<'_> {
    /// Never stops the count, and shows no progress.
    pub const NONE: Self = Self { is_stopped: &|| false, on_start: &|_| (), on_task: &|| () };
}

/// The result of a perft divide: the total, and the count below each first move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Division {
    /// All paths.
    pub total: Tally,
    /// The paths that begin with each legal move.
    pub moves: Vec<(Move, Tally)>,
}

/// Counts paths. Its hash table, if it has one, carries over from one count to the next.
pub struct Counter {
    settings: Settings,
    level: Token,
    generator: Box<dyn AnyBackend>,
    table: Option<Table>,
}

impl Counter {
    /// Creates a counter. It fails if the processor lacks the instructions for the chosen sliders,
    /// or if the hash table cannot be allocated.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let level = settings.level.unwrap_or(Cpu::chosen().token);
        let fastest = || SliderChoice::fastest(&Cpu::detect(Some(level.level())));
        let has_table = settings.hash_megabytes > 0 && settings.method != Method::Stats;
        Ok(Self {
            settings,
            level,
            generator: settings.sliders.unwrap_or_else(fastest).generator(level.level())?,
            table: has_table.then(|| Table::new(settings.hash_megabytes)).transpose()?,
        })
    }

    /// The number of paths of `depth` moves from `position`.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, Error> {
        if depth <= Tasks::MIN_DEPTH && self.settings.part == Part::WHOLE {
            return Ok(self.walker(&|| false).count(position, depth)?.nodes);
        }
        Ok(self.divide(position, depth, Watcher::NONE)?.total.nodes)
    }

    /// The paths of `depth` moves from `position`, by their first move.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        watcher: Watcher<'_>,
    ) -> Result<Division, Error> {
        let part = self.settings.part;
        if depth == 0 {
            return Ok(Division { total: Tally::of(part.includes(0).into()), moves: Vec::new() });
        } else if depth > MAX_DEPTH {
            return Err(Error::TooDeep(depth));
        }
        let mut moves: Vec<_> =
            position.legal_moves().into_iter().map(|mv| (mv, Tally::default())).collect();
        if depth > 1 {
            self.run(Tasks::new(position, depth, part), depth, &mut moves, watcher)?;
        } else {
            for (_, (mv, tally)) in (0..).zip(&mut moves).filter(|(at, _)| part.includes(*at)) {
                match self.settings.method {
                    Method::Stats => tally.record(*mv, &position.after(*mv)),
                    _ => tally.nodes = 1,
                }
            }
        }
        let mut total = Tally::default();
        moves.iter().try_for_each(|(_, tally)| total.include(tally))?;
        Ok(Division { total, moves })
    }

    fn run(
        &self,
        tasks: Tasks,
        depth: u32,
        moves: &mut [(Move, Tally)],
        watcher: Watcher<'_>,
    ) -> Result<(), Error> {
        let (total, depth) = (tasks.total, depth - tasks.plies);
        let (tasks, moves) = (Mutex::new(tasks), Mutex::new(moves));
        let (has_failed, failure) = (AtomicBool::new(false), Mutex::new(None));
        // Only the first error is kept. It stops the other threads, whose own errors only say that
        // they were stopped.
        let fail = |error| {
            lock(&failure).get_or_insert(error);
            has_failed.store(true, Relaxed);
        };
        let is_stopped = || has_failed.load(Relaxed) || (watcher.is_stopped)();
        let work = || {
            let mut walker = self.walker(&is_stopped);
            std::iter::from_fn(|| lock(&tasks).next()).try_for_each(|(first_move, position)| {
                let tally = walker.count(&position, depth)?;
                (watcher.on_task)();
                let mut moves = lock(&moves);
                let mut below = moves.iter_mut().filter(|(mv, _)| *mv == first_move);
                below.try_for_each(|(_, sum)| sum.include(&tally))
            })
        };
        (watcher.on_start)(total);
        thread::scope(|scope| {
            for _ in 1..total.min(self.settings.threads as u64) {
                let helper = || work().unwrap_or_else(fail);
                if let Err(cause) = thread::Builder::new().spawn_scoped(scope, helper) {
                    return fail(Error::NoThread(cause));
                }
            }
            work().unwrap_or_else(fail);
        });
        lock(&failure).take().map_or(Ok(()), Err)
    }

    fn walker<'a>(&'a self, is_stopped: &'a dyn Fn() -> bool) -> Walker<'a> {
        Walker {
            method: self.settings.method,
            generator: &*self.generator,
            pipeline: (self.settings.method == Method::Fast).then(|| fast::pipeline(self.level)),
            table: self.table.as_ref(),
            is_stopped,
        }
    }
}

/// Locks `mutex` and ignores poisoning, because `thread::scope` already passes a panic on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
