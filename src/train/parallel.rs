//! Spreads independent jobs over threads.

use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::search::STACK_SIZE;

/// Runs `work` on every job, on one thread for each of `workers`, which lend it their own state.
pub(super) fn for_each<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let drain = &|worker: &mut W| {
        while let Some(job) = next() {
            work(worker, job);
        }
    };
    let (first, others) = workers.split_first_mut().expect("there is at least one worker");
    thread::scope(|scope| {
        for worker in others {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, move || drain(worker));
        }
        drain(first);
    });
}

/// Runs `work` on `threads` threads until the jobs run out or one fails.
pub(super) fn try_for_each<J>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let failure = OnceLock::new();
    let jobs = jobs.take_while(|_| failure.get().is_none());
    for_each(&mut vec![(); threads], jobs, |(), job| {
        if let Err(error) = work(job) {
            failure.get_or_init(|| error);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
