//! Shares a list of tasks among threads, and collects their results in order.

use super::{Error, Watcher};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Runs `tasks` on `threads` threads, the calling one included. Each thread gets its own function
/// from `new_worker`. The results are passed to `record` in the order of the tasks, so that what has
/// been recorded is always the work up to some point, from which a count can resume.
pub(super) fn in_order<T, R: Send, W: FnMut(T) -> Result<R, Error>>(
    threads: usize,
    watcher: Watcher<'_>,
    tasks: impl Iterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
    record: impl FnMut(R) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let tasks = Mutex::new(tasks.zip(0u64..));
    // The number of the next result to record, and the later results that have come early.
    let results = Mutex::new((0, BTreeMap::new(), record));
    let (has_failed, failure) = (AtomicBool::new(false), Mutex::new(None));
    let fail = |error| {
        lock(&failure).get_or_insert(error);
        has_failed.store(true, Relaxed);
    };
    let work = || {
        let mut worker = new_worker();
        let next = || lock(&tasks).next().filter(|_| !has_failed.load(Relaxed));
        while let Some((task, number)) = next() {
            if (watcher.is_stopped)() {
                return Err(Error::Stopped);
            }
            let result = worker(task)?;
            let (due, early, record) = &mut *lock(&results);
            early.insert(number, result);
            while let Some(result) = early.remove(due) {
                record(result)?;
                *due += 1;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            let helper = || work().unwrap_or_else(fail);
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, helper) {
                return fail(Error::NoThread(cause));
            }
        }
        work().unwrap_or_else(fail);
    });
    lock(&failure).take().map_or(Ok(()), Err)
}

/// Locks `mutex` and ignores poisoning, because `thread::scope` already passes a panic on.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
