//! Saves a command's finished work when the user presses Ctrl-C.

use super::complain;
use anyhow::Context;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard};

/// The exit status that shells use for a command ended by Ctrl-C.
pub(super) const INTERRUPTED: i32 = 130;

/// Work in progress, shared with the Ctrl-C handler. The handler runs on its own thread, so it can
/// save the work even while the command is searching or waiting for input.
pub(super) struct Rescued<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Rescued<T> {
    /// Installs a Ctrl-C handler that passes `work` to `rescue` and then exits with `status`. A
    /// process can install only one handler.
    pub fn new(
        work: T,
        status: i32,
        rescue: impl Fn(T) -> anyhow::Result<()> + Send + 'static,
    ) -> anyhow::Result<Self> {
        let work = Arc::new(Mutex::new(Some(work)));
        let shared = Self(Arc::clone(&work));
        let on_interrupt = move || {
            // Taking the lock waits for any update in progress. It is held until the process exits,
            // so that no further update starts.
            let mut work = shared.lock();
            if let Some(Err(error)) = work.take().map(&rescue) {
                complain(format_args!("{error:#}"));
            }
            process::exit(status);
        };
        ctrlc::set_handler(on_interrupt).context("cannot listen for Ctrl-C")?;
        Ok(Self(work))
    }

    /// Applies `change` to the work. A Ctrl-C that arrives meanwhile waits until the change is
    /// complete.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(self.lock().as_mut().expect("a rescue ends the process"))
    }

    /// Passes the work to `finish`. A Ctrl-C that arrives meanwhile waits for it, and then exits
    /// without calling the rescue function.
    pub fn finish<R>(self, finish: impl FnOnce(T) -> R) -> R {
        let mut work = self.lock();
        finish(work.take().expect("a rescue ends the process"))
    }

    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().expect("no change panics")
    }
}
