//! The model of people's moves: how likely a player of a given rating is to choose each move.
//!
//! It works in two steps, as a person does. At first sight some moves suggest themselves: `turn`
//! takes a quick look at every move, `inputs` lists what there is to notice about each, and the
//! network in `policy` turns that into chances. Then the player calculates: `candidates` has the
//! likely moves searched, and shifts the chances towards those that hold up. `ravelin-train
//! fit-human` fits both steps to rated games, and `file` stores the result.

mod attack_map;
pub mod candidates;
mod file;
pub mod inputs;
pub mod policy;
pub mod turn;

use crate::board::Game;
use crate::types::Move;
use candidates::Care;
use inputs::Situation;
use policy::Policy;
use std::sync::{Arc, LazyLock};
use turn::{Onlooker, TurnView};

/// The highest rating at which the model plays unaided. The games have few players above it.
pub const HIGHEST_RATING: u16 = 2200;
/// The lowest rating. The games begin at 800, and the model extends their trend down to here.
pub const LOWEST_RATING: u16 = 600;

/// A rating as the weights take it: 0 at 1,500, and 1 more for each 500 points, up to the 2,500 at
/// which the games end.
pub fn rating_scale(rating: u16) -> f32 {
    (f32::from(rating.clamp(LOWEST_RATING, 2500)) - 1500.0) / 500.0
}

/// Everything that is fitted to people's games.
pub struct HumanModel {
    pub policy: Policy,
    pub care: Care,
}

impl HumanModel {
    /// The model that ships in the binary.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<HumanModel>> = LazyLock::new(|| {
            let model = HumanModel::from_bytes(include_bytes!("embedded.human"));
            Arc::new(model.expect("the built-in model is sound"))
        });
        Arc::clone(&EMBEDDED)
    }
}

/// A model, with what it needs to look at positions.
pub struct Intuition {
    pub model: Arc<HumanModel>,
    onlooker: Onlooker,
}

impl Default for Intuition {
    fn default() -> Self {
        Self::new(HumanModel::embedded())
    }
}

impl Intuition {
    pub fn new(model: Arc<HumanModel>) -> Self {
        Self { model, onlooker: Onlooker::default() }
    }

    /// Each legal move with the chance that a player of `rating` chooses it at first sight, the
    /// likeliest first.
    pub fn first_sight(&mut self, game: &Game, rating: u16) -> Vec<(Move, f32)> {
        let unseen = game.moves().len().saturating_sub(inputs::EARLIER_TURNS);
        let positions = game.positions().skip(unseen);
        let turns: Vec<TurnView> = positions.map(|it| self.onlooker.look_at(&it)).collect();
        let situation = Situation::new(game, &turns, rating);
        let moves = situation.now.impressions.iter().map(|it| it.mv);
        let mut chances: Vec<_> =
            moves.zip(self.model.policy.chances(&situation.inputs())).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{positions, seeded};
    use proptest::prelude::*;

    fn chance(moves: &str, san: &str, rating: u16) -> f32 {
        let mut game = Game::default();
        moves.split_whitespace().for_each(|san| _ = game.play_san(san).unwrap());
        let mv = game.position().parse_san(san).unwrap();
        Intuition::default().first_sight(&game, rating).iter().find(|it| it.0 == mv).unwrap().1
    }

    #[test]
    fn obvious_moves_are_likely_and_senseless_ones_are_not() {
        for rating in [LOWEST_RATING, 1500, HIGHEST_RATING] {
            assert!(chance("", "e4", rating) + chance("", "d4", rating) > 0.6);
            assert!(chance("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6", rating) > 0.3);
            assert!(chance("e4 e5 Nf3 Nc6 Bc4 Bc5", "Ke2", rating) < 0.01);
        }
    }

    #[test]
    fn beginners_attack_early_and_overlook_mate() {
        assert!(chance("e4 e5", "Qh5", 800) > 2.0 * chance("e4 e5", "Qh5", 2000));
        let falls_for_it = |rating| chance("e4 e5 Bc4 Nc6 Qh5", "Nf6", rating);
        assert!(falls_for_it(800) > 2.0 * falls_for_it(2000));
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_position_numbers_its_inputs_alike(position in positions()) {
            let (game, turns) = (Game::new(position), [Onlooker::default().look_at(&position)]);
            prop_assume!(position.has_legal_move());
            let inputs = Situation::new(&game, &turns, 1500).inputs();
            prop_assert_eq!(inputs.count(), inputs::count());
            let total: f32 = HumanModel::embedded().policy.chances(&inputs).iter().sum();
            prop_assert!((total - 1.0).abs() < 1e-4);
        }
    }
}
