//! Runs engines on all cores, and hands their results back in the order of the input.

use super::thinker::{SearchArgs, Thinker};
use crate::search::Limits;
use anyhow::{Context, anyhow, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

/// A value of `ahead` for [`Engines::run`] with which a slow task does not leave the other engines
/// idle.
pub(super) const WELL_AHEAD: usize = 8;

/// Queues a task. It fails when the results are no longer wanted.
pub(super) type Submit<'a, T> = &'a mut dyn FnMut(T) -> anyhow::Result<()>;

/// A pool of threads, each with its own engine.
pub(super) struct Engines<'a> {
    args: &'a SearchArgs,
    threads: ThreadPool,
    /// One engine for each thread. An engine is created when its thread first gets work, so that a
    /// short input does not allocate a hash table for every core.
    thinkers: Vec<Mutex<Option<Thinker>>>,
    limits: Limits,
    is_cancelled: AtomicBool,
}

impl<'a> Engines<'a> {
    /// Engines like `first`, which was set up from `args`. `jobs` is the value of `--jobs`.
    pub fn new(first: Thinker, args: &'a SearchArgs, jobs: Option<u16>) -> anyhow::Result<Self> {
        let (jobs, limits) = (first.side_by_side(jobs.map(usize::from)), first.limits);
        let mut thinkers = vec![Mutex::new(Some(first))];
        thinkers.resize_with(jobs, Mutex::default);
        let threads = ThreadPoolBuilder::new().num_threads(jobs).build();
        let threads = threads.context("cannot start the threads; try --jobs 1")?;
        Ok(Self { args, threads, thinkers, limits, is_cancelled: AtomicBool::new(false) })
    }

    /// Applies `work` to each task that `produce` submits, and passes the results to `consume` in
    /// the same order. For each engine, about `ahead` tasks are in memory at a time.
    pub fn run<T: Send, R: Send>(
        &self,
        ahead: usize,
        produce: impl FnOnce(Submit<T>) -> anyhow::Result<()>,
        work: impl Fn(T) -> anyhow::Result<R> + Sync,
        mut consume: impl FnMut(R) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (queue, due) =
            mpsc::sync_channel::<mpsc::Receiver<anyhow::Result<R>>>(ahead * self.thinkers.len());
        thread::scope(|scope| {
            // The results are consumed on a separate thread, so that they are written even while
            // this thread is blocked reading from a pipe.
            let consumer = scope.spawn(move || {
                let consumed = due.into_iter().try_for_each(|slot| consume(slot.recv()??));
                self.is_cancelled.store(true, Relaxed);
                consumed
            });
            let produced = self.threads.in_place_scope_fifo(|pool| {
                produce(&mut |task| {
                    let ((result, slot), work) = (mpsc::sync_channel(1), &work);
                    queue.send(slot).map_err(|_| anyhow!("the work was cancelled"))?;
                    pool.spawn_fifo(move |_| _ = result.send(work(task)));
                    Ok(())
                })
            });
            drop(queue);
            consumer.join().expect("the consumer does not panic").and(produced)
        })
    }

    /// Lends `work` the engine of the current thread, which must be one of the pool's.
    pub fn with_own<R>(
        &self,
        work: impl FnOnce(&mut Thinker) -> anyhow::Result<R>,
    ) -> anyhow::Result<R> {
        ensure!(!self.is_cancelled.load(Relaxed), "the work was cancelled");
        let index = self.threads.current_thread_index().expect("this is a thread of the pool");
        match &mut *self.thinkers[index].lock().expect("no thread panics") {
            Some(thinker) => work(thinker),
            empty => work(empty.insert(Thinker::another(self.args, self.limits)?)),
        }
    }

    /// Saves the hash table if an `--option` asked for it.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let first = self.thinkers.swap_remove(0).into_inner().expect("no thread panics");
        first.map_or(Ok(()), Thinker::finish)
    }
}
