//! The state of one node, and the way in which a step ends the node early.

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

/// The alpha-beta window. A value inside it is needed exactly, and one outside it only as a bound.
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

/// The expected type of a node, in Knuth and Moore's classification.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum NodeType {
    /// On the principal variation: it needs an exact score and a line.
    Pv,
    /// A cut node: some move is expected to reach beta.
    Cut,
    /// An all-node: no move is expected to raise alpha.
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
    /// The node's TT entry. After a miss it is an entry without a bound.
    pub tt_entry: TtEntry,
    /// The entry's move, if it is legal.
    pub tt_move: Option<Move>,
    /// The plies by which the TT move was extended. It is negative after a negative extension.
    pub tt_extension: i32,
    /// Whether the position is or has been on a principal variation.
    pub tt_pv: bool,
    /// The corrected static evaluation; minus infinity in check.
    pub static_eval: Score,
    /// The static eval, replaced by the TT score if that score's bound makes it the better
    /// estimate.
    pub adjusted_eval: Score,
    /// The absolute value of the eval's correction. A large one suggests that the eval is
    /// unreliable.
    pub correction_size: i32,
    /// The static eval minus the one two plies earlier (four, if that node was in check). It is
    /// zero in check.
    pub improvement: i32,
    pub threats: Threats,
    /// The squares from which the side to move gives check. They are set just before the move loop.
    pub checks: CheckSquares,
    /// The bounds that recognizers or tablebases have proved. The node's score is clamped to them.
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

    /// [`Self::improvement`], clamped for use in pruning margins. A larger swing comes from a
    /// capture, and says little about the trend.
    #[inline(always)]
    pub fn trend(&self) -> i32 {
        self.improvement.clamp(-100, 300)
    }

    /// Eight minus the number of pieces other than kings and pawns, so it grows towards the
    /// endgame. With fewer pieces the eval is less reliable and depth is cheaper, so the search
    /// prunes and reduces less.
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

/// The results of the move loop so far.
pub struct MoveResults {
    pub best_score: Score,
    /// The move that raised alpha last.
    pub best_move: Option<Move>,
    /// The number of moves that were searched or pruned.
    pub count: i32,
    /// The first 32 moves that were searched and did not raise alpha. They get history penalties.
    pub failures: ArrayVec<Move, 32>,
}

impl MoveResults {
    #[inline(always)]
    pub fn new(node: &Node) -> Self {
        Self { best_score: node.proven.alpha, best_move: None, count: 0, failures: ArrayVec::new() }
    }

    /// Whether the best score is exact, a lower bound or an upper bound.
    #[inline(always)]
    pub fn bound(&self, node: &Node) -> Bound {
        match self.best_move {
            _ if self.best_score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}
