//! The positions on which everything is timed.

use ravelin::{Move, Position, Role, Variant};

/// Each line holds one game, as UCI moves from the start position. Lines that start with `#` are
/// comments.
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
            position = position.after(played);
        }
    }
    turns
}

/// Eight bitboards from each position, some dense and some sparse.
pub fn sets(games: &[Turn]) -> Vec<[u64; 8]> {
    // Edge cases come first, so that the empty set and all 64 bits are covered.
    let mut sets = vec![[0, 1, 1 << 63, u64::MAX, !1, u64::MAX >> 1, 0xff << 56, 0xff]];
    sets.extend(games.iter().map(|Turn { position, .. }| {
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|it| position.role(it));
        let ours = position.side(position.side_to_move());
        [pawns, knights, bishops, rooks, queens, kings, ours, position.occupied()].map(|set| set.0)
    }));
    sets
}
