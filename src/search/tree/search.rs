//! The state of one thread's search, and making and unmaking moves in the tree.

use super::draws::Draws;
use super::endgames::TablebaseProbe;
use super::mode::Mode;
use super::node::{Node, NodeFlow, settle};
use super::stack::Stack;
use super::static_eval::StaticEval;
use crate::attacks::Backend;
use crate::board::Position;
use crate::eval::{self, Evaluator, Network};
use crate::memory::Paged;
use crate::search::history::{Histories, OwnTables};
use crate::search::job::{Job, Reporter};
use crate::search::order::{MoveKeys, MovePicker, OrderInputs};
use crate::search::params;
use crate::search::report::Report;
use crate::search::root::RootMoves;
use crate::search::time::NodeCounter;
use crate::search::tt::TranspositionTable;
use crate::types::{Move, Ply, Score};
use std::io;
use std::sync::Arc;

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    histories: Paged<OwnTables>,
    evaluator: Evaluator,
    stack: Box<Stack>,
    keys: Box<[MoveKeys; Ply::COUNT]>,
    last_scores: [Option<Score>; 2],
}

impl ThreadData {
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        Ok(Self {
            histories: Paged::try_zeroed()?,
            evaluator: Evaluator::new(network)?,
            stack: Stack::new(),
            keys: bytemuck::zeroed_box(),
            last_scores: [None; 2],
        })
    }

    /// Clears the thread's own histories, for a new game.
    pub fn clear(&mut self) {
        self.histories.clear();
        self.last_scores = [None; 2];
    }
}

/// The state of one thread's running search. Iterative deepening uses only the public fields.
pub struct Search<'a, M> {
    pub job: &'a Job,
    pub root: RootMoves,
    pub counter: NodeCounter<'a>,
    pub reporter: Reporter<'a>,
    /// The score of this thread's last search for the same side in this game.
    pub last_score: &'a mut Option<Score>,
    pub(super) mode: &'a mut M,
    pub(super) tt: &'a TranspositionTable,
    pub(super) histories: Histories<'a>,
    pub(super) stack: &'a mut Stack,
    pub(super) eval: StaticEval<'a>,
    pub(super) draws: Draws,
    pub(super) tablebases: TablebaseProbe<'a>,
    /// Null moves are allowed only from this ply on. It is raised during a verification search.
    pub(super) null_move_from: Ply,
    /// The generated moves of each ply.
    keys: &'a mut [MoveKeys; Ply::COUNT],
}

impl<'a, M: Mode> Search<'a, M> {
    /// Sets up a search of the root of `job`. Only the main thread is given a `listener`, and only
    /// that thread checks the clock.
    pub fn new(
        data: &'a mut ThreadData,
        job: &'a Job,
        mode: &'a mut M,
        listener: Option<&'a mut dyn FnMut(Report)>,
    ) -> Self {
        let (request, position) = (&job.request, job.request.game.position());
        crate::with_simd!(|simd| data.evaluator.reset(simd, position));
        let mut histories = Histories { own: &mut data.histories, shared: &job.histories };
        histories.age();
        data.stack.begin_search(position);
        Self {
            job,
            last_score: &mut data.last_scores[position.side_to_move().index()],
            root: RootMoves::new(&job.tiers),
            counter: NodeCounter::new(&job.clock, listener.is_some()),
            reporter: Reporter::new(job, listener),
            mode,
            tt: &job.tt,
            histories,
            stack: &mut data.stack,
            eval: StaticEval { evaluator: &mut data.evaluator },
            draws: Draws::new(&request.game, request.contempt),
            tablebases: TablebaseProbe::new(job),
            null_move_from: Ply::ROOT,
            keys: &mut data.keys,
        }
    }

    /// The static eval of the root, before anything is searched.
    pub fn root_eval(&mut self) -> Score {
        let position = self.job.request.game.position();
        let output = crate::with_simd!(|simd| self.eval.evaluator.evaluate(simd, position));
        eval::fade_by_clock(eval::raw_eval(output, position), position)
    }

    /// A small change to a reduction, at random, so that the helper threads do not all search the
    /// same tree. It is zero for the main thread.
    #[inline(always)]
    pub(super) fn jitter(&self) -> i32 {
        let lot = (self.counter.nodes() as u8).wrapping_mul(101) as i8;
        if self.reporter.is_main() { 0 } else { i32::from(lot) * params::reduction_jitter() / 128 }
    }

    /// Whether extensions are allowed at `ply`. They stop at twice the iteration's depth, so that a
    /// line cannot grow without limit.
    #[inline(always)]
    pub(super) fn may_extend(&self, ply: Ply) -> bool {
        M::PRUNES && (ply.index() as i32) < self.root.depth() * 2
    }

    /// The first step of every node. It ends the node if the search must stop, if the position is a
    /// draw, or if the ply limit is reached.
    #[inline(always)]
    pub(super) fn enter(&mut self, backend: impl Backend, node: &mut Node) -> NodeFlow {
        self.stack.enter(node);
        if node.is_pv() {
            self.root.reach(node.ply);
        }
        self.counter.check_limits()?;
        if node.is_root() {
            return Ok(());
        }
        self.draws.check::<M>(backend, node, self.stack)?;
        if node.ply < Ply::MAX {
            Ok(())
        } else if node.in_check() {
            settle(self.draws.score(node.ply))
        } else {
            settle(self.eval.raw(backend, self.mode, node.position))
        }
    }

    /// The next move that `picker` has for the node.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        backend: impl Backend,
        picker: &mut MovePicker,
        node: &Node,
    ) -> Option<Move> {
        let inputs = OrderInputs {
            position: node.position,
            checks: &node.checks,
            threats: &node.threats,
            histories: &self.histories,
            context: &self.stack[node.ply].context,
            // Quiescence does not clear the killers, so it ignores them: they may be left from an
            // earlier search.
            killer: self.stack[node.ply].killer.filter(|_| node.depth > 0),
            tt: self.tt,
        };
        picker.next(backend, &inputs, &mut self.keys[node.ply.index()])
    }

    /// Makes `mv`. `child` must be a copy of the node's position, and becomes the position after
    /// the move.
    #[inline(always)]
    pub(super) fn make_move(&mut self, node: &Node, mv: Move, child: &mut Position) {
        debug_assert!(child.key() == node.position.key() && Some(mv) != node.excluded);
        self.counter.count_node();
        self.draws.push(node.position);
        child.make_observed(mv, self.eval.evaluator.push());
        self.stack.note_move(node, mv, child);
        self.histories.corrections().prefetch(child, self.stack.sequence(node.ply.next()));
    }

    /// Undoes what [`Self::make_move`] pushed onto the repetition path and the NNUE accumulator
    /// stack.
    #[inline(always)]
    pub(super) fn unmake_move(&mut self) {
        self.draws.pop();
        self.eval.evaluator.pop();
    }

    /// Makes a null move on `child`. It pushes nothing, so it needs no call of
    /// [`Self::unmake_move`].
    #[inline(always)]
    pub(super) fn make_null_move(&mut self, node: &Node, child: &mut Position) {
        child.make_null();
        self.tt.prefetch(self.tt.key(child));
        self.stack.note_null_move(node.ply);
    }
}
