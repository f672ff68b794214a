//! Chooses the root moves that keep the best result. The search picks among them, which plays more
//! naturally than the shortest way to a capture does.

use super::{Tablebases, Wdl};
use crate::board::Game;
use crate::types::Move;

/// The halfmove clock at which a game is drawn.
const LIMIT: i32 = 100;
/// What a free choice keeps in hand, since rounded tables can lose a ply on the way.
const RESERVE: i32 = 2;

/// The best of the root's moves.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct RootRanking {
    /// The moves that keep the result. There is at least one.
    pub moves: Vec<Move>,
    /// The result.
    pub wdl: Wdl,
    /// False when a DTZ table is missing. The halfmove clock is then not counted, and the moves
    /// need not make progress, so the search should go on probing.
    pub by_distance: bool,
}

/// Where a move leads, for the player who makes it.
#[derive(Clone, Copy)]
struct Prospect {
    mv: Move,
    /// 1 for a win, 0 for a draw and -1 for a loss, the fifty-move rule aside.
    sign: i32,
    /// What the halfmove clock will have counted to when it is next reset.
    clock: i32,
    repeats: bool,
}

impl Prospect {
    fn wdl(self) -> Wdl {
        match self.sign {
            1 if self.clock <= LIMIT => Wdl::Win,
            -1 if self.clock <= LIMIT => Wdl::Loss,
            _ => Wdl::Draw,
        }
    }

    /// The winner hurries and the loser delays, also when the fifty-move rule will save the loser.
    fn merit(self) -> (i32, i32) {
        (self.sign, -self.sign * self.clock)
    }
}

impl Tablebases {
    /// The best of the legal `moves`, or `None` if there are none or a table is missing.
    pub fn rank_root(&self, game: &Game, moves: &[Move]) -> Option<RootRanking> {
        if !self.covers(game.position()) {
            return None;
        }
        self.rank_by_distance(game, moves).or_else(|| self.rank_by_result(game, moves))
    }

    fn rank_by_distance(&self, game: &Game, moves: &[Move]) -> Option<RootRanking> {
        let prospects: Vec<_> =
            moves.iter().map(|&mv| self.prospect(game, mv)).collect::<Option<_>>()?;
        let best = *prospects.iter().max_by_key(|prospect| prospect.merit())?;
        // A repetition shows that the search does not find the way by itself.
        let may_choose = !game.has_repeated();
        let is_good_enough = |prospect: &&Prospect| match best.wdl() {
            _ if prospect.merit() == best.merit() => true,
            Wdl::Win => {
                may_choose
                    && prospect.sign == 1
                    && !prospect.repeats
                    && prospect.clock <= LIMIT - RESERVE
            }
            // Far from the fifty-move rule, the search knows better which defence lasts longest.
            Wdl::Loss => best.clock <= LIMIT / 2,
            Wdl::Draw => false,
        };
        let moves = prospects.iter().filter(is_good_enough).map(|prospect| prospect.mv).collect();
        Some(RootRanking { moves, wdl: best.wdl(), by_distance: true })
    }

    fn prospect(&self, game: &Game, mv: Move) -> Option<Prospect> {
        let mut next = game.clone();
        next.play(mv);
        let after_move = i32::from(game.position().halfmove_clock()) + 1;
        let (sign, clock) = if next.position().is_checkmate() {
            (1, 0)
        } else if next.is_drawn_by_rule() {
            (0, 0)
        } else {
            let dtz = self.probe_dtz(next.position())?;
            let (sign, plies) = (-dtz.plies.signum(), dtz.plies.abs());
            if next.position().halfmove_clock() == 0 {
                (sign, if plies > LIMIT { plies } else { after_move.min(LIMIT) })
            } else {
                // Rounding hides whose move resets the clock. Nearly always it is the winner's.
                let is_short = dtz.is_rounded && (plies % 2 == 1) == (sign == 1);
                (sign, after_move + plies + i32::from(is_short))
            }
        };
        Some(Prospect { mv, sign, clock, repeats: next.occurrences() > 1 })
    }

    fn rank_by_result(&self, game: &Game, moves: &[Move]) -> Option<RootRanking> {
        let result = |&mv: &Move| {
            let mut next = game.clone();
            next.play(mv);
            if next.is_drawn_by_rule() && !next.position().is_checkmate() {
                return Some((mv, Wdl::Draw));
            }
            Some((mv, -self.wdl_at_clock_zero(next.position())?))
        };
        let results: Vec<_> = moves.iter().map(result).collect::<Option<_>>()?;
        let wdl = results.iter().map(|result| result.1).max()?;
        let moves =
            results.iter().filter(|result| result.1 == wdl).map(|result| result.0).collect();
        Some(RootRanking { moves, wdl, by_distance: false })
    }
}
