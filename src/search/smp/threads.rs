//! The helper threads of Lazy SMP.

use super::call_stack::STACK_SIZE;
use crate::eval::Network;
use crate::search::deepening::{Findings, deepen};
use crate::search::job::Job;
use crate::search::tree::{Play, Search, ThreadData};
use crate::search::tt::TranspositionTable;
use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

/// Work for a helper.
pub enum HelperTask {
    Search(Arc<Job>),
    /// Empty the thread's histories, and one of several equal parts of the TT.
    Clear {
        tt: Arc<TranspositionTable>,
        part: usize,
        parts: usize,
    },
    ClearHistories,
    UseNetwork(Arc<Network>),
}

impl HelperTask {
    fn run(self, data: &mut ThreadData) -> Option<Findings> {
        match self {
            Self::Search(job) => {
                return Some(deepen(&mut Search::new(data, &job, &mut Play, None)));
            }
            Self::Clear { tt, part, parts } => {
                tt.clear_part(part, parts);
                data.clear();
            }
            Self::ClearHistories => data.clear(),
            Self::UseNetwork(network) => *data = ThreadData::new(network).expect("out of memory"),
        }
        None
    }
}

/// A thread that waits for tasks until it is dropped.
pub struct Helper {
    tasks: Option<mpsc::Sender<HelperTask>>,
    results: mpsc::Receiver<Option<Findings>>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    /// Starts the thread. It first touches its memory, and the caller must wait for that with
    /// [`Self::finish`].
    pub fn spawn(network: Arc<Network>) -> io::Result<Self> {
        let mut data = ThreadData::new(network)?;
        let (tasks, inbox) = mpsc::channel::<HelperTask>();
        let (outbox, results) = mpsc::channel();
        let serve = move || {
            data.clear();
            let _ = outbox.send(None);
            let _ = inbox.into_iter().try_for_each(|task| outbox.send(task.run(&mut data)));
        };
        let thread =
            thread::Builder::new().name("helper".into()).stack_size(STACK_SIZE).spawn(serve)?;
        Ok(Self { tasks: Some(tasks), results, thread: Some(thread) })
    }

    pub fn start(&self, task: HelperTask) {
        // A helper that has died does no work, and `finish` then returns at once.
        let _ = self.tasks.as_ref().map(|tasks| tasks.send(task));
    }

    /// Waits until the current task is done. Only a search returns findings.
    pub fn finish(&self) -> Option<Findings> {
        self.results.recv().ok()?
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.tasks = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
