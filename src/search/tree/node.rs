//! The state of one node, and how its steps end it.

use crate::board::{CheckSquares, Position, Threats};
use crate::search::time::Stopped;
use crate::search::tt::TtEntry;
use crate::types::{Bound, Depth, Move, Ply, Score};
use arrayvec::ArrayVec;
use std::ops::Neg;

/// Why a node ends before all its steps have run.
pub enum Exit {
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
pub type NodeFlow<T = ()> = Result<T, Exit>;

/// Ends the node with `score`.
#[inline(always)]
pub fn settle<T>(score: Score) -> NodeFlow<T> {
    Err(Exit::Settled(score))
}

/// The score of a node, whether its steps ended early or not.
#[inline(always)]
pub fn outcome(steps: NodeFlow<Score>) -> Result<Score, Stopped> {
    match steps {
        Ok(score) | Err(Exit::Settled(score)) => {
            debug_assert!(-Score::INFINITE < score && score < Score::INFINITE);
            Ok(score)
        }
        Err(Exit::Stopped) => Err(Stopped),
    }
}

/// The scores that matter: a value outside them is only needed as a bound.
#[derive(Clone, Copy, Debug)]
pub struct Window {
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
pub enum NodeType {
    /// On the principal variation: it needs an exact score and a line.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl NodeType {
    /// The type of a child that is searched with a null window and no reduction.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// One position in the tree, with what the steps have found out so far.
pub struct Node<'a> {
    pub position: &'a Position,
    pub ply: Ply,
    pub depth: Depth,
    pub window: Window,
    pub kind: NodeType,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    /// What the TT knows; an entry with no bound if it knows nothing.
    pub tt_entry: TtEntry,
    /// The entry's move, if it is legal.
    pub tt_move: Option<Move>,
    /// The plies by which the TT move was extended; below zero if it was cut short.
    pub tt_extension: i32,
    /// Whether the position is or has been on a principal variation.
    pub tt_pv: bool,
    /// The corrected static evaluation; minus infinity in check.
    pub static_eval: Score,
    /// The TT-adjusted eval: the entry's score, where that is a better guess than the static eval.
    pub adjusted_eval: Score,
    /// How far the evaluation was corrected: a measure of how hard the position is.
    pub correction_size: i32,
    /// By how much the evaluation is better than on this side's last move; zero in check.
    pub improvement: i32,
    pub threats: Threats,
    /// Found when the moves are about to be searched.
    pub checks: CheckSquares,
    /// What endgame knowledge has proved: the value is within these scores.
    pub proven: Window,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(
        position: &'a Position,
        ply: Ply,
        depth: Depth,
        window: Window,
        kind: NodeType,
    ) -> Self {
        debug_assert!(Window::FULL.alpha <= window.alpha && window.beta <= Window::FULL.beta);
        debug_assert!(window.alpha < window.beta, "the window is empty");
        debug_assert!(kind == NodeType::Pv || window.alpha + 1 == window.beta);
        debug_assert!(ply <= Ply::MAX && depth >= 0 && depth <= Depth::MAX);
        Self {
            position,
            ply,
            depth,
            window,
            kind,
            excluded: None,
            tt_entry: TtEntry::MISS,
            tt_move: None,
            tt_extension: 0,
            tt_pv: kind == NodeType::Pv || ply == Ply::ROOT,
            static_eval: -Score::INFINITE,
            adjusted_eval: -Score::INFINITE,
            correction_size: 0,
            improvement: 0,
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
        self.kind == NodeType::Pv
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.position.in_check()
    }

    #[inline(always)]
    pub fn is_improving(&self) -> bool {
        self.improvement > 0
    }

    /// The improvement as far as it may shift a margin: a greater swing is a capture, not a trend.
    #[inline(always)]
    pub fn trend(&self) -> i32 {
        self.improvement.clamp(-100, 300)
    }

    /// How many pieces fewer than in a middlegame there are, pawns aside. On an emptier board the
    /// evaluation is less sure, and depth is cheaper.
    #[inline(always)]
    pub fn emptiness(&self) -> i32 {
        8 - self.position.non_pawn_count() as i32
    }

    /// Whether the mover has a piece besides king and pawns, which makes zugzwang unlikely.
    #[inline(always)]
    pub fn has_non_pawn_material(&self) -> bool {
        self.position.non_pawn_material(self.position.side_to_move()).any()
    }
}

/// What the moves have given so far.
pub struct MoveResults {
    pub best_score: Score,
    /// The move that raised alpha last.
    pub best_move: Option<Move>,
    /// The moves tried or pruned.
    pub count: i32,
    /// The first moves that were searched and did not raise alpha.
    pub failures: ArrayVec<Move, 32>,
}

impl MoveResults {
    #[inline(always)]
    pub fn new(node: &Node) -> Self {
        Self { best_score: node.proven.alpha, best_move: None, count: 0, failures: ArrayVec::new() }
    }

    /// What the best score says about the node's value.
    #[inline(always)]
    pub fn bound(&self, node: &Node) -> Bound {
        match self.best_move {
            _ if self.best_score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}
