//! The positions on which everything is timed.

use ravelin::{Move, Position, Variant};

/// The moves of one game from the start position on each line, after `#` comments.
const GAMES: &str = include_str!("games.txt");

/// A position from a game, and the move that was played in it.
pub struct Turn {
    pub position: Position,
    pub played: Move,
}

pub fn load() -> Vec<Turn> {
    let mut turns = Vec::new();
    for game in GAMES.lines().filter(|line| !line.starts_with('#')) {
        let mut position = Position::start();
        for text in game.split_whitespace() {
            let played = position.parse_uci(text, Variant::Standard).expect("the games are legal");
            turns.push(Turn { position, played });
            position = position.play(played);
        }
    }
    turns
}
