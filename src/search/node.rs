//! The state of one node, and what it leaves for the nodes around it.

use super::history::{Arrival, Context, Precedent};
use super::params;
use super::table::Entry;
use crate::board::{CheckSquares, Position, Threats};
use crate::types::{Depth, Move, Ply, Score};
use std::ops::{Index, IndexMut, Neg};

/// The search has been told to end. No score from below this point may be used or stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// Why a node ends before all its steps have run.
pub(super) enum Exit {
    /// Its score is known.
    Settled(Score),
    /// See [`Stopped`].
    Stopped,
}

impl From<Stopped> for Exit {
    #[inline(always)]
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The result of a step: `?` leaves the node if the step has ended it.
pub(super) type Step<T = ()> = Result<T, Exit>;

/// Ends the node with `score`.
#[inline(always)]
pub(super) fn settle<T>(score: Score) -> Step<T> {
    Err(Exit::Settled(score))
}

/// The score of a node, whether its steps ended early or not.
#[inline(always)]
pub(super) fn outcome(steps: Step<Score>) -> Result<Score, Stopped> {
    match steps {
        Ok(score) | Err(Exit::Settled(score)) => Ok(score),
        Err(Exit::Stopped) => Err(Stopped),
    }
}

/// The scores that matter: a value outside them is only needed as a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self =
        Self { alpha: Score::new(-Score::INFINITE.get()), beta: Score::INFINITE };

    /// The null window that asks whether the value reaches `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }
}

/// The window as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Kind {
    /// On the principal variation: it needs an exact score and a line.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl Kind {
    /// The kind of a child that is searched with a null window and no reduction.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// One position in the tree, with what the steps have found out so far.
pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub depth: Depth,
    pub window: Window,
    pub kind: Kind,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    /// What the table knows; an entry with no bound if it knows nothing.
    pub entry: Entry,
    /// The entry's move, if it is legal.
    pub hash_move: Option<Move>,
    pub was_pv: bool,
    /// The corrected static evaluation; minus infinity in check.
    pub eval: Score,
    /// The evaluation, or the entry's score where that is a better guess.
    pub estimate: Score,
    /// How far the evaluation was corrected: a measure of how hard the position is.
    pub uncertainty: i32,
    /// Whether the evaluation is better than on this side's last move.
    pub improving: bool,
    pub threats: Threats,
    /// Found when the moves are about to be searched.
    pub checks: CheckSquares,
    /// What endgame knowledge has proved: the value is within these scores.
    pub proven: Window,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, ply: Ply, depth: Depth, window: Window, kind: Kind) -> Self {
        Self {
            position,
            ply,
            depth,
            window,
            kind,
            excluded: None,
            entry: Entry {
                best_move: None,
                score: Score::DRAW,
                bound: None,
                depth: Entry::UNSEARCHED,
                raw_eval: None,
                was_pv: false,
            },
            hash_move: None,
            was_pv: kind == Kind::Pv || ply == Ply::ROOT,
            eval: -Score::INFINITE,
            estimate: -Score::INFINITE,
            uncertainty: 0,
            improving: false,
            threats: Threats::default(),
            checks: CheckSquares::default(),
            proven: Window::FULL,
        }
    }

    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.ply == Ply::ROOT
    }

    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.kind == Kind::Pv
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.position.in_check()
    }

    /// From 0 while the game is open, to 1,024 where the window is so far from a draw that it is as
    /// good as decided. There the evaluation errs more, and depth matters less than a sacrifice
    /// that would end the game at once, so the search is more careful.
    #[inline(always)]
    pub fn lopsidedness(&self) -> i32 {
        let excess = self.window.alpha.get().abs() - params::lopsided_from();
        (excess * 1024 / params::lopsided_span()).clamp(0, 1024)
    }

    /// Whether the mover has a piece besides king and pawns, which makes zugzwang unlikely.
    #[inline(always)]
    pub fn has_officers(&self) -> bool {
        self.position.non_pawn_material(self.position.side_to_move()).any()
    }
}

/// What the node at one ply shares with its ancestors and descendants.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The corrected static evaluation; none in check.
    pub eval: Option<Score>,
    pub context: Context,
    /// The move being searched; none for a null move.
    pub played: Option<Move>,
    pub arrival: Arrival,
    pub precedent: Precedent,
    /// How many moves have been tried, that one included.
    pub move_count: i32,
    /// The plies by which that move is reduced.
    pub reduction: i32,
    pub excluded: Option<Move>,
    pub was_pv: bool,
    /// Whether that move belongs to a [hunt](super::hunt).
    pub is_hunting: bool,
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
pub(super) struct Stack([Frame; Ply::COUNT]);

impl Stack {
    pub fn new() -> Box<Self> {
        Box::new(Self(std::array::from_fn(|_| Frame::default())))
    }

    /// Makes a search independent of the one before it.
    pub fn forget_killers(&mut self) {
        self.0.iter_mut().for_each(|frame| frame.killer = None);
    }

    /// What the node's side has gained in evaluation by the opponent's last move, checks aside.
    #[inline(always)]
    pub fn gain(&self, node: &Node) -> Option<i32> {
        let before = self[node.ply.back(1)].eval.filter(|_| !node.in_check())?;
        Some(node.eval - -before)
    }

    /// The moves that a quiet move at `ply` is judged after.
    #[inline(always)]
    pub fn precedents(&self, ply: Ply) -> [Precedent; 4] {
        let precedent = |plies| self[ply.back(plies)].precedent;
        [precedent(1), precedent(2), precedent(4), precedent(6)]
    }

    /// The two moves that led to `ply`.
    #[inline(always)]
    pub fn sequence(&self, ply: Ply) -> [Arrival; 2] {
        [self[ply.back(2)].arrival, self[ply.back(1)].arrival]
    }

    /// Makes the line at `ply` from `mv` and the line that follows it.
    pub fn extend_line(&mut self, ply: Ply, mv: Move) {
        let (upper, lower) = self.0.split_at_mut(ply.next().index());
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
        &self.0[ply.index()]
    }
}

impl IndexMut<Ply> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.0[ply.index()]
    }
}
