//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use super::job::Job;
use super::worker::Worker;
use super::{Event, Line, Progress, Request, Signals, Table};
use crate::eval::Network;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

/// The stack that a thread needs to search to the last ply, with room to spare.
pub const STACK_SIZE: usize = 16 << 20;

const DEFAULT_MEGABYTES: usize = 16;

/// Work for a helper. It answers with its lines, if the work gives any.
type Task = Box<dyn FnOnce(&mut Worker) -> Vec<Line> + Send>;

/// A thread that waits for tasks until it is dropped.
struct Helper {
    tasks: Option<mpsc::Sender<Task>>,
    results: mpsc::Receiver<Vec<Line>>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    fn spawn(network: Arc<Network>) -> io::Result<Self> {
        let mut worker = Worker::new(network)?;
        let (tasks, inbox) = mpsc::channel::<Task>();
        let (outbox, results) = mpsc::channel();
        let serve = move || {
            let _ = inbox.into_iter().try_for_each(|task| outbox.send(task(&mut worker)));
        };
        let thread =
            thread::Builder::new().name("helper".into()).stack_size(STACK_SIZE).spawn(serve)?;
        Ok(Self { tasks: Some(tasks), results, thread: Some(thread) })
    }

    fn start(&self, task: impl FnOnce(&mut Worker) -> Vec<Line> + Send + 'static) {
        // A helper that has died does no work, and `finish` then returns at once.
        let _ = self.tasks.as_ref().map(|tasks| tasks.send(Box::new(task)));
    }

    fn finish(&self) -> Vec<Line> {
        self.results.recv().unwrap_or_default()
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.tasks = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The table and the threads, which last from one search to the next.
pub struct Searcher {
    table: Arc<Table>,
    network: Arc<Network>,
    main: Worker,
    helpers: Vec<Helper>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// One thread, 16 MB and the embedded network, with all memory claimed before any clock runs.
    pub fn new() -> Self {
        crate::endgame::warm_up();
        let network = Network::embedded();
        let table = Arc::new(Table::new(DEFAULT_MEGABYTES).expect("out of memory"));
        let main = Worker::new(Arc::clone(&network)).expect("out of memory");
        let mut searcher = Self { table, network, main, helpers: Vec::new() };
        searcher.clear();
        searcher
    }

    /// Sets the number of threads, the calling one included. On failure it stays as it was.
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        let wanted = threads.saturating_sub(1);
        let spawn = |_| Helper::spawn(Arc::clone(&self.network));
        let added: Vec<Helper> =
            (self.helpers.len()..wanted).map(spawn).collect::<io::Result<_>>()?;
        for helper in &added {
            helper.start(|worker| {
                worker.clear();
                Vec::new()
            });
        }
        added.iter().for_each(|helper| drop(helper.finish()));
        self.helpers.extend(added);
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// Replaces the table with an empty one. On failure the old one stays.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.set_table(Table::new(megabytes)?);
        self.clear();
        Ok(())
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Replaces the table.
    pub fn set_table(&mut self, table: Table) {
        self.table = Arc::new(table);
    }

    /// Replaces the network, and forgets what the old one had evaluated.
    pub fn set_network(&mut self, network: Arc<Network>) {
        let renew = |network| Worker::new(network).expect("out of memory");
        for helper in &self.helpers {
            let network = Arc::clone(&network);
            helper.start(move |worker| {
                *worker = renew(network);
                Vec::new()
            });
            helper.finish();
        }
        self.main = renew(Arc::clone(&network));
        self.network = network;
        self.clear();
    }

    /// Forgets everything, as for a new game. Each thread empties its part of the table.
    pub fn clear(&mut self) {
        let parts = self.helpers.len() + 1;
        for (index, helper) in self.helpers.iter().enumerate() {
            let table = Arc::clone(&self.table);
            helper.start(move |worker| {
                table.clear_part(index + 1, parts);
                worker.clear();
                Vec::new()
            });
        }
        self.table.clear_part(0, parts);
        self.table.set_age(0);
        self.main.clear();
        self.helpers.iter().for_each(|helper| drop(helper.finish()));
    }

    /// Searches on the calling thread, which needs [`STACK_SIZE`], and on the helpers. The result
    /// is also the last event that `listener` gets.
    pub fn search(
        &mut self,
        request: Request,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Event),
    ) -> Progress {
        self.table.set_age(self.table.age() + 1);
        let job = Arc::new(Job::new(request, Arc::clone(signals), Arc::clone(&self.table)));
        // With no time to think, waking the helpers would cost more than they could add.
        let helpers = if !signals.is_pondering() && job.budget.is_spent(job.request.started) {
            &[]
        } else {
            &self.helpers[..]
        };
        for helper in helpers {
            let job = Arc::clone(&job);
            helper.start(move |worker| worker.run(&job, None));
        }
        let mut results = vec![self.main.run(&job, Some(&mut *listener))];
        job.is_over.store(true, Relaxed);
        results.extend(helpers.iter().map(Helper::finish).filter(|lines| !lines.is_empty()));

        let limits = &job.request.limits;
        let is_free_choice =
            job.request.multi_pv <= 1 && limits.depth.is_none() && limits.mate.is_none();
        let chosen = if is_free_choice { elect(&results) } else { 0 };
        let progress = job.progress(results.swap_remove(chosen));
        listener(Event::Progress(progress.clone()));
        progress
    }
}

/// The thread whose move has the most support, where deeper and better results weigh more.
/// A proven win needs no support.
fn elect(results: &[Vec<Line>]) -> usize {
    let lines = || results.iter().map(|lines| &lines[0]);
    // A thread that never finished an iteration has only a guess.
    let voters = || lines().filter(|line| line.seldepth.index() > 0);
    let Some(worst) = voters().map(|line| line.score).min() else { return 0 };
    let weight = |line: &Line| i64::from(line.depth * (line.score - worst + 12));
    let support = |line: &Line| -> i64 {
        voters().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum()
    };
    let rank = |line: &Line| (line.score.is_win().then_some(line.score), support(line), line.depth);
    let candidates = lines().enumerate().filter(|(_, line)| line.seldepth.index() > 0);
    // Reversed, so that a tie goes to the main thread.
    candidates.rev().max_by_key(|(_, line)| rank(line)).map_or(0, |(index, _)| index)
}
