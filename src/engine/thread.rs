//! An engine on a thread of its own.
//!
//! Commands run one at a time in the order given, so no option changes under a search, and every
//! search has one answer. Only stopping, `ponder_hit` and `when_ready` pass the queue.

use super::command::Command;
use super::event::Event;
use super::queue::{CommandQueue, PATIENCE, Queued};
use super::state::Engine;
use crate::search::STACK_SIZE;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::{io, panic};

/// Whoever hears an [`EngineThread`]. It is called from several threads.
pub trait Listener: Send + Sync + 'static {
    /// Something of the sender's own, which is to keep its place among the events.
    type Note: Send;

    /// Takes an event.
    fn hear(&self, event: Event);

    /// Takes a note back.
    fn echo(&self, note: Self::Note);
}

struct Shared<L: Listener> {
    queue: Mutex<CommandQueue<L::Note>>,
    changed: Condvar,
    listener: L,
}

type Guard<'a, L> = MutexGuard<'a, CommandQueue<<L as Listener>::Note>>;

impl<L: Listener> Shared<L> {
    fn lock(&self) -> Guard<'_, L> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut CommandQueue<L::Note>)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_while(
        &self,
        condition: impl FnMut(&mut CommandQueue<L::Note>) -> bool,
    ) -> Guard<'_, L> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`Self::change`], once there is room.
    fn add(&self, change: impl FnOnce(&mut CommandQueue<L::Note>)) {
        let mut queue = self.lock();
        while queue.is_full() {
            let woken = self.changed.wait_timeout(queue, PATIENCE);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        change(&mut queue);
        self.changed.notify_all();
    }

    fn serve(&self) {
        let mut engine = Engine::new();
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
    }

    fn next(&self) -> Option<Queued<L::Note>> {
        let mut queue = self.wait_while(|queue| queue.is_waiting_for_more());
        let entry = queue.begin_turn();
        queue.take_urgent_replies().for_each(|note| self.listener.echo(note));
        self.changed.notify_all();
        entry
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
    thread: JoinHandle<()>,
}

impl<L: Listener> EngineThread<L> {
    /// Starts the thread. The engine is built on it, while the caller goes on.
    pub fn spawn(listener: L) -> io::Result<Self> {
        let queue = Mutex::new(CommandQueue::new());
        let shared = Arc::new(Shared { queue, changed: Condvar::new(), listener });
        let builder = thread::Builder::new().name("engine".into()).stack_size(STACK_SIZE);
        let theirs = Arc::clone(&shared);
        Ok(Self { shared, thread: builder.spawn(move || theirs.serve())? })
    }

    /// Runs `command` after everything given before. A search, count or benchmark first stops an
    /// earlier search that would never end.
    pub fn send(&self, command: Command) {
        self.shared.add(|queue| queue.push_command(command));
    }

    /// Echoes `note` once everything given before is done.
    pub fn in_turn(&self, note: L::Note) {
        self.shared.add(|queue| queue.push_note(note));
    }

    /// Echoes `note` once everything given before is done, or as soon as a search is under way.
    pub fn when_ready(&self, note: L::Note) {
        self.shared.add(|queue| {
            queue.push_reply(note);
            queue.take_urgent_replies().for_each(|note| self.shared.listener.echo(note));
        });
    }

    /// Stops every search, count and benchmark given so far. Each still gives its answer.
    pub fn stop(&self) {
        self.shared.change(CommandQueue::stop);
    }

    /// Puts a pondering search on the clock.
    pub fn ponder_hit(&self) {
        self.shared.change(|queue| queue.ponder_hit());
    }

    /// Stops every search, and waits for the answers that are still due.
    pub fn quit(self) {
        self.shared.change(CommandQueue::hurry);
        self.finish();
    }

    /// Stops what would never end, and waits for all the rest.
    pub fn finish(self) {
        self.shared.change(CommandQueue::close);
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
    }
}
