//! Selects the root moves that keep the best tablebase result. The search then chooses among them,
//! which gives more natural play than always taking the move with the lowest DTZ.

use super::{Tablebases, Wdl};
use crate::board::{Game, Position};
use crate::endgame::repetition::spoilt_wins;
use crate::types::Move;

/// The halfmove clock at which a game is drawn.
const LIMIT: i32 = 100;
/// The search may choose a slower win only if it leaves this many plies to spare under the
/// fifty-move rule. The margin is needed because rounded DTZ values can be one ply too low.
const RESERVE: i32 = 2;

/// The root moves that the tablebases allow the search to choose from.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct RootRanking {
    /// The moves that keep the result. There is at least one.
    pub moves: Vec<Move>,
    /// The result for the side to move.
    pub wdl: Wdl,
    /// Whether the moves were ranked by DTZ. If a DTZ table is missing they are ranked by WDL
    /// alone, which ignores the halfmove clock and does not ensure progress. The search should then
    /// keep probing in the tree.
    pub by_distance: bool,
    /// The plies to the next capture, pawn move or mate. It is known only for a win or a loss that
    /// was ranked by DTZ.
    pub distance: Option<i32>,
}

/// Callbacks that can cut a ranking short, since probes can be slow on a slow disk.
#[derive(Clone, Copy)]
pub struct Interrupts<'a> {
    /// Returns true to abandon the ranking.
    pub must_end: &'a dyn Fn() -> bool,
    /// Returns true to stop looking for forced repetitions, but still finish the ranking.
    pub should_hurry: &'a dyn Fn() -> bool,
}

impl Interrupts<'_> {
    /// Never interrupts the ranking.
    pub const NONE: Self = Self { must_end: &|| false, should_hurry: &|| false };
}

/// The tablebase result of one root move, from the view of the player who makes it.
#[derive(Clone, Copy)]
struct Prospect {
    mv: Move,
    /// 1 for a win, 0 for a draw and -1 for a loss, ignoring the fifty-move rule.
    sign: i32,
    /// The value that the halfmove clock will have reached when it is next reset.
    clock: i32,
    /// The plies until that reset, including this move.
    plies: i32,
}

impl Prospect {
    fn wdl(self) -> Wdl {
        match self.sign {
            1 if self.clock <= LIMIT => Wdl::Win,
            -1 if self.clock <= LIMIT => Wdl::Loss,
            _ => Wdl::Draw,
        }
    }

    /// The sort key for moves: the result first, then the fastest win or the slowest loss. That
    /// order also applies when the fifty-move rule makes the result a draw.
    fn merit(self) -> (i32, i32) {
        (self.sign, -self.sign * self.clock)
    }
}

impl Tablebases {
    /// Ranks the legal `moves` and keeps the best. Returns `None` if there are no moves, if a
    /// needed table is missing, or if the ranking is interrupted.
    pub fn rank_root(
        &self,
        game: &Game,
        moves: &[Move],
        interrupts: Interrupts,
    ) -> Option<RootRanking> {
        if !self.covers(game.position()) {
            return None;
        }
        let prospects = |by_distance| -> Option<(Vec<_>, _)> {
            let prospect = |&mv: &Move| {
                (!(interrupts.must_end)()).then(|| self.prospect(game, mv, by_distance))?
            };
            Some((moves.iter().map(prospect).collect::<Option<_>>()?, by_distance))
        };
        let (mut prospects, by_distance) = prospects(true).or_else(|| prospects(false))?;
        self.apply_history(game, &mut prospects, interrupts.should_hurry);

        let best = *prospects.iter().max_by_key(|prospect| prospect.merit())?;
        // Once a position has been repeated, the search is evidently making no progress. From then
        // on it gets only the fastest wins.
        let may_choose = game.repeated().is_empty();
        let repeats = |mv| game.after(mv).occurrences() > 1;
        let is_good_enough = |prospect: &&Prospect| match best.wdl() {
            _ if prospect.merit() == best.merit() => true,
            _ if !by_distance => false,
            Wdl::Win => {
                may_choose
                    && prospect.sign == 1
                    && !repeats(prospect.mv)
                    && prospect.clock <= LIMIT - RESERVE
            }
            // If the fifty-move rule is far from saving the game, keep all moves. The search is
            // better than DTZ at finding the defence that delays mate longest.
            Wdl::Loss => best.clock <= LIMIT / 2,
            Wdl::Draw => false,
        };
        let moves = prospects.iter().filter(is_good_enough).map(|prospect| prospect.mv).collect();
        let distance = (by_distance && best.wdl() != Wdl::Draw).then_some(best.plies);
        Some(RootRanking { moves, wdl: best.wdl(), by_distance, distance })
    }

    /// The move that wins fastest or loses slowest by DTZ. Among equals it gains the most material.
    pub fn best_move(&self, game: &Game) -> Option<Move> {
        let position = game.position();
        let prospects: Option<Vec<_>> =
            position.legal_moves().into_iter().map(|mv| self.prospect(game, mv, true)).collect();
        let rank = |it: &Prospect| (it.merit(), position.immediate_gain(it.mv));
        prospects?.into_iter().max_by_key(rank).map(|best| best.mv)
    }

    /// Reclassifies as draws those of the best moves after which the losing side can force a
    /// threefold repetition.
    fn apply_history(
        &self,
        game: &Game,
        prospects: &mut [Prospect],
        should_hurry: &dyn Fn() -> bool,
    ) {
        let (mover, best) =
            (game.position().side_to_move(), prospects.iter().map(|it| it.wdl()).max());
        let winner = match best {
            Some(Wdl::Win) => mover,
            Some(Wdl::Loss) => !mover,
            _ => return,
        };
        let may_win = |position: &Position| {
            let win = if position.side_to_move() == winner { Wdl::Win } else { Wdl::Loss };
            self.wdl_at_clock_zero(position).is_none_or(|wdl| wdl == win)
        };
        let moves =
            Vec::from_iter(prospects.iter().filter(|it| Some(it.wdl()) == best).map(|it| it.mv));
        let spoilt = spoilt_wins(game, &moves, winner, &may_win, should_hurry);
        prospects.iter_mut().filter(|it| spoilt.contains(&it.mv)).for_each(|it| it.sign = 0);
    }

    fn prospect(&self, game: &Game, mv: Move, by_distance: bool) -> Option<Prospect> {
        let next = game.after(mv);
        let after_move = i32::from(game.position().halfmove_clock()) + 1;
        let (sign, clock, plies) = if next.position().is_checkmate() {
            (1, 0, 1)
        } else if next.is_drawn_by_rule() {
            (0, 0, 0)
        } else if !by_distance {
            (Wdl::Draw as i32 - self.wdl_at_clock_zero(next.position())? as i32, 0, 0)
        } else {
            let dtz = self.probe_dtz(next.position())?;
            let (sign, plies) = (-dtz.plies.signum(), dtz.plies.abs());
            if next.position().halfmove_clock() == 0 {
                (sign, if plies > LIMIT { plies } else { after_move.min(LIMIT) }, 1)
            } else {
                // A rounded DTZ may be one ply too low. Assume that the winner makes the move that
                // resets the clock, as it nearly always does, and add a ply if the parity
                // disagrees.
                let is_short = dtz.is_rounded && (plies % 2 == 1) == (sign == 1);
                (sign, after_move + plies + i32::from(is_short), plies + 1)
            }
        };
        Some(Prospect { mv, sign, clock, plies })
    }
}
