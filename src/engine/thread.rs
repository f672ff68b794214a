//! An engine on a thread of its own.
//!
//! Commands run one at a time in the order given, so no option that the search reads changes during
//! it, and every search has exactly one answer. `stop`, `ponder_hit` and `when_ready` bypass the
//! queue. During a search without a limit, a second thread also handles `Save Hash`, `HashFile` and
//! `Hash Autosave` at once, and does the autosaves.

use super::command::Command;
use super::event::Event;
use super::hash::{HashFile, HashOutcome};
use super::queue::{CommandQueue, PATIENCE, Queued};
use super::state::Engine;
use crate::instant::Instant;
use crate::search::STACK_SIZE;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, panic};

/// How often to see whether an autosave is due.
const AUTOSAVE_TICK: Duration = Duration::from_secs(1);

/// The receiver of an [`EngineThread`]'s output. It is called from several threads.
pub trait Listener: Send + Sync + 'static {
    /// Receives an event from the engine.
    fn hear(&self, event: Event);

    /// Receives a note that was queued earlier, now that its turn has come. A note is a reply, such
    /// as `readyok`, that must stay in order with the events.
    fn echo(&self, note: String);
}

struct Shared<L: Listener> {
    queue: Mutex<CommandQueue>,
    changed: Condvar,
    listener: L,
    hash_file: Arc<HashFile>,
    /// Set when the engine has answered its last command.
    is_over: AtomicBool,
}

impl<L: Listener> Shared<L> {
    fn lock(&self) -> MutexGuard<'_, CommandQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut CommandQueue)) {
        self.apply(self.lock(), change);
    }

    /// Applies `change` to the locked queue. Then it sends the replies that have become due, and
    /// wakes the threads that wait on the queue.
    fn apply<T>(
        &self,
        mut queue: MutexGuard<'_, CommandQueue>,
        change: impl FnOnce(&mut CommandQueue) -> T,
    ) -> T {
        let result = change(&mut queue);
        queue.take_urgent_replies().for_each(|note| self.listener.echo(note));
        self.changed.notify_all();
        result
    }

    fn wait_while(
        &self,
        condition: impl FnMut(&mut CommandQueue) -> bool,
    ) -> MutexGuard<'_, CommandQueue> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until the queue has room, and then applies `change`.
    fn add(&self, change: impl FnOnce(&mut CommandQueue)) {
        let mut queue = self.lock();
        while queue.is_full() {
            let woken = self.changed.wait_timeout(queue, PATIENCE);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        self.apply(queue, change);
    }

    /// The loop of the saver thread. It carries out the hash file settings that arrive during a search,
    /// and the autosaves.
    fn keep_saving(&self) {
        while !self.is_over.load(Relaxed) {
            let is_idle = |queue: &mut CommandQueue| {
                queue.passing_entry().is_none() && !self.is_over.load(Relaxed)
            };
            let woken = self.changed.wait_timeout_while(self.lock(), AUTOSAVE_TICK, is_idle);
            let setting = woken.unwrap_or_else(PoisonError::into_inner).0.begin_save();
            let Some(setting) = setting else {
                self.tell(self.hash_file.autosave(Instant::now()));
                continue;
            };
            self.tell(self.hash_file.set(setting));
            self.change(CommandQueue::end_save);
        }
    }

    fn tell(&self, outcome: HashOutcome) {
        Event::of(outcome).into_iter().for_each(|event| self.listener.hear(event));
    }

    /// The loop of the engine thread. It returns the engine instead of dropping it, since the saver
    /// thread may still need its table.
    fn serve(&self) -> Engine {
        let mut engine = Engine::with(Arc::clone(&self.hash_file));
        let mut free_since = None;
        while let Some(entry) = self.next() {
            match entry {
                Queued::Note(note) => self.listener.echo(note),
                Queued::Command(mut command, signals) => {
                    // A search that had to wait for another starts its clock when that one ends.
                    if let (Command::Go(go), Some(free)) = (&mut command, free_since) {
                        go.started = go.started.max(free);
                    }
                    engine.execute(command, &signals, &mut |event| self.pass_on(event));
                }
            }
            if self.lock().end_turn() {
                free_since = Some(Instant::now());
            }
        }
        self.tell(engine.close());
        engine
    }

    fn next(&self) -> Option<Queued> {
        self.apply(self.wait_while(|queue| queue.has_no_turn_yet()), CommandQueue::begin_turn)
    }

    fn pass_on(&self, event: Event) {
        if let Event::BestMove(_) = event {
            self.wait_while(|queue| queue.holds_answer()).end_search();
        }
        self.listener.hear(event);
    }
}

/// The thread that owns an [`Engine`], and the queue of its commands.
pub struct EngineThread<L: Listener> {
    shared: Arc<Shared<L>>,
    thread: JoinHandle<Engine>,
    saver: JoinHandle<()>,
}

impl<L: Listener> EngineThread<L> {
    /// Starts the thread. The engine is built on it, while the caller goes on.
    pub fn spawn(listener: L) -> io::Result<Self> {
        let (queue, changed, hash_file, is_over) = Default::default();
        let shared = Arc::new(Shared { queue, changed, listener, hash_file, is_over });
        let named = |name: &str| thread::Builder::new().name(name.into());
        let [for_engine, for_saver] = [&shared; 2].map(Arc::clone);
        let thread = named("engine").stack_size(STACK_SIZE).spawn(move || for_engine.serve())?;
        let saver = named("saver").spawn(move || for_saver.keep_saving())?;
        Ok(Self { shared, thread, saver })
    }

    /// Queues `command` after everything sent before. A command that can be stopped, such as `go`
    /// or `bench`, first stops an earlier search that would never end.
    pub fn send(&self, command: Command) {
        self.shared.add(|queue| queue.push_command(command));
    }

    /// Echoes `note` once everything given before is done.
    pub fn in_turn(&self, note: String) {
        self.shared.add(|queue| queue.push_note(note));
    }

    /// Echoes `note` once everything given before is done, or as soon as a search is under way.
    pub fn when_ready(&self, note: String) {
        self.shared.add(|queue| queue.push_reply(note));
    }

    /// Stops every search, perft and benchmark sent so far. Each still gives its answer.
    pub fn stop(&self) {
        self.shared.change(CommandQueue::stop);
    }

    /// Tells a pondering search that the expected move was played, so that its time limits now
    /// apply.
    pub fn ponder_hit(&self) {
        self.shared.change(|queue| queue.ponder_hit());
    }

    /// Stops every search, and waits for the answers that are still due.
    pub fn quit(self) {
        self.shared.change(CommandQueue::hurry);
        self.finish();
    }

    /// Stops a search that would never end, and waits for all other commands to finish.
    pub fn finish(self) {
        self.shared.change(CommandQueue::close);
        let engine = self.thread.join();
        self.shared.change(|_| self.shared.is_over.store(true, Relaxed));
        self.saver.join().and(engine).unwrap_or_else(|payload| panic::resume_unwind(payload));
    }
}
