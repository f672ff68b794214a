//! One thread's part in a search: what it keeps between searches, and its walk through the tree.

use super::history::{Arrival, Histories, Precedent};
use super::job::Job;
use super::node::{Node, Stack, Stopped};
use super::ranking::Keys;
use super::root::Root;
use super::{Event, Line, Table};
use crate::board::{History, Position};
use crate::endgame::Tablebases;
use crate::eval::{Evaluator, Network};
use crate::memory::Paged;
use crate::types::{Depth, Move, Ply};
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The nodes between two looks at the clock: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 256;
/// The first iteration may use this many nodes whatever the limits, so that its move is sensible.
const GRACE_NODES: u64 = 2048;

/// What a thread keeps from one search to the next.
pub(super) struct Worker {
    histories: Paged<Histories>,
    evaluator: Evaluator,
    stack: Box<Stack>,
    keys: Box<[Keys; Ply::COUNT]>,
    /// The positions that a training game keeps.
    #[cfg(feature = "train")]
    pub samples: Option<super::self_play::Samples>,
}

impl Worker {
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        Ok(Self {
            histories: Paged::try_zeroed()?,
            evaluator: Evaluator::new(network)?,
            stack: Stack::new(),
            keys: bytemuck::zeroed_box(),
            #[cfg(feature = "train")]
            samples: None,
        })
    }

    /// Forgets the game.
    pub fn clear(&mut self) {
        self.histories.clear();
    }

    /// Searches until a limit is reached. Only the main thread has a listener, and keeps the time.
    pub fn run<'a>(
        &'a mut self,
        job: &'a Job,
        listener: Option<&'a mut dyn FnMut(Event)>,
    ) -> Vec<Line> {
        let mut search = self.start(job, listener);
        let lines = search.deepen();
        search.publish_nodes();
        lines
    }

    /// Stands at the root of `job`, ready to search.
    pub fn start<'a>(
        &'a mut self,
        job: &'a Job,
        listener: Option<&'a mut dyn FnMut(Event)>,
    ) -> Search<'a> {
        let request = &job.request;
        crate::with_simd!(|simd| self.evaluator.reset(simd, request.game.position()));
        self.histories.age();
        self.stack.forget_killers();
        self.stack[Ply::ROOT].reversible = request.game.position().halfmove_clock().into();
        Search {
            job,
            table: &job.table,
            tablebases: request.tablebases.as_deref().filter(|_| job.probes),
            histories: &mut self.histories,
            evaluator: &mut self.evaluator,
            stack: &mut self.stack,
            keys: &mut self.keys,
            path: request.game.history().clone(),
            root: Root::new(job),
            listener,
            prunes: request.pruning,
            prunes_from: Ply::new(1),
            null_move_from: Ply::ROOT,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            #[cfg(feature = "train")]
            samples: self.samples.as_mut(),
        }
    }
}

/// One thread's running search.
pub(super) struct Search<'a> {
    pub job: &'a Job,
    pub table: &'a Table,
    pub tablebases: Option<&'a Tablebases>,
    pub histories: &'a mut Histories,
    pub evaluator: &'a mut Evaluator,
    pub stack: &'a mut Stack,
    /// The generated moves of each ply.
    pub keys: &'a mut [Keys; Ply::COUNT],
    /// The game and the current line, for repetitions.
    pub path: History,
    pub root: Root,
    pub listener: Option<&'a mut dyn FnMut(Event)>,
    /// See [`Request::pruning`].
    pub prunes: bool,
    /// Nothing is pruned at plies nearer the root than this.
    pub prunes_from: Ply,
    /// Null moves are off above this ply while one is being verified.
    pub null_move_from: Ply,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    #[cfg(feature = "train")]
    pub samples: Option<&'a mut super::self_play::Samples>,
}

impl Search<'_> {
    /// Goes down by `mv`. `child` holds a copy of the node's position, and gets the new one.
    #[inline(always)]
    pub fn descend(&mut self, node: &Node, mv: Move, child: &mut Position) {
        let position = node.position;

        self.nodes += 1;
        let arrival = Arrival::of(position, mv);
        let frame = &mut self.stack[node.ply];
        (frame.played, frame.arrival) = (Some(mv), arrival);
        frame.precedent = Precedent::new(arrival, mv.is_noisy());
        let reversible = frame.reversible + 1;
        self.path.push(position);
        self.evaluator.push(position, mv);
        child.make(mv);
        self.histories.corrections().prefetch(child, self.stack.sequence(node.ply.next()));
        self.stack[node.ply.next()].reversible = reversible.min(child.halfmove_clock().into());
    }

    /// Comes back from [`Self::descend`].
    #[inline(always)]
    pub fn ascend(&mut self) {
        self.path.pop();
        self.evaluator.pop();
    }

    /// Goes down by passing the turn. No repetition reaches across that, so the path needs no entry.
    #[inline(always)]
    pub fn descend_by_pass(&mut self, node: &Node, child: &mut Position) {
        child.make_null();
        self.table.prefetch(child.key());
        let frame = &mut self.stack[node.ply];
        (frame.played, frame.arrival, frame.precedent) = Default::default();
        self.stack[node.ply.next()].reversible = 0;
    }

    /// Ends the search if it has been told to, or has used its nodes or its time.
    #[inline(always)]
    pub fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let (job, total) = (self.job, self.publish_nodes());
        let nodes_left =
            job.request.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        if self.root.depth == Depth::ONE && self.nodes < GRACE_NODES {
            return Ok(());
        }
        let keeps_time = self.listener.is_some() && !job.signals.is_pondering();
        let is_done = nodes_left == 0
            || job.signals.is_stopped()
            || job.is_over.load(Relaxed)
            || (keeps_time && job.budget.is_spent(job.request.started));
        if is_done { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's new nodes to the total, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.job.nodes.fetch_add(new, Relaxed) + new
    }

    /// Tells the listener, if this thread has one.
    pub fn send(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }
}
