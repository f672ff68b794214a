//! A first look at every legal move: how the position stands after it, at once and when the
//! captures are over.
//!
//! This has a small quiescence search of its own, so that tuning the real search cannot change what
//! the model reads.

use super::attack_map::AttackMap;
use crate::attacks::Magic;
use crate::board::Position;
use crate::eval::{self, Evaluator, Network, wdl};
use crate::movegen::{EachMove, MoveList, Selection, generate};
use crate::types::{Move, Ply, Score};
use std::cmp::Reverse;

/// Captures are followed for this many plies after the move that is looked at.
const CAPTURE_PLIES: u8 = 4;
/// The centipawns that stand for a mate. No evaluation is further from zero.
const MATE: i32 = 6_000;

/// How one move looks, in centipawns for its player.
#[derive(Clone, Copy)]
pub struct Impression {
    pub mv: Move,
    /// The evaluation right after the move, as if nothing could be captured.
    pub at_once: i16,
    /// The evaluation after the captures that follow, or a mate in one for either side.
    pub settled: i16,
    /// The reply on which `settled` rests, unless the opponent does best to capture nothing.
    pub reply: Option<Move>,
}

/// A position, with the impression of each legal move.
pub struct TurnView {
    pub map: AttackMap,
    pub impressions: Vec<Impression>,
    /// The highest settled evaluation.
    pub best: i32,
}

impl TurnView {
    pub fn new(position: Position, impressions: Vec<Impression>) -> Self {
        let best = impressions.iter().map(|it| i32::from(it.settled)).max().unwrap_or(0);
        Self { map: AttackMap::new(position), impressions, best }
    }

    /// The impression of `mv`, if it is legal.
    pub fn find(&self, mv: Move) -> Option<&Impression> {
        self.impressions.iter().find(|it| it.mv == mv)
    }

    /// How far a move falls short of the best one.
    pub fn loss(&self, impression: &Impression) -> i32 {
        self.best - i32::from(impression.settled)
    }
}

/// Forms the impressions, with the built-in network whatever `EvalFile` says.
pub struct Onlooker {
    evaluator: Evaluator,
}

impl Default for Onlooker {
    fn default() -> Self {
        Self { evaluator: Evaluator::new(Network::embedded()).expect("out of memory") }
    }
}

impl Onlooker {
    /// Looks at every legal move of `position`.
    pub fn look_at(&mut self, position: &Position) -> TurnView {
        crate::with_simd!(|simd| self.evaluator.reset(simd, position));
        let centipawns = |score: Score| wdl::centipawns(score, position).clamp(-MATE, MATE) as i16;
        let impression = |mv| {
            let mut child = *position;
            child.make_observed(mv, self.evaluator.push());
            let at_once = self.evaluate(&child);
            let (settled, reply) = if let Some(mate) = child.mate_in_one() {
                (Score::mate_at(Ply::ROOT), Some(mate))
            } else if !child.in_check() && !child.has_legal_move() {
                (Score::DRAW, None)
            } else {
                self.quiesce(&child, at_once, [-Score::INFINITE, Score::INFINITE], CAPTURE_PLIES)
            };
            self.evaluator.pop();
            Impression { mv, at_once: centipawns(-at_once), settled: centipawns(-settled), reply }
        };
        TurnView::new(*position, position.legal_moves().into_iter().map(impression).collect())
    }

    fn evaluate(&mut self, position: &Position) -> Score {
        let output = crate::with_simd!(|simd| self.evaluator.evaluate(simd, position));
        eval::raw_eval(output, position)
    }

    /// The score and best move after up to `plies` of winning captures and of evasions.
    fn quiesce(
        &mut self,
        position: &Position,
        stand_pat: Score,
        [alpha, beta]: [Score; 2],
        plies: u8,
    ) -> (Score, Option<Move>) {
        let in_check = position.in_check();
        if plies == 0 || (!in_check && stand_pat >= beta) {
            return (stand_pat, None);
        }
        let mut best = (if in_check { Score::mated_at(Ply::ROOT) } else { stand_pat }, None);
        let (mut replies, wanted) =
            (MoveList::new(), if in_check { Selection::All } else { Selection::Noisy });
        generate(position, wanted, Magic, &mut EachMove(|mv| replies.push(mv)));
        replies.retain(|&mut mv| in_check || position.see_ge(mv, 1, Magic));
        replies
            .sort_by_key(|&mv| (Reverse(position.immediate_gain(mv)), position.mover(mv).index()));
        for mv in replies {
            let mut child = *position;
            child.make_observed(mv, self.evaluator.push());
            let (stand_pat, window) = (self.evaluate(&child), [-beta, -alpha.max(best.0)]);
            let score = -self.quiesce(&child, stand_pat, window, plies - 1).0;
            self.evaluator.pop();
            if score > best.0 {
                best = (score, Some(mv));
            }
            if score >= beta {
                break;
            }
        }
        best
    }
}

/// Whether the side that has just moved would mate, if it could move again.
pub fn threatens_mate(position: &Position) -> bool {
    let mut passed = *position;
    !position.in_check() && {
        passed.make_null();
        passed.mate_in_one().is_some()
    }
}
