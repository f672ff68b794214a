//! Playing at a chosen rating.
//!
//! Up to [`HIGHEST_RATING`] the move is drawn from the model of people's moves. Above it, the search
//! grows and counts for more and more, until at [`MAX_ELO`] it decides alone.

use super::human::candidates::{self, Candidates, Merits, SearchEffort};
use super::human::{HIGHEST_RATING, Intuition, LOWEST_RATING};
use crate::board::Position;
use crate::eval::{Value, expected_points};
use crate::search::{Progress, Request, Searcher, Signals};
use crate::types::{Bound, Depth, Role};
use rand_xoshiro::rand_core::Rng;
use std::sync::Arc;

/// The weakest level.
pub const MIN_ELO: u16 = LOWEST_RATING;
/// The strongest limited level.
pub const MAX_ELO: u16 = 3000;

/// The search of the strongest level.
const GREATEST_EFFORT: SearchEffort =
    SearchEffort { moves: 0, depth: Depth::new(24), nodes: 100_000 };
/// How many times more a move's loss counts just below the strongest level than at
/// [`HIGHEST_RATING`].
const GREATEST_CARE: f32 = 50.0;

/// The search for the best move when a player turns to technique.
const TECHNIQUE: SearchEffort = SearchEffort { moves: 0, depth: Depth::new(16), nodes: 10_000 };
/// The least lead, in centipawns, that a player sets out to convert.
const WINNING: i32 = 300;

/// One level of limited strength.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    pub elo: u16,
}

impl Skill {
    /// Chooses a move. Returns as many lines as `request` asks for, best first, and the index of the
    /// one to play. There must be a legal move.
    pub fn play(
        self,
        intuition: &mut Intuition,
        searcher: &mut Searcher,
        request: Request,
        signals: &Arc<Signals>,
        random: &mut impl Rng,
    ) -> (Progress, usize) {
        let first_sight = intuition.first_sight(&request.game, self.elo);
        let (position, shown) = (*request.game.position(), request.multi_pv);
        let effort = if self.uses_technique(&position) { self.technique() } else { self.effort() };
        let Candidates { mut progress, merits } =
            Candidates::search(searcher, request, signals, &first_sight, effort);

        let weights = self.weights(intuition.model.care.at(self.elo.min(HIGHEST_RATING)));
        let mut chances = candidates::chances(&merits, weights);
        chances.truncate(if effort.moves == 0 { 1 } else { sound_lines(&progress) });
        let mut chosen = draw(&chances, random);
        // A mate that leaps to the eye is never passed over.
        if position.after(first_sight[0].0).is_checkmate() {
            chosen = 0;
        }
        if chosen >= shown {
            progress.lines.swap(chosen, shown - 1);
            chosen = shown - 1;
        }
        progress.lines.truncate(shown);
        progress.lines.iter_mut().for_each(|line| line.bound = Bound::Exact);
        (progress, chosen)
    }

    /// How far the level is on the way from the model to the search alone, from 0 to 1.
    fn mastery(self) -> f32 {
        f32::from(self.elo.saturating_sub(HIGHEST_RATING)) / f32::from(MAX_ELO - HIGHEST_RATING)
    }

    fn effort(self) -> SearchEffort {
        let (low, high, mastery) = (SearchEffort::FITTED, GREATEST_EFFORT, self.mastery());
        let grown = |low: f32, high: f32| (low * (high / low).powf(mastery)).round();
        SearchEffort {
            moves: (low.moves as f32 * (1.0 - mastery)).ceil() as usize,
            depth: Depth::new(grown(low.depth.get() as f32, high.depth.get() as f32) as i32),
            nodes: grown(low.nodes as f32, high.nodes as f32) as u64,
        }
    }

    fn technique(self) -> SearchEffort {
        SearchEffort { nodes: self.effort().nodes.max(TECHNIQUE.nodes), ..TECHNIQUE }
    }

    /// The `fitted` weights of a candidate's merits, with more care for its loss at high levels.
    fn weights(self, fitted: Merits) -> Merits {
        let [first_sight, is_best, gain] = fitted;
        [first_sight, is_best, gain * GREATEST_CARE.powf(self.mastery())]
    }

    /// Whether the player has moved about for so long in a won ending that it now plays the moves of
    /// a search. The model knows no plan, and alone it would let many such games run to a draw.
    fn uses_technique(self, position: &Position) -> bool {
        let patience = HIGHEST_RATING.saturating_sub(self.elo) / 100;
        is_won_ending(position) && position.halfmove_clock() >= patience
    }
}

/// Whether the opponent has at most one piece besides king and pawns, and is at least a minor piece
/// behind or has a bare king.
fn is_won_ending(position: &Position) -> bool {
    let us = position.side_to_move();
    let (them, lead) = (!us, position.material_lead(us));
    let least_lead = if position.side(them).several() { 3 } else { 1 };
    !position.non_pawn_material(them).several() && lead >= least_lead
}

/// How many of the lines, best first, may be played. In an ending of at most four men without pawns,
/// that leaves out those that throw a win away, such as by stalemate.
fn sound_lines(progress: &Progress) -> usize {
    let position = &progress.root;
    let is_elementary = position.role(Role::Pawn).is_empty() && position.occupied().count() <= 4;
    let wins = |line: &&_| {
        expected_points(progress.value(line)) >= expected_points(Value::Centipawns(WINNING))
    };
    match progress.lines.iter().take_while(wins).count() {
        winning @ 1.. if is_elementary => winning,
        _ => progress.lines.len(),
    }
}

/// An index, drawn in proportion to `chances`.
fn draw(chances: &[f32], random: &mut impl Rng) -> usize {
    let mut lot = chances.iter().sum::<f32>() * (random.next_u32() >> 8) as f32 / (1 << 24) as f32;
    let is_drawn = |chance: &f32| {
        lot -= chance;
        lot < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::human::HumanModel;

    #[test]
    fn every_step_up_searches_more_and_minds_a_loss_more() {
        let care = HumanModel::embedded().care;
        let loss_weight = |elo: u16| Skill { elo }.weights(care.at(elo.min(HIGHEST_RATING)))[2];
        for elo in MIN_ELO..MAX_ELO {
            let (low, high) = (Skill { elo }.effort(), Skill { elo: elo + 1 }.effort());
            assert!(low.depth <= high.depth && low.nodes <= high.nodes, "{elo}");
            assert!(loss_weight(elo) <= loss_weight(elo + 1), "{elo}");
        }
        assert_eq!(Skill { elo: HIGHEST_RATING }.effort(), SearchEffort::FITTED);
        assert_eq!(Skill { elo: MAX_ELO }.effort(), GREATEST_EFFORT);
    }

    #[test]
    fn a_draw_follows_the_chances() {
        let (mut random, mut counts) = (crate::random::stream(1, 0), [0; 3]);
        (0..1000).for_each(|_| counts[draw(&[0.1, 0.0, 0.3], &mut random)] += 1);
        assert!((200..300).contains(&counts[0]) && counts[1] == 0, "{counts:?}");
    }
}
