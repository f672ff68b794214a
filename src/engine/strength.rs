//! Playing at a chosen Elo.
//!
//! A weak level errs in three ways, as people do. Its search is shallow, so it misses deep tactics
//! before simple ones. Its evaluation has noise, which stays the same for a position throughout a
//! game. And it picks at random among the moves that score nearly best, but never one that scores
//! much worse.

use crate::board::Position;
use crate::eval::{Noise, wdl};
use crate::search::{PvLine, Request};
use crate::types::Depth;
use rand_xoshiro::rand_core::Rng;

/// The weakest level.
pub const MIN_ELO: u16 = 600;
/// The strongest limited level.
pub const MAX_ELO: u16 = 3000;

/// The calibration: a level for each 400 Elo from `MIN_ELO` up. Those between are interpolated.
#[rustfmt::skip]
const LEVELS: [Skill; 7] = [
    Skill { depth:  1.0, nodes:     200.0, noise: 320.0, temperature: 110.0 }, //  600
    Skill { depth:  2.0, nodes:     400.0, noise: 220.0, temperature:  65.0 }, // 1000
    Skill { depth:  2.9, nodes:     780.0, noise: 145.0, temperature:  41.5 }, // 1400
    Skill { depth:  5.4, nodes:   3_130.0, noise:  78.0, temperature:  21.0 }, // 1800
    Skill { depth:  9.5, nodes:  12_450.0, noise:  40.6, temperature:  10.8 }, // 2200
    Skill { depth: 12.5, nodes:  27_550.0, noise:  25.2, temperature:   7.0 }, // 2600
    Skill { depth: 19.0, nodes: 107_000.0, noise:  11.5, temperature:   3.2 }, // 3000
];

/// The number of MultiPV lines among which the move is picked.
const CANDIDATES: usize = 4;
/// A move that scores more than this many times the temperature below the best is never played.
const CUTOFF: f64 = 3.0;

/// The number of opening moves that a level plays from the named openings. Strong levels do better
/// without them.
pub(super) fn known_moves(elo: u16) -> u16 {
    if elo <= 2200 { elo / 200 } else { 0 }
}

/// The handicaps of one level: its limits of depth and nodes, its noise and its temperature.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Skill {
    depth: f64,
    nodes: f64,
    /// The largest error in an evaluation, in centipawns.
    noise: f64,
    /// The temperature of the softmax that picks the move: one that scores this many centipawns
    /// worse is played e times less often.
    temperature: f64,
}

impl Skill {
    pub fn at(elo: u16) -> Self {
        let steps = (LEVELS.len() - 1) as f64;
        let place = steps * f64::from(elo - MIN_ELO) / f64::from(MAX_ELO - MIN_ELO);
        let (below, above) = (LEVELS[place.floor() as usize], LEVELS[place.ceil() as usize]);
        let between = |low: f64, high: f64| low * (high / low).powf(place.fract());
        Self {
            depth: between(below.depth, above.depth),
            nodes: between(below.nodes, above.nodes),
            noise: between(below.noise, above.noise),
            temperature: between(below.temperature, above.temperature),
        }
    }

    /// Changes `request` so that it has this level's limits and evaluation noise, uses no
    /// tablebases, and finds several lines to pick from.
    pub fn handicap(&self, request: &mut Request, seed: u64) {
        let position = *request.game.position();
        let limits = &mut request.limits;
        limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(self.nodes as u64));
        request.tablebases = None;
        if faces_bare_king(&position) {
            return;
        }
        let depth = Depth::new(self.depth.round() as i32);
        limits.depth = Some(limits.depth.unwrap_or(Depth::MAX).min(depth));
        let amplitude = wdl::from_centipawns(self.noise as i32, &position).get();
        request.noise = Some(Noise { amplitude, seed });
        request.multi_pv = request.multi_pv.max(CANDIDATES);
    }

    /// The index of the line to play, among `lines` sorted best first.
    pub fn choose(&self, lines: &[PvLine], position: &Position, random: &mut impl Rng) -> usize {
        // If the best line is a proven win or loss, it is played: the fastest mate or the longest
        // defence.
        let Some(best) = lines.first().filter(|line| !line.score.is_decisive()) else { return 0 };
        let centipawns = |line: &PvLine| f64::from(wdl::centipawns(line.score, position));
        let weights: Vec<f64> = lines
            .iter()
            .take_while(|line| !line.score.is_decisive())
            .map(|line| (centipawns(best) - centipawns(line)) / self.temperature)
            .take_while(|&loss| loss <= CUTOFF)
            .map(|loss| (-loss).exp())
            .collect();
        let mut lot = weights.iter().sum::<f64>() * f64::from(random.next_u32()) / 2f64.powi(32);
        let is_drawn = |weight: &f64| {
            lot -= weight;
            lot < 0.0
        };
        weights.iter().position(is_drawn).unwrap_or(0)
    }
}

/// Whether the opponent has only a king. Even beginners can mate a bare king, and with noise the
/// engine never would.
fn faces_bare_king(position: &Position) -> bool {
    !position.side(!position.side_to_move()).several()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::{Bound, Ply, Score};
    use rand_xoshiro::{Xoshiro256PlusPlus, rand_core::SeedableRng};

    fn choices(scores: &[Score]) -> Vec<usize> {
        let line = |&score| PvLine {
            score,
            bound: Bound::Exact,
            depth: Depth::ONE,
            seldepth: Ply::ROOT,
            moves: Vec::new(),
        };
        let lines: Vec<PvLine> = scores.iter().map(line).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut counts = vec![0; lines.len()];
        for _ in 0..1000 {
            counts[Skill::at(MIN_ELO).choose(&lines, &Position::start(), &mut random)] += 1;
        }
        counts
    }

    #[test]
    fn every_step_up_sees_more_and_errs_less() {
        for elo in MIN_ELO..MAX_ELO {
            let (low, high) = (Skill::at(elo), Skill::at(elo + 1));
            assert!(low.depth <= high.depth && low.nodes < high.nodes, "{elo}");
            assert!(low.noise > high.noise && low.temperature > high.temperature, "{elo}");
        }
    }

    #[test]
    fn worse_moves_are_rarer_and_absurd_ones_never_played() {
        let pawns = |pawns: i32| wdl::from_centipawns(100 * pawns, &Position::start());
        let counts = choices(&[pawns(0), pawns(-1), pawns(-9), Score::mated_at(Ply::new(2))]);
        assert!(counts[0] > counts[1] && counts[1] > 100, "{counts:?}");
        assert_eq!(counts[2..], [0, 0]);
    }

    #[test]
    fn the_shortest_mate_seen_is_played() {
        assert_eq!(choices(&[1, 3].map(|ply| Score::mate_at(Ply::new(ply)))), [1000, 0]);
    }
}
