//! A player that looks at only a few moves, for games several times as quick as those of a search.
//!
//! A network learns most from new pawn structures and new material, and those come with moves
//! played, not with nodes searched. A quiet move that was good two plies ago is likely to be good
//! now, so this player remembers how each did. It looks at the best few, and now and then at the rest.

use std::cmp::Reverse;
use std::io;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::self_play::Leaf;
use crate::attacks::Magic;
use crate::board::{Game, Position, Threats};
use crate::eval::{Evaluator, Network};
use crate::movegen::{EachMove, MAX_MOVES, MoveList, Selection, generate};
use crate::random::Draw;
use crate::types::{Move, Ply, Score};

/// The moves that are looked at in a position.
const BREADTH: usize = 8;
/// A move's rank rises by this many units of score for each ply in which it is not looked at.
const PATIENCE: i32 = 6;
/// A move that was further than this behind the best is remembered as this far behind.
const MAX_LOSS: i32 = 120;
/// Ranks are blurred by up to this much, so that no two games are alike.
const BLUR: usize = 24;
/// What is added to the rank of a capture or promotion, and of a move by a piece under attack. It
/// is taken from the rank of a move that loses material.
const URGENCY: i32 = 1000;
/// Up to twice as many are looked at while the best so far is this much worse than the last score.
const ALARM: i32 = 100;
/// Captures are followed for this many plies after the move that is looked at.
const CAPTURE_PLIES: u8 = 4;

/// How a move did when it was last looked at.
#[derive(Clone, Copy)]
struct Memory {
    ply: i32,
    /// How far it was behind the best move.
    loss: i32,
}

/// The player.
pub(super) struct Glance {
    evaluator: Evaluator,
    /// By piece and target square, in this game.
    memories: [[Option<Memory>; 64]; 12],
    /// The score of the last move, for its player.
    last_score: Score,
    pub leaves: Vec<Leaf>,
}

impl Glance {
    pub fn new(network: Arc<Network>) -> io::Result<Self> {
        let evaluator = Evaluator::new(network)?;
        Ok(Self {
            evaluator,
            memories: [[None; _]; _],
            last_score: Score::DRAW,
            leaves: Vec::new(),
        })
    }

    /// The position after up to `plies` of this player's moves, which differ from call to call.
    pub fn wander(&mut self, start: Position, plies: usize, random: &mut impl Draw) -> Position {
        let mut game = Game::new(start);
        while game.moves().len() < plies
            && let Some((mv, _)) = self.choose(&game, random)
        {
            game.make(mv);
        }
        *game.position()
    }

    /// The move to play and its score, or nothing if there is no legal move.
    pub fn choose(&mut self, game: &Game, random: &mut impl Draw) -> Option<(Move, Score)> {
        let (position, ply) = (game.position(), game.moves().len() as i32);
        if ply == 0 {
            (self.memories, self.last_score) = ([[None; _]; _], Score::DRAW);
        }
        crate::with_simd!(|simd| self.evaluator.reset(simd, position));
        let mut scored = ArrayVec::<_, MAX_MOVES>::new();
        let mut best: Option<(Move, Score)> = None;
        for mv in self.candidates(game, random) {
            let alpha = best.map_or(-Score::INFINITE, |(_, score)| score);
            if scored.len() >= BREADTH && alpha >= -self.last_score - ALARM {
                break;
            }
            let score = self.score_of(position, mv, [alpha, Score::INFINITE], CAPTURE_PLIES);
            scored.push((mv, score));
            if score > alpha {
                best = Some((mv, score));
            }
        }
        let (_, best_score) = best?;
        self.last_score = best_score;
        for (mv, score) in scored {
            *self.memory(position, mv) =
                Some(Memory { ply, loss: (best_score - score).min(MAX_LOSS) });
        }
        best
    }

    fn memory(&mut self, position: &Position, mv: Move) -> &mut Option<Memory> {
        &mut self.memories[position.mover(mv).index()][mv.to().index()]
    }

    /// The moves that may be looked at, the most promising first.
    fn candidates(&mut self, game: &Game, random: &mut impl Draw) -> MoveList {
        let (position, ply) = (game.position(), game.moves().len() as i32);
        let threats = Threats::new(position, Magic);
        let last_move = game.moves().iter().nth_back(1);
        let mut ranked = ArrayVec::<_, MAX_MOVES>::new();
        for mv in moves(position, Selection::All) {
            let is_safe = !threats.all.contains(mv.to()) || position.see_ge(mv, 0, Magic);
            let goes_back =
                last_move.is_some_and(|last| (last.to(), last.from()) == (mv.from(), mv.to()));
            let urgency = if !is_safe {
                -URGENCY
            } else if mv.is_noisy() {
                2 * URGENCY
            } else if threats.outranked(position).contains(mv.from()) {
                URGENCY
            } else if goes_back {
                -URGENCY / 2
            } else {
                0
            };
            let remembered =
                self.memory(position, mv).map_or(0, |it| PATIENCE * (ply - it.ply) - it.loss);
            ranked.push((Reverse(urgency + remembered + random.below(BLUR) as i32), mv));
        }
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        ranked.iter().take(2 * BREADTH).map(|&(_, mv)| mv).collect()
    }

    /// The score of `mv` for its player, within `window`, after at most `plies` of captures.
    fn score_of(&mut self, position: &Position, mv: Move, window: [Score; 2], plies: u8) -> Score {
        let mut child = *position;
        child.make_observed(mv, self.evaluator.push());
        let score = -self.quiesce(&child, [-window[1], -window[0]], plies);
        self.evaluator.pop();
        score
    }

    fn quiesce(&mut self, position: &Position, [alpha, beta]: [Score; 2], plies: u8) -> Score {
        let in_check = position.in_check();
        let mut best = Score::mated_at(Ply::ROOT);
        if !in_check || plies == 0 {
            best = crate::with_simd!(|simd| self.evaluator.evaluate(simd, position));
            if !in_check {
                self.leaves.push(Leaf::new(position, best));
            }
            if best >= beta || plies == 0 {
                return best;
            }
        }
        let mut replies = moves(position, if in_check { Selection::All } else { Selection::Noisy });
        replies.retain(|&mut mv| in_check || position.see_ge(mv, 1, Magic));
        replies.sort_unstable_by_key(|&mv| Reverse(position.immediate_gain(mv)));
        for mv in replies {
            best = best.max(self.score_of(position, mv, [alpha.max(best), beta], plies - 1));
            if best >= beta {
                break;
            }
        }
        best
    }
}

fn moves(position: &Position, selection: Selection) -> MoveList {
    let mut moves = MoveList::new();
    generate(position, selection, Magic, &mut EachMove(|mv| moves.push(mv)));
    moves
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::random::stream;
    use crate::testing::plain_network;
    use crate::train::datagen::openings;

    #[test]
    fn it_wins_material_saves_its_own_and_mates() {
        let (mut glance, mut random) = (Glance::new(Network::embedded()).unwrap(), stream(1, 0));
        for (fen, expected) in [
            ("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -", "f3"),
            ("rnbqkb1r/pppppp1p/5np1/7Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -", "h5"),
            ("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -", "h5"),
        ] {
            for _ in 0..10 {
                let (mv, _) = glance.choose(&Game::new(fen.parse().unwrap()), &mut random).unwrap();
                assert_eq!(mv.from().to_string(), expected, "{fen}");
            }
        }
        assert!(glance.leaves.iter().all(|leaf| !leaf.position.in_check()));
    }

    #[test]
    fn its_openings_differ_and_are_more_level_than_random_ones() {
        // The plain evaluation never changes, so neither do the games.
        let (mut glance, mut random) = (Glance::new(plain_network()).unwrap(), stream(1, 0));
        let start = Position::start();
        let sensible: Vec<_> = (0..50).map(|_| glance.wander(start, 14, &mut random)).collect();
        // The likeliest openings can come up twice.
        assert!(sensible.iter().map(Position::key).collect::<HashSet<_>>().len() >= 48);
        let careless =
            (0..50).map(|_| openings::after_random_moves(&start, 14, &mut random)).collect();
        let [sensible, careless] = [sensible, careless].map(|positions: Vec<_>| {
            let lead = |position| glance.choose(&Game::new(position), &mut random).unwrap().1;
            positions.into_iter().map(lead).map(|score| score.get().abs()).sum::<i32>()
        });
        assert!(3 * sensible < 2 * careless, "{sensible} against {careless}");
    }
}
