//! Scores in the units that users see. Every output converts its scores here.

use super::wdl;
use crate::board::Position;
use crate::types::{Color, Score};
use std::fmt;
use std::ops::Neg;

/// A score in the units that people read, for one of the players.
///
/// ```
/// # use ravelin::Value;
/// assert_eq!(Value::Centipawns(35).to_string(), "0.35");
/// assert_eq!(-Value::Mates(3), Value::IsMated(3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Value {
    /// An evaluation, in which 100 is about an even chance of winning.
    Centipawns(i32),
    /// The player reaches, in so many plies, a position that the tablebases call won.
    TablebaseWin(u32),
    /// The same for a lost one.
    TablebaseLoss(u32),
    /// The player mates in so many moves.
    Mates(u32),
    /// The player is mated in so many moves.
    IsMated(u32),
}

impl Value {
    /// The centipawns that stand for a tablebase win.
    #[doc(hidden)]
    pub const TABLEBASE_WIN: i32 = 20_000;
    /// The largest evaluation that is shown. It is below the centipawns of any tablebase win.
    const MAX_CENTIPAWNS: i32 = Self::TABLEBASE_WIN - 1001;

    /// The value of `score` for the side to move in `position`.
    #[doc(hidden)]
    pub fn new(score: Score, position: &Position) -> Self {
        let win = if let Some(moves) = score.moves_to_mate() {
            Self::Mates(moves.unsigned_abs())
        } else if let Some(plies) = score.plies_to_tablebase() {
            Self::TablebaseWin(plies.unsigned_abs())
        } else {
            let most = Self::MAX_CENTIPAWNS;
            return Self::Centipawns(wdl::centipawns(score, position).clamp(-most, most));
        };
        if score.is_win() { win } else { -win }
    }

    /// The value for White, if this is the value for `player`.
    ///
    /// ```
    /// # use ravelin::{Color, Value};
    /// assert_eq!(Value::Centipawns(35).for_white(Color::Black), Value::Centipawns(-35));
    /// ```
    pub fn for_white(self, player: Color) -> Self {
        if player == Color::White { self } else { -self }
    }

    /// The centipawns, or else the moves to mate, which are negative for the player who is mated.
    #[cfg(feature = "cli")]
    pub(crate) fn cp_and_mate(self) -> (Option<i32>, Option<i32>) {
        match self {
            Self::Centipawns(centipawns) => (Some(centipawns), None),
            Self::TablebaseWin(_) => (Some(Self::TABLEBASE_WIN), None),
            Self::TablebaseLoss(_) => (Some(-Self::TABLEBASE_WIN), None),
            Self::Mates(moves) => (None, Some(moves as i32)),
            Self::IsMated(moves) => (None, Some(-(moves as i32))),
        }
    }
}

/// The steepness of Lichess's curve of winning chances, for each centipawn.
const STEEPNESS: f64 = 0.003_682_08;

/// The share of a point, from 0 to 1, that a player can expect with `value` on Lichess's scale.
/// Lichess calls this the winning chances.
pub fn expected_points(value: Value) -> f64 {
    match value {
        Value::Centipawns(centipawns) => 1.0 / (1.0 + (-STEEPNESS * f64::from(centipawns)).exp()),
        Value::Mates(_) | Value::TablebaseWin(_) => 1.0,
        Value::IsMated(_) | Value::TablebaseLoss(_) => 0.0,
    }
}

/// The value for the other player.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Self::TablebaseWin(plies) => Self::TablebaseLoss(plies),
            Self::TablebaseLoss(plies) => Self::TablebaseWin(plies),
            Self::Mates(moves) => Self::IsMated(moves),
            Self::IsMated(moves) => Self::Mates(moves),
        }
    }
}

/// As in PGN's `[%eval]`: `0.35`, `-1.20`, `#3`, `#-3`. With `+`, pawns always have their sign.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pawns = |centipawns: i32| {
            let sign = if f.sign_plus() && centipawns >= 0 { "+" } else { "" };
            format!("{sign}{:.2}", f64::from(centipawns) / 100.0)
        };
        let text = match *self {
            Self::Centipawns(centipawns) => pawns(centipawns),
            Self::TablebaseWin(_) => pawns(Self::TABLEBASE_WIN),
            Self::TablebaseLoss(_) => pawns(-Self::TABLEBASE_WIN),
            Self::Mates(moves) => format!("#{moves}"),
            Self::IsMated(moves) => format!("#-{moves}"),
        };
        f.pad(&text)
    }
}

/// The chances of each result for one of the players, in thousandths that add up to 1,000. They are
/// those of games between strong engines, as `UCI_ShowWDL` prints them.
///
/// ```
/// # use ravelin::{Engine, Game, Limits};
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// let chances = Engine::new().search(&game, Limits::new().depth(4))?.lines[0].chances;
/// assert_eq!((chances.win, chances.draw, chances.loss), (1000, 0, 0));
/// assert_eq!((-chances).loss, 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chances {
    /// The chance that the player wins.
    pub win: u32,
    /// The chance of a draw.
    pub draw: u32,
    /// The chance that the player loses.
    pub loss: u32,
}

/// The chances of the other player.
impl Neg for Chances {
    type Output = Self;

    fn neg(self) -> Self {
        Self { win: self.loss, loss: self.win, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Ply;

    #[test]
    fn every_kind_of_score_is_shown_for_both_sides() {
        let start = Position::start();
        for (score, shown) in [
            (wdl::from_centipawns(35, &start), "+0.35 -0.35"),
            (Score::tablebase_win_at(Ply::new(3)), "+200.00 -200.00"),
            (Score::mate_at(Ply::new(6)), "#3 #-3"),
        ] {
            let [ours, theirs] = [score, -score].map(|score| Value::new(score, &start));
            assert_eq!((format!("{ours:+} {theirs}").as_str(), -ours), (shown, theirs));
        }
    }
}
