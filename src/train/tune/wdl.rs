//! `fit-wdl`: fits the win model to the scores and results of the engine's own games.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::board::{Game, Position};
use crate::eval::wdl::{WinModel, material};
use crate::random;
use crate::search::Limits;
use crate::train::arguments::{Threads, count};
use crate::train::datagen::openings;
use crate::train::datagen::player::Player;
use crate::train::datagen::self_play::SelfPlay;
use crate::train::progress::Meter;

const TABLE_MEGABYTES: usize = 8;
const OPENING_PLIES: usize = 6;
/// A game is won at this score, about ten pawns.
const WINNING_SCORE: i32 = 2400;
/// Only scores up to this are fitted. Larger ones say nothing about the middle of the curve, and a
/// single upset among them would distort the fit.
const FITTED_SCORES: i32 = 1000;
/// Positions are counted in bins. This is the width of a bin in units of score, and the next
/// constant is the number of bins over the range of material.
const SCORE_BIN: f64 = 4.0;
const MATERIAL_BINS: f64 = 39.0;

/// Play games at a fixed number of nodes, and print the win model that fits them
#[derive(clap::Args)]
pub(in crate::train) struct FitWdl {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count)]
    games: u64,
    /// The nodes of each search. Longer searches give more draws, so a larger score is needed for
    /// an even chance of winning
    #[arg(long, value_name = "N", default_value = "20k", value_parser = count)]
    nodes: u64,
    #[command(flatten)]
    player: Player,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

/// How a game ended for one side.
#[derive(Clone, Copy)]
enum MoverResult {
    Win,
    Draw,
    Loss,
}

impl MoverResult {
    fn for_opponent(self) -> Self {
        [Self::Loss, Self::Draw, Self::Win][self as usize]
    }
}

impl FitWdl {
    pub fn run(&self) -> Result<()> {
        let network = self.player.network()?;
        let progress = Meter::new(0.0);
        let tally = Mutex::new(ResultCounts::default());
        let play = |index| {
            let mut random = random::stream(self.seed, index);
            let start =
                openings::after_random_moves(&Position::start(), OPENING_PLIES, &mut random);
            let (scores, outcome) =
                self.play(SelfPlay::new(network.clone(), TABLE_MEGABYTES)?, start);
            let mut tally = tally.lock().expect("no game panicked");
            tally.add_game(&scores, outcome);
            progress.update(tally.games as f64 / self.games as f64, || {
                format!("{} games", tally.games)
            });
            Ok(())
        };
        self.threads.install(|| (0..self.games).par_bridge().try_for_each(play))?;

        let tally = tally.into_inner().expect("no game panicked");
        let ResultCounts { games, draws, .. } = tally;
        ensure!(
            0 < draws && draws < games,
            "{draws} of {games} games were drawn: a fit needs both draws and wins"
        );
        let WinModel { midpoint, spread } = tally.fit();
        let positions: u64 = tally.bins.values().flatten().sum();
        progress.say(&format!("{games} games, {draws} drawn, {positions} positions"));
        progress.say(&format!("midpoint: {midpoint:.1?}, spread: {spread:.1?}"));
        Ok(())
    }

    /// The mover's score and the material at each ply, and the outcome for the side that is to
    /// move after the last of them.
    fn play(&self, mut player: SelfPlay, start: Position) -> (Vec<(i32, f64)>, MoverResult) {
        let (mut game, mut scores) = (Game::new(start), Vec::new());
        let outcome = loop {
            let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
            if game.position().is_checkmate() {
                break MoverResult::Loss;
            } else if game.is_drawn_by_rule() {
                break MoverResult::Draw;
            }
            let Some((mv, score)) = player.search(&game, limits) else { break MoverResult::Draw };
            if score.get().abs() >= WINNING_SCORE {
                break if score.get() > 0 { MoverResult::Win } else { MoverResult::Loss };
            }
            scores.push((score.get(), material(game.position())));
            game.make(mv);
        };
        (scores, outcome)
    }
}

/// How often each outcome followed each score and material.
#[derive(Default)]
struct ResultCounts {
    bins: BTreeMap<(i32, i32), [u64; 3]>,
    games: u64,
    draws: u64,
}

impl ResultCounts {
    fn add_game(&mut self, scores: &[(i32, f64)], mut outcome: MoverResult) {
        self.games += 1;
        self.draws += u64::from(matches!(outcome, MoverResult::Draw));
        for &(score, material) in scores.iter().rev() {
            outcome = outcome.for_opponent();
            if score.abs() <= FITTED_SCORES {
                let bin = (
                    (f64::from(score) / SCORE_BIN).round() as i32,
                    (material * MATERIAL_BINS).round() as i32,
                );
                self.bins.entry(bin).or_default()[outcome as usize] += 1;
            }
        }
    }

    /// Minus the log-likelihood of the outcomes.
    fn surprise(&self, model: &WinModel) -> f64 {
        let of_bin = |(&(score, material), counts): (_, &[u64; 3])| {
            let (score, material) =
                (f64::from(score) * SCORE_BIN, f64::from(material) / MATERIAL_BINS);
            let (win, loss) =
                (model.win_chance(score, material), model.win_chance(-score, material));
            let chances = [win, 1.0 - win - loss, loss].map(|chance: f64| chance.max(1e-9));
            counts
                .iter()
                .zip(chances)
                .map(|(&count, chance)| -(count as f64) * chance.ln())
                .sum::<f64>()
        };
        self.bins.iter().map(of_bin).sum()
    }

    /// The most likely model, by moving one coefficient at a time in ever smaller steps.
    fn fit(&self) -> WinModel {
        const RANGE: std::ops::RangeInclusive<f64> = 1.0..=5000.0;
        let model = |[a, b, c, d]: [f64; 4]| WinModel { midpoint: [a, b], spread: [c, d] };
        let mut best = [240.0, 240.0, 80.0, 80.0];
        let (mut least, mut step) = (self.surprise(&model(best)), 32.0);
        while step > 0.02 {
            let before = least;
            for (index, sign) in (0..4).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
                let mut tried = best;
                tried[index] += sign * step;
                let surprise = self.surprise(&model(tried));
                if surprise < least && RANGE.contains(&tried[index]) {
                    (best, least) = (tried, surprise);
                }
            }
            if least == before {
                step /= 2.0;
            }
        }
        model(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Draw;

    #[test]
    fn the_fit_finds_the_model_that_made_the_games() {
        let truth = WinModel { midpoint: [330.0, 180.0], spread: [60.0, 120.0] };
        let (mut tally, mut random) = (ResultCounts::default(), random::stream(1, 0));
        for _ in 0..100_000 {
            let (score, material) =
                (40 * random.below(31) as i32 - 600, random.below(4) as f64 / 3.0);
            let luck = f64::from(random.signed_unit().abs());
            let outcome =
                match [score, -score].map(|score| truth.win_chance(score.into(), material)) {
                    [win, _] if luck < win => MoverResult::Win,
                    [_, loss] if 1.0 - luck < loss => MoverResult::Loss,
                    _ => MoverResult::Draw,
                };
            tally.add_game(&[(score, material)], outcome.for_opponent());
        }
        let fitted = tally.fit();
        let [found, wanted] = [fitted, truth].map(|model| [model.midpoint, model.spread].concat());
        assert!(
            found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 5.0),
            "{fitted:?}"
        );
    }
}
