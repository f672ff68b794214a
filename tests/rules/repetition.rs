//! Repetitions, against comparing whole positions and making every move.

use crate::mailbox::Mailbox;
use crate::samples::{Dice, Sample};
use ravelin::Game;
use ravelin::internals::Magic;

/// Calls `check` at each ply of games in which pieces often go back, with all earlier positions.
fn shuffle(mut check: impl FnMut(&Game, &Sample, &[Mailbox])) {
    let mut dice = Dice::new(2);
    for _ in 0..150 {
        let mut sample = Sample::new(dice.composition());
        let (mut game, mut earlier, mut played) = (Game::new(sample.position), vec![], vec![]);
        for _ in 0..40 {
            check(&game, &sample, &earlier);
            let steps = sample.model.legal_steps();
            let mut returns = steps.clone();
            returns.retain(|step| {
                let uci = step.uci();
                played
                    .iter()
                    .rev()
                    .take(6)
                    .any(|it: &String| it[..2] == uci[2..4] && it[2..4] == uci[..2])
            });
            let going_back = dice.pick(&returns).filter(|_| dice.below(4) > 0);
            let Some(step) = going_back.or_else(|| dice.pick(&steps)) else { break };
            played.push(step.uci());
            earlier.push(sample.model.identity());
            game.make(sample.move_for(step));
            sample = sample.play(step);
        }
    }
}

/// How many plies ago `position` stood on the board, each time.
fn distances(position: &Mailbox, earlier: &[Mailbox]) -> Vec<usize> {
    let identity = position.identity();
    (1..=earlier.len()).filter(|back| earlier[earlier.len() - back] == identity).collect()
}

/// Twice after the root of the search, or three times in all.
fn is_drawn(distances: &[usize], in_tree: usize) -> bool {
    distances.len() >= 2 || distances.iter().any(|&back| back < in_tree)
}

#[test]
fn a_repetition_is_the_same_position_with_the_same_rights() {
    let mut threefold = 0;
    shuffle(|game, sample, earlier| {
        let (position, seen) = (game.position(), distances(&sample.model, earlier));
        let reversible = usize::from(position.halfmove_clock());
        assert_eq!(game.occurrences(), seen.len() + 1, "{}", position.to_fen());
        for in_tree in 0..=earlier.len() {
            let found = game.history().is_repetition(position.key(), reversible, in_tree);
            assert_eq!(found, is_drawn(&seen, in_tree), "{} {in_tree}", position.to_fen());
        }
        let mut recent = earlier.len().saturating_sub(reversible)..earlier.len();
        let was_repeated = recent.any(|ply| earlier[..ply].contains(&earlier[ply]));
        assert_eq!(!game.repeated().is_empty(), was_repeated || !seen.is_empty());
        threefold += usize::from(seen.len() >= 2);
    });
    assert!(threefold > 100, "{threefold}");
}

#[test]
fn a_repetition_is_foreseen_exactly_when_some_move_makes_one() {
    let mut foreseen = 0;
    shuffle(|game, Sample { position, model }, earlier| {
        let earlier = [earlier, &[model.identity()]].concat();
        let after_each: Vec<_> = model
            .legal_steps()
            .into_iter()
            .map(|it| distances(&model.play(it), &earlier))
            .collect();
        let reversible = usize::from(position.halfmove_clock());
        for in_tree in 0..earlier.len() {
            let expected = after_each.iter().any(|seen| is_drawn(seen, in_tree + 1));
            let found = game.history().can_repeat(position, reversible, in_tree, Magic);
            assert_eq!(found, expected, "{} {in_tree}", position.to_fen());
            foreseen += usize::from(found);
        }
    });
    assert!(foreseen > 1000, "{foreseen}");
}
