//! An engine on a thread of its own.
//!
//! Jobs run one at a time in the order given, so no option changes under a search, and every
//! search has one answer. Only stopping, `ponder_hit` and `when_ready` pass the queue.

use super::Engine;
use crate::search::{self, Signals};
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::{io, mem, panic};

/// With this many jobs waiting, whoever adds one waits too, so a long script takes no more memory.
const QUEUE_LIMIT: usize = 1024;

/// What ends a job that can be stopped.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    /// A search that ends at its limits.
    Limited,
    /// A search without limits.
    Unlimited,
    /// A search whose answer is held until it is stopped.
    Held,
    /// Not a search but a count, whose result scripts wait for with `isready` or `quit`.
    Counted,
}

/// The handle by which one job is stopped.
#[derive(Clone)]
struct Ticket {
    signals: Arc<Signals>,
    ending: Ending,
}

impl Ticket {
    fn is_live_search(&self) -> bool {
        self.ending != Ending::Counted && !self.signals.is_stopped()
    }

    fn is_held(&self) -> bool {
        self.is_live_search() && (self.ending == Ending::Held || self.signals.is_pondering())
    }

    fn needs_stopping(&self) -> bool {
        self.is_held() || (self.is_live_search() && self.ending == Ending::Unlimited)
    }
}

type StoppableTask = Box<dyn FnOnce(&mut Engine, Turn) + Send>;

enum Job {
    Plain(Box<dyn FnOnce(&mut Engine) + Send>),
    Reply(Box<dyn FnOnce() + Send>),
    Stoppable { ticket: Ticket, given: Instant, task: StoppableTask },
}

#[derive(Default)]
struct State {
    queue: VecDeque<Job>,
    running: Option<Ticket>,
    is_closed: bool,
}

impl State {
    fn tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.running.iter().chain(self.queue.iter().filter_map(|job| match job {
            Job::Stoppable { ticket, .. } => Some(ticket),
            _ => None,
        }))
    }
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a job that can be stopped is told when its turn comes.
pub struct Turn<'a> {
    /// When its clock began to run: when it was given, or when the search before it ended.
    pub started: Instant,
    ticket: Ticket,
    shared: &'a Shared,
}

impl Turn<'_> {
    /// The signals that the job is to obey.
    pub fn signals(&self) -> &Arc<Signals> {
        &self.ticket.signals
    }

    /// Waits until the answer may be given.
    pub fn finish(self) {
        self.shared.wait_while(|_| self.ticket.is_held()).running = None;
    }
}

/// The thread that owns an [`Engine`], and the queue of its jobs.
pub struct Worker {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// Starts the thread. The engine is built on it, while the caller goes on.
    pub fn spawn() -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let builder = thread::Builder::new().name("engine".into()).stack_size(search::STACK_SIZE);
        let thread = builder.spawn({
            let shared = Arc::clone(&shared);
            move || serve(&shared)
        })?;
        Ok(Self { shared, thread })
    }

    /// Runs `task` after everything given before.
    pub fn submit(&self, task: impl FnOnce(&mut Engine) + Send + 'static) {
        self.enqueue(Job::Plain(Box::new(task)));
    }

    /// Runs `reply` once everything given before is done, or as soon as a search is under way.
    pub fn when_ready(&self, reply: impl FnOnce() + Send + 'static) {
        self.enqueue(Job::Reply(Box::new(reply)));
    }

    /// Runs `task`, which can be stopped, after everything given before. An earlier search that
    /// would never end is stopped for it.
    pub fn start(
        &self,
        ending: Ending,
        pondering: bool,
        task: impl FnOnce(&mut Engine, Turn) + Send + 'static,
    ) {
        let given = Instant::now();
        self.signal(Ticket::needs_stopping, Signals::stop);
        let ticket = Ticket { signals: Arc::new(Signals::new(pondering)), ending };
        self.enqueue(Job::Stoppable { ticket, given, task: Box::new(task) });
    }

    /// Stops every search and count given so far. Each still gives its answer.
    pub fn stop(&self) {
        self.signal(|_| true, Signals::stop);
    }

    /// Stops every search given so far, and leaves counts to finish.
    pub fn stop_searches(&self) {
        self.signal(Ticket::is_live_search, Signals::stop);
    }

    /// Puts a pondering search on the clock.
    pub fn ponder_hit(&self) {
        self.signal(|ticket| ticket.signals.is_pondering(), Signals::ponder_hit);
    }

    /// Stops what would never end, and waits for all the rest.
    pub fn finish(self) {
        self.signal(Ticket::needs_stopping, Signals::stop);
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
    }

    fn signal(&self, concerns: impl Fn(&Ticket) -> bool, signal: impl Fn(&Signals)) {
        let state = self.shared.lock();
        state
            .tickets()
            .filter(|ticket| concerns(ticket))
            .for_each(|ticket| signal(&ticket.signals));
        self.shared.changed.notify_all();
    }

    fn enqueue(&self, job: Job) {
        let is_searching =
            |state: &State| state.running.as_ref().is_some_and(Ticket::is_live_search);
        let is_reply = matches!(job, Job::Reply(_));
        // Waiting for a search that only the caller can stop would be a deadlock.
        let mut state = self.shared.wait_while(|state| {
            state.queue.len() >= QUEUE_LIMIT
                && !state.running.as_ref().is_some_and(Ticket::needs_stopping)
                && !(is_reply && is_searching(state))
        });
        match job {
            Job::Reply(reply) if is_searching(&state) => reply(),
            job => state.queue.push_back(job),
        }
        self.shared.changed.notify_all();
    }
}

fn serve(shared: &Shared) {
    let mut free_since = None;
    let mut engine = Engine::new();
    loop {
        let mut state = shared.wait_while(|state| state.queue.is_empty() && !state.is_closed);
        let Some(job) = state.queue.pop_front() else { return };
        if let Job::Stoppable { ticket, .. } = &job {
            state.running = Some(ticket.clone());
            if ticket.is_live_search() {
                give_replies(&mut state.queue);
            }
        }
        drop(state);
        shared.changed.notify_all();
        match job {
            Job::Plain(task) => task(&mut engine),
            Job::Reply(reply) => reply(),
            Job::Stoppable { ticket, given, task } => {
                let started = free_since.map_or(given, |free: Instant| free.max(given));
                task(&mut engine, Turn { started, ticket, shared });
                shared.lock().running = None;
                free_since = Some(Instant::now());
            }
        }
    }
}

/// Replies that were asked for just before a search began must not wait for its end.
fn give_replies(queue: &mut VecDeque<Job>) {
    for job in mem::take(queue) {
        match job {
            Job::Reply(reply) => reply(),
            job => queue.push_back(job),
        }
    }
}
