//! What must hold for the answer to every search.

use crate::client::Answer;
use ravelin::{Game, Position, Variant};

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Variant::Standard).unwrap());
    for text in moves.split_whitespace() {
        play(&mut game, text);
    }
    game
}

#[track_caller]
pub fn play(game: &mut Game, text: &str) {
    game.make(game.position().parse_uci(text, Variant::Standard).unwrap());
}

/// Every PV is legal and stops at a draw, an exact mate is shown to its end, and the best move
/// leads the last one, which has no bound.
#[track_caller]
pub fn assert_sound(root: &Game, answer: &Answer) {
    for info in answer.infos() {
        let mut game = root.clone();
        for (ply, text) in info.pv().into_iter().enumerate() {
            assert!(ply == 0 || !game.is_drawn_by_rule(), "past a draw: {info:?}");
            play(&mut game, text);
        }
        if info.score().starts_with("mate") && info.is_exact() {
            let moves = info.number("mate");
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            assert!(game.position().is_checkmate(), "no mate at the end: {info:?}");
            assert_eq!(info.pv().len() as i64, plies, "{info:?}");
        }
    }
    assert!(answer.main_line().is_exact(), "{answer:#?}");
    assert_eq!(answer.main_line().pv()[0], answer.best(), "{answer:#?}");
}

/// Each report has `size` lines, numbered, best first, and with different first moves.
#[track_caller]
pub fn assert_complete_sets(answer: &Answer, size: usize) {
    for set in answer.infos().chunks(size) {
        let ranks: Vec<i64> = set.iter().map(|info| info.number("multipv")).collect();
        assert_eq!(ranks, Vec::from_iter(1..=size as i64), "{set:#?}");
        assert!(set.is_sorted_by_key(|info| -info.merit()), "{set:#?}");
        let firsts: std::collections::HashSet<_> = set.iter().map(|info| info.pv()[0]).collect();
        assert_eq!(firsts.len(), size, "{set:#?}");
    }
}
