//! Chooses the root moves that keep the best result. The search picks among them, which plays more
//! naturally than the shortest way to a capture does.

use super::{Tablebases, Wdl};
use crate::board::{Game, Position};
use crate::endgame::repetition::spoilt_wins;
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
    /// In a win or loss by distance: the plies to the next capture, pawn move or mate.
    pub distance: Option<i32>,
}

/// What may cut a ranking short, since a probe can wait for a slow disk.
#[derive(Clone, Copy)]
pub struct Interrupts<'a> {
    /// Whether to give the ranking up.
    pub must_end: &'a dyn Fn() -> bool,
    /// Whether to look no further for repetitions that can be forced.
    pub should_hurry: &'a dyn Fn() -> bool,
}

impl Interrupts<'_> {
    /// There is all the time in the world.
    pub const NONE: Self = Self { must_end: &|| false, should_hurry: &|| false };
}

/// Where a move leads, for the player who makes it.
#[derive(Clone, Copy)]
struct Prospect {
    mv: Move,
    /// 1 for a win, 0 for a draw and -1 for a loss, the fifty-move rule aside.
    sign: i32,
    /// What the halfmove clock will have counted to when it is next reset.
    clock: i32,
    /// The plies until then, this move included.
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

    /// The winner hurries and the loser delays, also when the fifty-move rule will save the loser.
    fn merit(self) -> (i32, i32) {
        (self.sign, -self.sign * self.clock)
    }
}

impl Tablebases {
    /// The best of the legal `moves`, or `None` if there are none, a table is missing or time is up.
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
        // A repetition shows that the search does not find the way by itself.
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
            // Far from the fifty-move rule, the search knows better which defence lasts longest.
            Wdl::Loss => best.clock <= LIMIT / 2,
            Wdl::Draw => false,
        };
        let moves = prospects.iter().filter(is_good_enough).map(|prospect| prospect.mv).collect();
        let distance = (by_distance && best.wdl() != Wdl::Draw).then_some(best.plies);
        Some(RootRanking { moves, wdl: best.wdl(), by_distance, distance })
    }

    /// Makes draws of the best result's moves after which the loser can force a repetition.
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
                // Rounding hides whose move resets the clock. Nearly always it is the winner's.
                let is_short = dtz.is_rounded && (plies % 2 == 1) == (sign == 1);
                (sign, after_move + plies + i32::from(is_short), plies + 1)
            }
        };
        Some(Prospect { mv, sign, clock, plies })
    }
}
