//! Judges games on all cores, and hands the results back in input order.

use super::PipelineArgs;
use crate::board::Variant;
use crate::cli::thinker::Thinker;
use crate::notation::pgn::{ParsedGame, Problem};
use crate::review::{Analyst, AnalystPool, GameReview, MainLine, Thoroughness, earlier};
use crate::search::Limits;
use anyhow::Context;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

/// The node limit of each position's first search if the user gives no limit. Unlike a time limit,
/// it gives the same marks on every run.
const USUAL_NODES: u64 = 10_000;

/// How fast the limit grows where a verdict is in doubt. The usual limit is small and grows fast. A
/// limit that the user gives is meant for every position, and grows slowly.
const USUAL_GROWTH: u32 = 4;
const GIVEN_GROWTH: u32 = 2;

/// A game that has been judged.
pub(in crate::cli) struct Reviewed {
    /// The name of the game's file, for use in messages.
    pub file: Arc<str>,
    pub problems: Vec<Problem>,
    pub review: GameReview,
}

impl Reviewed {
    /// Whether all of the game could be read.
    pub fn is_whole(&self) -> bool {
        self.problems.iter().all(|it| it.fault.is_warning())
    }
}

/// A pool of threads, each with its own engine.
pub(in crate::cli) struct Reviewer<'a> {
    args: &'a PipelineArgs,
    pub variant: Variant,
    thoroughness: Thoroughness,
    threads: ThreadPool,
    /// One engine for each thread. An engine is created when its thread first gets work, so that a
    /// short game does not allocate a hash table for every core.
    thinkers: Vec<Mutex<Option<Thinker>>>,
    is_cancelled: AtomicBool,
}

impl<'a> Reviewer<'a> {
    pub fn new(args: &'a PipelineArgs, with_attempts: bool) -> anyhow::Result<Self> {
        let usual = Limits { nodes: Some(USUAL_NODES), ..Limits::default() };
        let first = Thinker::new(&args.search, usual)?;
        let jobs = first.side_by_side(args.jobs.map(usize::from));
        let (variant, limits) = (first.engine.options().variant, first.limits);
        let growth = if args.search.has_limit() { GIVEN_GROWTH } else { USUAL_GROWTH };
        let mut thinkers = vec![Mutex::new(Some(first))];
        thinkers.resize_with(jobs, Mutex::default);
        let threads = ThreadPoolBuilder::new().num_threads(jobs).build();
        Ok(Self {
            args,
            variant,
            thoroughness: Thoroughness { limits, growth, with_attempts },
            threads: threads.context("cannot start the threads; try --jobs 1")?,
            thinkers,
            is_cancelled: AtomicBool::new(false),
        })
    }

    /// Judges `games`, and passes each to `consume` in input order. Each game comes with the number
    /// of steps by which it advances `bar`. Only a few games are in memory at a time.
    pub fn review_all(
        &self,
        games: impl Iterator<Item = (ParsedGame, u64)>,
        bar: &ProgressBar,
        mut consume: impl FnMut(Reviewed) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (queue, due) =
            mpsc::sync_channel::<mpsc::Receiver<anyhow::Result<Reviewed>>>(self.thinkers.len());
        thread::scope(|scope| {
            // The results are consumed on a separate thread, so that finished games are written
            // even while this thread is blocked reading the next game from a pipe.
            let consumer = scope.spawn(move || {
                let consumed = due.into_iter().try_for_each(|slot| {
                    let game = slot.recv()??;
                    bar.set_message(format!("game {} done", game.review.number));
                    consume(game)
                });
                self.is_cancelled.store(true, Relaxed);
                consumed
            });
            self.threads.in_place_scope_fifo(|pool| {
                for (game, share) in games {
                    let (result, slot) = mpsc::channel();
                    if queue.send(slot).is_err() {
                        break;
                    }
                    pool.spawn_fifo(move |_| _ = result.send(self.review(game, share, bar)));
                }
            });
            drop(queue);
            consumer.join().expect("the consumer does not panic")
        })
    }

    /// Saves the hash table if an `--option` asked for it.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let first = self.thinkers.swap_remove(0).into_inner().expect("no thread panics");
        first.map_or(Ok(()), Thinker::finish)
    }

    fn review(&self, game: ParsedGame, share: u64, bar: &ProgressBar) -> anyhow::Result<Reviewed> {
        let ParsedGame { file, number, mut record, problems, .. } = game;
        if self.args.replace {
            earlier::drop_any_analysis(&mut record);
        }
        let line = MainLine::of(&record);
        let steps = (MainLine::STAGES * line.stretches().len()) as u64;
        let part = share.checked_div(steps).unwrap_or(0);
        bar.inc(share - part * steps);
        let moves = line.judge(self, self.thoroughness, || bar.inc(part))?;
        Ok(Reviewed { file, problems, review: GameReview { number, record, moves } })
    }
}

impl AnalystPool for Reviewer<'_> {
    fn map<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J, &mut dyn Analyst) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<T>> {
        let run = |job| {
            if self.is_cancelled.load(Relaxed) {
                return Err(io::Error::other("the review was cancelled"));
            }
            let index = self.threads.current_thread_index().expect("this is a thread of the pool");
            let mut slot = self.thinkers[index].lock().expect("no thread panics");
            let another = || Thinker::another(&self.args.search, self.thoroughness.limits);
            let thinker = match &mut *slot {
                Some(thinker) => thinker,
                empty => empty.insert(another().map_err(io::Error::other)?),
            };
            thinker.start_afresh();
            work(job, thinker)
        };
        jobs.into_par_iter().with_max_len(1).map(run).collect()
    }
}
