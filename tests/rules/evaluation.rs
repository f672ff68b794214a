//! `Engine::evaluate`, which starts from the accumulators of the position before.

use crate::samples::SAMPLES;
use ravelin::internals::{Network, known_eval};
use ravelin::{Engine, Value};

#[test]
fn a_value_does_not_depend_on_what_was_evaluated_before() {
    let (engine, network) = (Engine::new(), Network::embedded());
    let positions = || SAMPLES.iter().map(|sample| sample.position);
    let of_games_then_unrelated: Vec<_> =
        positions().take(300).chain(positions().step_by(61)).collect();
    let values = engine.evaluate_all(&of_games_then_unrelated);
    for (position, value) in of_games_then_unrelated.iter().zip(values) {
        let afresh = known_eval(network.evaluate(position), position);
        assert_eq!(value, Value::new(afresh, position), "{position}");
    }
}
