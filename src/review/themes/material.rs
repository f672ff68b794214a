//! Reasons that are about material: the move loses some, or misses a chance to win some.

use super::reason::{Evidence, Reason};
use super::tactic;
use crate::board::Position;
use crate::eval::Value;
use crate::review::material::{self, Trade};
use crate::types::{Color, Move};

/// Material is named as the reason only if the evaluation drops by at least this many centipawns
/// for each pawn's worth of material. A smaller drop means that there is compensation, so the move
/// is bad for some other reason.
const CENTIPAWNS_PER_POINT: i32 = 35;

/// At least half of the material must be won within this many plies of the start of the line.
const ONSET: usize = 6;

impl Evidence<'_> {
    /// Finds material that the opponent wins in the refutation and would not win in the better
    /// line.
    pub(super) fn lost_material(&self) -> Option<Reason> {
        let (before, &reply) = (*self.game.position(), self.refutation.first()?);
        let (opponent, after) = (!before.side_to_move(), before.play(self.mv));
        let line = self.played_line();
        let trade = gain(before, &line, opponent)?;
        let anyway = Trade::of(before, &self.best.line, opponent).points().max(0);
        if !self.explains(trade.points() - anyway) {
            return None;
        }
        let can_take_back = after.play(reply).legal_moves().iter().any(|it| it.to() == reply.to());
        match after.victim(reply) {
            Some(role)
                if trade.is_mainly(role)
                    && trade.points() + 1 >= role.points() as i32
                    && trade.promoted == 0
                    && !can_take_back
                    && !reply.is_en_passant()
                    && before.victim(self.mv).is_none_or(|it| it.points() < role.points()) =>
            {
                Some(Reason::Hangs(role, reply.to()))
            }
            _ => {
                let tactic = tactic::find(after, self.refutation, &trade);
                Some(Reason::Loses(trade, tactic))
            }
        }
    }

    /// Finds material that the player would win in the better line and does not win after the move
    /// that was played.
    pub(super) fn missed_material(&self) -> Option<Reason> {
        let (before, &first) = (*self.game.position(), self.best.line.first()?);
        let (player, line) = (before.side_to_move(), self.played_line());
        let trade = gain(before, &self.best.line, player)?;
        let anyway = Trade::of(before, &line, player).points().max(0);
        if 2 * anyway >= trade.points() || !self.explains(trade.points() - anyway) {
            return None;
        }
        // A recapture only restores the balance, so it is not described as winning material.
        if let Some(previous) = self.previous.filter(|it| it.is_capture()) {
            let takes_back = |mv: Move| mv.is_capture() && mv.to() == previous.to();
            if takes_back(first) {
                return (!takes_back(self.mv)).then_some(Reason::MissesRecapture(first.to()));
            }
        }
        let tactic = tactic::find(before, &self.best.line, &trade);
        Some(Reason::MissesGain(trade, tactic))
    }

    /// Whether the evaluation drops far enough for `points` pawns' worth of material to be the
    /// cause.
    fn explains(&self, points: i32) -> bool {
        points > 0
            && match (self.best.value, self.value) {
                (Value::Centipawns(best), Value::Centipawns(played)) => {
                    best - played >= CENTIPAWNS_PER_POINT * points
                }
                _ => true,
            }
    }
}

/// The material that `side` wins in `line`. Returns `None` unless the gain starts early and the
/// line ends in a quiet position.
fn gain(start: Position, line: &[Move], side: Color) -> Option<Trade> {
    let trade = Trade::of(start, line, side);
    let end = line.iter().fold(start, |position, &mv| position.play(mv));
    let is_soon = (1..=line.len().min(ONSET))
        .any(|plies| 2 * Trade::of(start, &line[..plies], side).points() >= trade.points());
    // A single pawn counts only if the line starts with a capture, a promotion or a check.
    // Otherwise the pawn may be given up on purpose, as in a gambit.
    let first = usize::from(start.side_to_move() != side);
    let is_forcing = line.get(first).is_some_and(|mv| mv.is_noisy())
        || line.iter().take(first + 1).fold(start, |position, &mv| position.play(mv)).in_check();
    let least = if is_forcing { 1 } else { 2 };
    (trade.points() >= least && is_soon && material::is_settled(&end)).then_some(trade)
}
