//! The loop over a node's moves.

use super::history::Arrival;
use super::node::{Kind, Node, Step, Stopped, Window, settle};
use super::picker::Picker;
use super::reduction::Reduction;
use super::worker::Search;
use super::{params, pruning};
use crate::attacks::Backend;
use crate::board::{CheckSquares, Position};
use crate::types::{Bound, Depth, Move, Score};
use arrayvec::ArrayVec;

/// A move about to be searched.
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// Whether the moved piece gives check.
    pub is_check: bool,
    /// Its record.
    pub history: i32,
    /// Its reduction before the node is taken into account.
    pub reduction: Reduction,
}

impl Candidate {
    /// Whether the move neither changes the material nor checks.
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        !self.mv.is_noisy() && !self.is_check
    }

    /// About the depth at which the move would be searched.
    #[inline(always)]
    pub fn reduced_depth(&self, node: &Node) -> Depth {
        (node.depth - self.reduction.plies()).clamp(Depth::ZERO, node.depth)
    }
}

/// What the moves have given so far.
pub(super) struct Tally {
    pub best_score: Score,
    /// The move that raised alpha last.
    pub best_move: Option<Move>,
    /// The moves tried or pruned.
    pub count: i32,
    /// The first moves that were searched and did not raise alpha.
    pub failures: ArrayVec<Move, 32>,
}

impl Tally {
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

impl Search<'_> {
    /// Searches the moves until one reaches beta. Settles a node that has none.
    #[inline(always)]
    pub fn search_moves(
        &mut self,
        backend: impl Backend,
        node: &mut Node,
        tally: &mut Tally,
    ) -> Step {
        node.checks = CheckSquares::new(node.position, backend);
        let mut picker = Picker::new(node, None);
        while let Some(mv) = picker.next(backend, self, node) {
            if Some(mv) == node.excluded || (node.is_root() && !self.root.is_open(mv)) {
                continue;
            }
            tally.count += 1;

            let candidate = self.candidate(node, mv, tally.count);
            if self.is_pruned(backend, node, &candidate, &mut picker, tally) {
                continue;
            }
            let extension = if Some(mv) == node.hash_move {
                self.singular_extension(backend, node, mv)?
            } else {
                0
            };

            if node.is_root() {
                self.begin_root_move(mv, tally.count);
            }
            let mut child = *node.position;
            self.descend(node, mv, &mut child);
            let depth = node.depth - 1 + extension;
            let score =
                self.search_child(backend, node, &child, &candidate, depth, tally.best_score)?;
            self.ascend();
            if node.is_root() {
                self.end_root_move(node, mv, score);
            }

            if self.record(node, tally, mv, score) {
                break;
            }
        }
        match tally.count {
            0 if node.excluded.is_some() => settle(node.window.alpha),
            0 if node.in_check() => settle(Score::mated_at(node.ply)),
            0 => settle(self.draw_score(node.ply)),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let history = if mv.is_noisy() {
            self.histories.noisy(node.position, mv)
        } else {
            self.histories.quiet(&self.stack[node.ply].context, mv, Arrival::of(node.position, mv))
        };
        Candidate {
            mv,
            number,
            is_check: node.checks.is_direct_check(node.position, mv),
            history,
            reduction: Reduction::base(node, number, mv.is_noisy(), history),
        }
    }

    /// Applies the rules for single moves. None is pruned until some move has avoided mate.
    #[inline(always)]
    fn is_pruned(
        &self,
        backend: impl Backend,
        node: &Node,
        candidate: &Candidate,
        picker: &mut Picker,
        tally: &mut Tally,
    ) -> bool {
        if !self.may_prune(node)
            || candidate.number == 1
            || tally.best_score.is_loss()
            || !node.has_officers()
        {
            return false;
        }
        if pruning::is_late(node, candidate.number) {
            picker.skip_quiets();
        }
        if candidate.is_quiet() {
            if let Some(hope) = pruning::futile_quiet(node, candidate) {
                tally.best_score = tally.best_score.max(Score::eval(hope.get()));
                picker.skip_quiets();
                return true;
            } else if pruning::has_bad_record(node, candidate) {
                return true;
            }
        } else if picker.is_past_good_noisy() && pruning::is_futile_capture(node, candidate) {
            return true;
        }
        picker.is_past_good_noisy() && pruning::loses_too_much(backend, node, candidate)
    }

    /// The first move gets the whole window. The others have only to be proved worse, which a null
    /// window at reduced depth does cheaply; one that resists is searched again in earnest.
    #[inline(always)]
    fn search_child(
        &mut self,
        backend: impl Backend,
        node: &Node,
        child: &Position,
        candidate: &Candidate,
        mut depth: Depth,
        best_score: Score,
    ) -> Result<Score, Stopped> {
        let (ply, alpha) = (node.ply.next(), node.window.alpha);
        let scout = -Window::reaching(alpha + 1);
        self.stack[node.ply].move_count = candidate.number;
        let least = self.follow_hunt(backend, node, candidate.mv, child);
        depth = depth.max(least);

        let mut score = Score::INFINITE;
        if self.prunes && node.depth >= 2 && candidate.number > 1 {
            let reduction = self.late_move_reduction(node, candidate, child.in_check());
            let most = depth + i32::from(node.is_pv());
            let reduced = (depth - reduction.plies()).min(most).max(least).max(Depth::ONE);
            self.stack[node.ply].reduction = depth.get() - reduced.get();
            score = -self.search(backend, child, ply, reduced, scout, Kind::Cut)?;
            self.stack[node.ply].reduction = 0;
            if score > alpha {
                // A move that surprises by much gets a ply more, and one that barely does a ply less.
                if !node.is_root() {
                    depth += i32::from(
                        reduced < depth && score > best_score + params::deeper_margin() + depth * 2,
                    );
                    depth -=
                        i32::from(depth > 1 && score < best_score + params::shallower_margin());
                }
                if reduced < depth {
                    score =
                        -self.search(backend, child, ply, depth, scout, node.kind.opposite())?;
                    self.learn_from_re_search(node, candidate.mv, score);
                }
            }
        } else if !node.is_pv() || candidate.number > 1 {
            score = -self.search(backend, child, ply, depth, scout, node.kind.opposite())?;
        }
        if node.is_pv() && score > alpha {
            // A mate that the table knows must not slip over the horizon, or its line is lost.
            if self.may_extend(ply)
                && (score.is_decisive() && candidate.number > 1 || node.entry.score.is_decisive())
            {
                depth = depth.max(Depth::ONE);
            }
            score = -self.search(backend, child, ply, depth, -node.window, Kind::Pv)?;
        }
        Ok(score)
    }

    /// Takes a move's score into account, and says whether it ends the node.
    #[inline(always)]
    fn record(&mut self, node: &mut Node, tally: &mut Tally, mv: Move, score: Score) -> bool {
        tally.best_score = tally.best_score.max(score);
        if score <= node.window.alpha {
            // Later failures teach little, and are dropped when the list is full.
            let _ = tally.failures.try_push(mv);
            return false;
        }
        tally.best_move = Some(mv);
        if node.is_pv() {
            self.stack.extend_line(node.ply, mv);
        }
        if score >= node.window.beta {
            self.stack[node.ply].cutoffs += 1;
            return true;
        }
        node.window.alpha = score;
        // With one good move in hand, a second is less likely.
        if self.prunes
            && !node.is_root()
            && node.depth > 2
            && node.depth < 14
            && !score.is_decisive()
        {
            node.depth -= 1;
        }
        false
    }

    /// The node's final score, which is stored unless some moves were left out.
    #[inline(always)]
    pub fn conclude(&mut self, node: &mut Node, tally: &Tally) -> Score {
        let (bound, beta) = (tally.bound(node), node.window.beta);
        let mut score = tally.best_score;
        if self.prunes
            && bound == Bound::Lower
            && !node.is_root()
            && !score.is_decisive()
            && !beta.is_decisive()
        {
            // A shallow search overstates how far it passed beta.
            score = score.towards(beta, 1, node.depth.get() + 1);
        }
        score = score.max(node.proven.alpha).min(node.proven.beta);
        // If every reply fails, the parent's move was good and may join the principal variation.
        node.was_pv |=
            bound == Bound::Upper && node.depth > 3 && self.stack[node.ply.back(1)].was_pv;
        if node.excluded.is_none() && !(node.is_root() && self.root.is_partial()) {
            self.store(node, node.depth, score, bound, tally.best_move);
            self.learn_eval_error(node, tally, score);
        }
        score
    }
}
