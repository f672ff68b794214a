//! Ctrl-C, for the commands that have work to save.

use super::complain;
use anyhow::Context;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

/// The status that a shell gives a command which Ctrl-C has ended.
pub(super) const INTERRUPTED: i32 = 130;

/// Work in progress that Ctrl-C hands to a rescue, whatever the command is waiting for just then.
pub(super) struct Rescued<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Rescued<T> {
    /// From now on Ctrl-C calls `rescue`, and ends the process with `status`. A process can do this once.
    pub fn new(
        work: T,
        status: i32,
        rescue: impl Fn(T) -> anyhow::Result<()> + Send + 'static,
    ) -> anyhow::Result<Self> {
        let work = Arc::new(Mutex::new(Some(work)));
        let shared = Self(Arc::clone(&work));
        let on_interrupt = move || {
            // The lock waits for a change to end, and is held so that no other begins.
            let mut work = shared.lock();
            if let Some(Err(error)) = work.take().map(&rescue) {
                complain(format_args!("{error:#}"));
            }
            process::exit(status);
        };
        ctrlc::set_handler(on_interrupt).context("cannot listen for Ctrl-C")?;
        Ok(Self(work))
    }

    /// Changes the work. Ctrl-C waits for that.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(self.lock().as_mut().expect("a rescue ends the process"))
    }

    /// Hands the work to `finish`. Ctrl-C waits for that, and then has nothing to rescue.
    pub fn finish<R>(self, finish: impl FnOnce(T) -> R) -> R {
        let mut work = self.lock();
        finish(work.take().expect("a rescue ends the process"))
    }

    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().expect("no change panics")
    }
}
