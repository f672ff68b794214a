//! The win model: the chance of a win is a logistic curve in the score, whose midpoint and spread
//! depend on the material. Reported scores are divided by the midpoint, so +1.00 is an even chance.

use crate::board::Position;
use crate::types::{Role, Score};

/// The logistic curve's parameters, each with no material and with full material on the board.
/// Between the two they are interpolated linearly.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct WinModel {
    /// The score that wins half of the games.
    pub midpoint: [f64; 2],
    /// The rise in score that multiplies the odds of a win by e.
    pub spread: [f64; 2],
}

impl WinModel {
    /// The model of the embedded network, from `ravelin-train fit-wdl`.
    pub const FITTED: Self = Self { midpoint: [272.8, 176.6], spread: [48.8, 77.5] };

    /// The chance that `units` of score win, with `material` as [`material`] gives it.
    pub fn win_chance(&self, units: f64, material: f64) -> f64 {
        let odds_against =
            (interpolate(self.midpoint, material) - units) / interpolate(self.spread, material);
        1.0 / (1.0 + odds_against.exp())
    }
}

fn interpolate([bare, full]: [f64; 2], material: f64) -> f64 {
    bare + (full - bare) * material
}

/// The material on the board, from 0 for bare kings to 1 for that of the start position.
pub fn material(position: &Position) -> f64 {
    const FULL: u32 = 78;
    let pawns: u32 = Role::ALL.map(|role| position.role(role).count() * role.points()).iter().sum();
    f64::from(pawns.min(FULL)) / f64::from(FULL)
}

fn units_per_centipawn(position: &Position) -> f64 {
    interpolate(WinModel::FITTED.midpoint, material(position)) / 100.0
}

/// Converts an internal score, which must not be a mate or a tablebase result, to the centipawns
/// that are reported.
pub fn centipawns(score: Score, position: &Position) -> i32 {
    (f64::from(score.get()) / units_per_centipawn(position)).round() as i32
}

/// The internal score that is reported as `centipawns`.
pub fn from_centipawns(centipawns: i32, position: &Position) -> Score {
    Score::eval((f64::from(centipawns) * units_per_centipawn(position)).round() as i32)
}

/// The chances of a win, a draw and a loss, in thousandths that add up to 1,000.
pub fn per_mille(score: Score, position: &Position) -> [u32; 3] {
    let chance = |score: Score| {
        (1000.0 * WinModel::FITTED.win_chance(score.get().into(), material(position))).round()
            as u32
    };
    let win = chance(score);
    let loss = chance(-score).min(1000 - win);
    [win, 1000 - win - loss, loss]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;
    use crate::types::Ply;

    #[test]
    fn one_pawn_is_an_even_chance_of_winning() {
        let ending = Position::from_fen("4k3/4p3/8/8/8/8/3PP3/4K3 w", Variant::Standard).unwrap();
        for position in [Position::start(), ending] {
            let pawn = from_centipawns(100, &position);
            assert_eq!(centipawns(pawn, &position), 100);
            assert!(per_mille(pawn, &position)[0].abs_diff(500) <= 5);
            assert_eq!(per_mille(Score::mated_at(Ply::ROOT), &position), [0, 0, 1000]);
        }
    }
}
