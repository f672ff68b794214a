//! The feature `serde`.

use crate::samples::SAMPLES;
use ravelin::{Color, Engine, Game, Limits, Outcome, Position, Role, Square, Value};
use serde_json::{from_value, json, to_value};

#[test]
fn positions_and_games_come_back() {
    for sample in SAMPLES.iter().step_by(29) {
        let mut game = Game::new(sample.position);
        for _ in 0..4 {
            let moves = game.position().move_list();
            let rarest = moves.iter().max_by_key(|mv| (mv.is_castle(), mv.promotion()));
            rarest.into_iter().for_each(|&mv| game.play(mv).unwrap());
        }
        assert_eq!(from_value::<Game>(to_value(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn the_forms_are_those_of_the_manual() {
    let mut game = Game::new("4k3/8/8/8/8/8/8/4K2R w K".parse().unwrap());
    game.play_san("O-O").unwrap();
    let forms = json!([
        game,
        Square::new(4, 3),
        Square::new(1, 0).bitboard(),
        Role::Knight.of(Color::Black),
        [Value::Centipawns(35), Value::IsMated(2)],
        [Outcome::Checkmate { winner: Color::White }, Outcome::FiftyMoves],
    ]);
    let expected = json!([
        {"start": "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "moves": ["e1g1"]},
        "e4",
        2,
        {"color": "black", "role": "knight"},
        [{"centipawns": 35}, {"is_mated": 2}],
        [{"checkmate": {"winner": "white"}}, "fifty_moves"],
    ]);
    assert_eq!(forms, expected);

    let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse().unwrap());
    let analysis = json!(Engine::new().search(&game, Limits::new().depth(3)).unwrap());
    let chances = json!({"win": 1000, "draw": 0, "loss": 0});
    let line = json!({"moves": ["a1a8"], "value": {"mates": 1}, "chances": chances, "depth": 3});
    assert_eq!((&analysis["best_move"], &analysis["lines"]), (&json!("a1a8"), &json!([line])));
}

#[test]
fn stored_data_cannot_break_the_rules() {
    let error = from_value::<Position>(json!("8/8/8/8/8/8/8/K7 w")).unwrap_err();
    assert_eq!(error.to_string(), "Black has no king");
    let error = from_value::<Game>(json!({"start": Position::start(), "moves": ["e2e5"]}));
    assert_eq!(error.unwrap_err().to_string(), "e2e5 is an illegal move in this position");
    assert!(from_value::<Square>(json!("i9")).is_err());
}
