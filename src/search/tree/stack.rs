//! The search stack. Anyone may read a frame, and only these methods write one.

use super::node::{Node, Window};
use crate::attacks::Backend;
use crate::board::{Position, Threats};
use crate::search::history::{ContinuationIndex, PieceTo, QuietContext, Sequence};
use crate::types::{Move, Ply, Role, Score};
use std::ops::Index;

/// What the node at one ply shares with its ancestors and descendants.
#[derive(Clone, Default)]
pub struct Frame {
    /// The corrected static evaluation; none in check.
    pub static_eval: Option<Score>,
    pub context: QuietContext,
    /// The move being searched; none for a null move.
    pub played: Option<Move>,
    pub piece_to: PieceTo,
    pub victim: Option<Role>,
    continuation: ContinuationIndex,
    /// How many moves have been tried, that one included.
    pub move_count: i32,
    /// The plies by which that move is reduced.
    pub reduction: i32,
    excluded: Option<Move>,
    pub tt_pv: bool,
    /// How many nodes at this ply have failed high under the current grandparent.
    pub cutoffs: i32,
    /// The quiet move that was best at this ply last, under the current parent.
    pub killer: Option<Move>,
    /// The half-moves back to the last capture, pawn move or null move.
    pub reversible: usize,
    /// The best line from here, in PV nodes.
    pub line: Vec<Move>,
}

/// The frames by ply. Those above the root stay blank, so looking back needs no test.
pub struct Stack {
    frames: [Frame; Ply::COUNT],
    root_width: i32,
}

impl Stack {
    pub fn new() -> Box<Self> {
        Box::new(Self { frames: std::array::from_fn(|_| Frame::default()), root_width: 1 })
    }

    /// Makes a search from `root` independent of the one before it.
    pub fn begin_search(&mut self, root: &Position) {
        let frame = self.at(Ply::ROOT);
        (frame.killer, frame.reversible) = (None, root.halfmove_clock().into());
    }

    /// Stands in for the ancestors that the root lacks, before each search of it.
    pub fn begin_root(&mut self, window: Window) {
        self.root_width = window.beta - window.alpha;
        (self.frames[0].cutoffs, self.frames[1].cutoffs) = (0, 0);
    }

    #[inline(always)]
    fn at(&mut self, ply: Ply) -> &mut Frame {
        &mut self.frames[ply.index()]
    }

    /// Starts the node's frame.
    #[inline(always)]
    pub fn enter(&mut self, node: &mut Node) {
        let frame = self.at(node.ply);
        node.excluded = frame.excluded.take();
        if node.is_pv() {
            frame.line.clear();
        }
    }

    /// Notes the trend of the static eval and the threats, for the node and for those below it.
    #[inline(always)]
    pub fn note_trend_and_threats(&mut self, backend: impl Backend, node: &mut Node) {
        let earlier = self[node.ply.back(2)].static_eval.or(self[node.ply.back(4)].static_eval);
        if !node.in_check() {
            // With nothing to compare with, the node counts as just improving.
            node.improvement = earlier.map_or(1, |earlier| node.static_eval - earlier);
        }
        self.note_threats(backend, node);
        let frame = self.at(node.ply);
        frame.static_eval = (!node.in_check()).then_some(node.static_eval);
        frame.tt_pv = node.tt_pv;
        (frame.move_count, frame.reduction) = (0, 0);
        self.at(node.ply.next()).killer = None;
        self.at(node.ply.next().next()).cutoffs = 0;
    }

    /// Finds the threats, which the histories of quiet moves depend on.
    #[inline(always)]
    pub fn note_threats(&mut self, backend: impl Backend, node: &mut Node) {
        node.threats = Threats::new(node.position, backend);
        let earlier = |plies| self[node.ply.back(plies)].continuation;
        let continuations = [earlier(1), earlier(2), earlier(4), earlier(6)];
        self.at(node.ply).context =
            QuietContext::new(node.position, node.threats.all, continuations);
    }

    /// Notes that `mv` leads from the node to `child`.
    #[inline(always)]
    pub fn note_move(&mut self, node: &Node, mv: Move, child: &Position) {
        let (piece_to, frame) = (PieceTo::of(node.position, mv), self.at(node.ply));
        (frame.played, frame.piece_to, frame.victim) =
            (Some(mv), piece_to, node.position.victim(mv));
        frame.continuation = ContinuationIndex::new(piece_to, mv.is_noisy());
        let reversible = frame.reversible + 1;
        self.at(node.ply.next()).reversible = reversible.min(child.halfmove_clock().into());
    }

    /// Notes that the node passes the turn. No repetition reaches across that.
    #[inline(always)]
    pub fn note_null_move(&mut self, ply: Ply) {
        let frame = self.at(ply);
        (frame.played, frame.piece_to, frame.continuation) = Default::default();
        self.at(ply.next()).reversible = 0;
    }

    #[inline(always)]
    pub fn set_move_count(&mut self, ply: Ply, move_count: i32) {
        self.at(ply).move_count = move_count;
    }

    #[inline(always)]
    pub fn set_reduction(&mut self, ply: Ply, plies: i32) {
        self.at(ply).reduction = plies;
    }

    #[inline(always)]
    pub fn set_killer(&mut self, ply: Ply, mv: Move) {
        self.at(ply).killer = Some(mv);
    }

    #[inline(always)]
    pub fn count_cutoff(&mut self, ply: Ply) {
        self.at(ply).cutoffs += 1;
    }

    /// Leaves `mv` out of the next search at `ply`.
    #[inline(always)]
    pub fn exclude(&mut self, ply: Ply, mv: Move) {
        self.at(ply).excluded = Some(mv);
    }

    /// Gives the frame back to the node, after a search without one of its moves has used it.
    #[inline(always)]
    pub fn resume(&mut self, node: &Node) {
        self.at(node.ply).tt_pv = node.tt_pv;
    }

    /// The width of the window with which the root is being searched.
    #[inline(always)]
    pub fn root_width(&self) -> i32 {
        self.root_width
    }

    /// The frame of the node's parent, which holds the previous move.
    #[inline(always)]
    pub fn parent(&self, node: &Node) -> &Frame {
        &self[node.ply.back(1)]
    }

    /// What the node's side has gained in evaluation by the opponent's last move, checks aside.
    #[inline(always)]
    pub fn gain(&self, node: &Node) -> Option<i32> {
        let before = self.parent(node).static_eval.filter(|_| !node.in_check())?;
        Some(node.static_eval - -before)
    }

    /// The moves that led to `ply`, as correction history knows them.
    #[inline(always)]
    pub fn sequence(&self, ply: Ply) -> Sequence {
        let back = |plies| self[ply.back(plies)].piece_to;
        Sequence { last: back(1), own: [back(2), back(4)] }
    }

    /// Makes the line at `ply` from `mv` and the line that follows it.
    pub fn extend_line(&mut self, ply: Ply, mv: Move) {
        let (upper, lower) = self.frames.split_at_mut(ply.next().index());
        let line = &mut upper[ply.index()].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&lower[0].line);
    }
}

impl Index<Ply> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &Frame {
        &self.frames[ply.index()]
    }
}
