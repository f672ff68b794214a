//! The search stack, with one frame for each ply. Other modules can read the frames, but change
//! them only through the methods here.

use super::node::{Node, Window};
use crate::attacks::Backend;
use crate::board::{Position, Threats};
use crate::search::history::{ContinuationIndex, PieceTo, QuietContext, Sequence};
use crate::types::{Move, Ply, Role, Score};
use std::ops::Index;

/// What the node at one ply shares with its ancestors and descendants.
#[derive(Clone, Default)]
pub struct Frame {
    /// The corrected static evaluation, or `None` in check.
    pub static_eval: Option<Score>,
    pub context: QuietContext,
    /// The move that is being searched from this node, or `None` for a null move.
    pub played: Option<Move>,
    pub piece_to: PieceTo,
    pub victim: Option<Role>,
    continuation: ContinuationIndex,
    /// The number of `played` in the move order, from 1.
    pub move_count: i32,
    /// The plies by which `played` is reduced.
    pub reduction: i32,
    excluded: Option<Move>,
    pub tt_pv: bool,
    /// How many nodes at this ply have failed high under the current grandparent.
    pub cutoffs: i32,
    /// The killer move: the latest quiet best move at this ply, among the children of the current
    /// parent.
    pub killer: Option<Move>,
    /// The half-moves back to the last capture, pawn move or null move.
    pub reversible: usize,
    /// The best line from here, in PV nodes.
    pub line: Vec<Move>,
}

/// One frame for each ply. Looking back past the root wraps around to frames that stay blank, so it
/// needs no bounds check.
pub struct Stack {
    frames: [Frame; Ply::COUNT],
    root_width: i32,
}

impl Stack {
    pub fn new() -> Box<Self> {
        Box::new(Self { frames: std::array::from_fn(|_| Frame::default()), root_width: 1 })
    }

    /// Resets the root's frame, so that the new search does not depend on the previous one.
    pub fn begin_search(&mut self, root: &Position) {
        let frame = self.at(Ply::ROOT);
        (frame.killer, frame.reversible) = (None, root.halfmove_clock().into());
    }

    /// Prepares each search of the root. It records the window's width, and resets the cutoff
    /// counts of the first two plies, which have no grandparent to do that.
    pub fn begin_root(&mut self, window: Window) {
        self.root_width = window.beta - window.alpha;
        (self.frames[0].cutoffs, self.frames[1].cutoffs) = (0, 0);
    }

    #[inline(always)]
    fn at(&mut self, ply: Ply) -> &mut Frame {
        &mut self.frames[ply.index()]
    }

    /// Prepares the frame for a new node: hands the node any excluded move, and clears the PV.
    #[inline(always)]
    pub fn enter(&mut self, node: &mut Node) {
        let frame = self.at(node.ply);
        node.excluded = frame.excluded.take();
        if node.is_pv() {
            frame.line.clear();
        }
    }

    /// Computes the node's `improvement` and threats, fills in its frame, and resets the killer of
    /// the next ply and the cutoff count of the ply after that.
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

    /// Computes the opponent's threats, and with them the context that indexes the quiet histories.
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

    /// Records a null move. Repetition detection does not look back past it.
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

    /// Restores the node's frame after its singular search, which runs at the same ply and
    /// overwrites the frame.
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

    /// How much the static eval changed in favour of the side to move with the opponent's last
    /// move. It is `None` if this node or its parent is in check.
    #[inline(always)]
    pub fn gain(&self, node: &Node) -> Option<i32> {
        let before = self.parent(node).static_eval.filter(|_| !node.in_check())?;
        Some(node.static_eval - -before)
    }

    /// The last moves before `ply`, which index continuation correction history.
    #[inline(always)]
    pub fn sequence(&self, ply: Ply) -> Sequence {
        let back = |plies| self[ply.back(plies)].piece_to;
        Sequence { last: back(1), own: [back(2), back(4)] }
    }

    /// Sets the PV at `ply` to `mv` followed by the PV of the next ply.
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
