//! Why a move is bad, as far as its refutation and the better line show it.

use super::analyst::Opinion;
use super::judgement::{self, SHORT_MATE};
use super::material::{self, Trade};
use super::phase::Standing;
use super::tactic::{self, Tactic};
use crate::board::{Game, Position};
use crate::eval::Value;
use crate::types::{Color, Move, Role, Square};

/// Material is given as the reason only if the value falls by so many centipawns for each pawn of
/// it. Otherwise it is a sacrifice, and the fault lies elsewhere.
const CENTIPAWNS_PER_POINT: i32 = 35;

/// At least half of the material must be gone within so many half-moves.
const ONSET: usize = 6;

/// What is wrong with a move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Reason {
    /// The refutation mates in so many moves.
    AllowsMate(u32),
    /// The better line mates in so many moves.
    MissesMate(u32),
    /// The move or its refutation ends in stalemate.
    Stalemate,
    /// The move or its refutation ends in a threefold repetition.
    Repetition,
    /// The refutation begins by taking this piece, and nothing can take back.
    Hangs(Role, Square),
    /// The opponent wins this in the refutation.
    Loses(Trade, Option<Tactic>),
    /// The better line begins by taking back on this square.
    MissesRecapture(Square),
    /// The player wins this in the better line.
    MissesGain(Trade, Option<Tactic>),
    /// The lines show nothing concrete.
    Evaluation,
}

/// A bad move with its lines.
pub(super) struct Evidence<'a> {
    /// The game before the move.
    pub game: &'a Game,
    /// The opponent's last move.
    pub previous: Option<Move>,
    pub mv: Move,
    /// The value after it, for its player.
    pub value: Value,
    pub refutation: &'a [Move],
    pub best: &'a Opinion,
}

impl Evidence<'_> {
    pub fn reason(&self) -> Reason {
        let missed_mate = match self.best.value {
            Value::Mates(moves) if !judgement::keeps_mate(self.best.value, self.value) => {
                Some(moves)
            }
            _ => None,
        };
        if let Value::IsMated(moves) = self.value {
            return Reason::AllowsMate(moves);
        }
        (self.draw())
            .or(missed_mate.filter(|&moves| moves <= SHORT_MATE).map(Reason::MissesMate))
            .or_else(|| self.lost_material())
            .or(missed_mate.map(Reason::MissesMate))
            .or_else(|| self.missed_material())
            .unwrap_or(Reason::Evaluation)
    }

    fn draw(&self) -> Option<Reason> {
        if Standing::of(self.value) != Standing::Level {
            return None;
        }
        let end = self.refutation.iter().fold(self.game.after(self.mv), |game, &mv| game.after(mv));
        if !end.position().has_legal_move() && !end.position().in_check() {
            return Some(Reason::Stalemate);
        }
        (end.occurrences() >= 3).then_some(Reason::Repetition)
    }

    fn lost_material(&self) -> Option<Reason> {
        let (before, &reply) = (*self.game.position(), self.refutation.first()?);
        let (opponent, after) = (!before.side_to_move(), before.play(self.mv));
        let line = [&[self.mv], self.refutation].concat();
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

    fn missed_material(&self) -> Option<Reason> {
        let (before, &first) = (*self.game.position(), self.best.line.first()?);
        let (player, line) = (before.side_to_move(), [&[self.mv], self.refutation].concat());
        let trade = gain(before, &self.best.line, player)?;
        let anyway = Trade::of(before, &line, player).points().max(0);
        if 2 * anyway >= trade.points() || !self.explains(trade.points() - anyway) {
            return None;
        }
        // What only makes up for the opponent's capture is not won.
        if let Some(previous) = self.previous.filter(|it| it.is_capture()) {
            let takes_back = |mv: Move| mv.is_capture() && mv.to() == previous.to();
            if takes_back(first) {
                return (!takes_back(self.mv)).then_some(Reason::MissesRecapture(first.to()));
            }
        }
        let tactic = tactic::find(before, &self.best.line, &trade);
        Some(Reason::MissesGain(trade, tactic))
    }

    /// Whether the value falls by enough for a difference of so many pawns of material to be why.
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

/// What `side` wins in `line`, if it begins to do so soon and the line ends in a quiet position.
fn gain(start: Position, line: &[Move], side: Color) -> Option<Trade> {
    let trade = Trade::of(start, line, side);
    let end = line.iter().fold(start, |position, &mv| position.play(mv));
    let is_soon = (1..=line.len().min(ONSET))
        .any(|plies| 2 * Trade::of(start, &line[..plies], side).points() >= trade.points());
    // A pawn that is won by quiet means may as well be a gambit.
    let first = usize::from(start.side_to_move() != side);
    let is_forcing = line.get(first).is_some_and(|mv| mv.is_noisy())
        || line.iter().take(first + 1).fold(start, |position, &mv| position.play(mv)).in_check();
    let least = if is_forcing { 1 } else { 2 };
    (trade.points() >= least && is_soon && material::is_settled(&end)).then_some(trade)
}
