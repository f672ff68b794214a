//! Reasons that are about material: the move loses some, or misses a chance to win some.

use super::Evidence;
use super::course::{Course, Gain};
use super::reason::{Point, Source};

use super::tactics::{Motif, Tactic};
use crate::types::{Color, Move};

/// Material is named as the reason only if the evaluation drops by at least this many centipawns
/// for each pawn's worth of it, up to three pawns. A smaller drop means that there is compensation,
/// so the move is bad for some other reason.
const CENTIPAWNS_PER_POINT: i32 = 35;

/// The same for material that is won without forcing moves. There only the drop in the evaluation
/// shows that the loser did not give it up on purpose.
const CENTIPAWNS_PER_SLOW_POINT: i32 = 60;

/// A tactic that takes a pawn explains at most this drop in the evaluation.
const MOST_FOR_A_PAWN: i32 = 350;

/// A reader follows this many plies. Material counts only if it is won within them, or by a tactic
/// that starts within them.
const CLEAR_PLIES: usize = 7;

impl Evidence<'_> {
    /// Finds material that the opponent wins by force in the refutation, and that the better line
    /// keeps.
    pub(super) fn lost_material(&self) -> Option<Point> {
        let opponent = !self.game.position().side_to_move();
        let gain = self.decisive_gain(&self.played(), &self.better(), opponent);
        let gain = gain.filter(|it| it.secured >= 2).map(|it| Gain {
            secured: it.secured - 1,
            kept: it.kept - 1,
            ..it
        });
        gain.and_then(|it| self.material(it, Source::Refutation))
    }

    /// Finds a tactic in the line `source` whose material cannot be called a gain or a loss, because
    /// it only takes back what the move captured, or because the other line wins as much.
    pub(super) fn tactic(&self, source: Source) -> Option<Point> {
        let before = *self.game.position();
        let (line, first, other_first) = match source {
            Source::Refutation => (
                Course::new(before.play(self.mv), self.refutation),
                self.refutation.first(),
                self.best.line.get(1),
            ),
            Source::BetterLine => (self.better(), self.best.line.first(), self.refutation.get(1)),
        };
        let side = line.positions[0].side_to_move();
        let gain =
            line.gain(side).filter(|it| it.trade.points() > 0).or_else(|| line.slow_gain(side));
        let (plies, points) = match gain {
            Some(gain) => (gain.secured, gain.trade.points()),
            // The other side strikes back elsewhere, so only the first blows are read.
            None => {
                let plies = line.moves.len().min(3);
                (plies, line.trade(plies, side).taken.first()?.points() as i32)
            }
        };
        let (tactics, _) = self.tactics(plies, source);
        let is_clear = tactics.iter().any(|it| it.ply <= 2 && it.motif != Motif::Promotion);
        let is_felt = self.is_felt(points, CENTIPAWNS_PER_SLOW_POINT);
        // A pawn is beside the point of a move that loses much more.
        let is_enough = points > 1 || self.drop() <= MOST_FOR_A_PAWN;
        (first != other_first && is_clear && is_felt && is_enough).then_some(Point::Tactic(tactics))
    }

    /// Finds material that the player wins by force in the better line, and does not win after the
    /// move that was played.
    pub(super) fn missed_material(&self) -> Option<Point> {
        let (player, &first) = (self.game.position().side_to_move(), self.best.line.first()?);
        let gain = self.decisive_gain(&self.better(), &self.played(), player)?;
        // A recapture only restores the balance, so it is not described as winning material.
        if let Some((position, previous)) = self.previous
            && let Some(taken) = position.victim(previous)
            && gain.trade.points() <= taken.points() as i32
        {
            let takes_back = |mv: Move| mv.is_capture() && mv.to() == previous.to();
            if takes_back(first) {
                return (!takes_back(self.mv)).then_some(Point::Recapture(first.to()));
            }
        }
        self.material(gain, Source::BetterLine)
    }

    /// What `side` wins in `line` and not in the `other`, if that accounts for the drop in the
    /// evaluation.
    fn decisive_gain(&self, line: &Course, other: &Course, side: Color) -> Option<Gain> {
        let anyway = balance(other, side).max(0);
        let decides = |gain: &Gain, centipawns| {
            let (points, extra) = (gain.trade.points(), gain.trade.points() - anyway);
            extra > 0 && 3 * extra >= points && self.is_felt(extra, centipawns)
        };
        // A pawn falls by force if the first move attacks it and the second takes it.
        let first = usize::from(line.positions[0].side_to_move() != side);
        let is_direct = matches!(line.moves.get(first..first + 3), Some([attack, _, capture]) if capture.is_capture() && capture.from() == attack.to());
        let forced = line.gain(side).filter(|it| decides(it, CENTIPAWNS_PER_POINT));
        let slow = line.slow_gain(side).filter(|it| {
            decides(it, CENTIPAWNS_PER_SLOW_POINT) && (it.trade.points() >= 2 || is_direct)
        });
        match (forced, slow) {
            (Some(forced), Some(slow))
                if forced.trade.points() == 1 && slow.trade.points() >= 3 =>
            {
                Some(slow)
            }
            (forced, slow) => forced.or(slow),
        }
    }

    /// Whether the evaluation drops by `centipawns` for each of `points` pawns.
    fn is_felt(&self, points: i32, centipawns: i32) -> bool {
        self.drop() >= centipawns * points.min(3)
    }

    /// Describes `gain`, whose plies count the moves of the line `source`. A long line without a
    /// tactic explains nothing.
    fn material(&self, gain: Gain, source: Source) -> Option<Point> {
        let (tactics, plies) = self.tactics(gain.secured, source);
        let (points, is_named) = (gain.trade.points(), !tactics.is_empty());
        let is_clear = match (points, is_named) {
            (1, false) => plies <= 5 && self.combination(source, plies).is_forcing(),
            (1, true) => plies <= CLEAR_PLIES,
            (_, false) => plies <= CLEAR_PLIES && self.is_felt(points, CENTIPAWNS_PER_SLOW_POINT),
            (_, true) => true,
        };
        is_clear.then_some(Point::Material { trade: gain.trade, tactics, plies, kept: gain.kept })
    }

    /// The tactics in the first `plies` moves of the line `source`, and the number of those moves up
    /// to the last capture.
    fn tactics(&self, plies: usize, source: Source) -> (Vec<Tactic>, usize) {
        let line = if source == Source::Refutation { self.refutation } else { &self.best.line };
        let last_capture = (0..plies).step_by(2).rev().find(|&ply| line[ply].is_noisy());
        let plies = last_capture.unwrap_or(0) + 1;
        let combination = self.combination(source, plies).without_last_pawns();
        let mut tactics = combination.tactics();
        tactics.retain(|it| it.ply < CLEAR_PLIES - 1 || it.motif == Motif::Promotion);
        if let Some(hidden) = combination.behind_the_capture(line.get(1).copied())
            && tactics.iter().all(|it| it.ply > 0 && it.motif.theme() != hidden.motif.theme())
        {
            tactics.insert(0, hidden);
        }
        if tactics.is_empty() {
            tactics.extend(combination.plain_means().filter(|it| it.ply <= 2));
        }
        (tactics, plies)
    }
}

/// The points that `side` has won where `line` stops being forced.
fn balance(line: &Course, side: Color) -> i32 {
    line.gain(side).map_or_else(|| line.trade(line.moves.len(), side), |it| it.trade).points()
}
