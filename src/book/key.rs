//! The Polyglot hash key, by which a book looks up a position.

use super::constants::RANDOM;
use crate::attacks::{self, Magic};
use crate::board::Position;
use crate::types::{Color, Role, Square};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The Polyglot keys under which a book may hold `position`. There is usually only one.
///
/// Polyglot hashes the en passant square whenever an enemy pawn stands next to the pushed pawn,
/// even if it is pinned. `Position` keeps the square only if the capture is legal. So a key is
/// added for each en passant square that `Position` may have dropped.
pub fn keys(position: &Position) -> Vec<u64> {
    let base = position.polyglot_key();
    if position.en_passant().is_some() {
        return vec![base];
    }
    let with = |square: Square| base ^ en_passant_key(square);
    let (us, them) = (position.side_to_move(), !position.side_to_move());
    let passed = position.pieces(them, Role::Pawn).forward(us) & us.rank(5) & !position.occupied();
    let forgotten = (passed & attacks::pawns(us, position.pieces(us, Role::Pawn)))
        .into_iter()
        .filter(|&square| position.en_passant_captors(square, Magic).is_empty());
    std::iter::once(base).chain(forgotten.map(with)).collect()
}

impl Position {
    /// The key by which Polyglot opening books, and many other programs, identify the position.
    ///
    /// The en passant square counts only if a capture there is legal. Polyglot itself also counts
    /// it if the capturing pawn is pinned, so in that rare case its key differs.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn polyglot_key(&self) -> u64 {
        without_en_passant(self) ^ self.en_passant().map_or(0, en_passant_key)
    }
}

fn en_passant_key(square: Square) -> u64 {
    RANDOM[EN_PASSANT + usize::from(square.file())]
}

fn without_en_passant(position: &Position) -> u64 {
    let mut key = if position.side_to_move() == Color::White { RANDOM[WHITE_TO_MOVE] } else { 0 };
    for color in Color::ALL {
        for role in Role::ALL {
            let kind = 2 * role.index() + usize::from(color == Color::White);
            for square in position.pieces(color, role) {
                key ^= RANDOM[64 * kind + square.index()];
            }
        }
        for rook in position.castling_rooks() & position.side(color) {
            key ^= RANDOM[CASTLING + 2 * color.index() + usize::from(rook < position.king(color))];
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;

    #[test]
    fn keys_are_those_of_other_polyglot_programs() {
        for (moves, key) in [
            ("", 0x463b96181691fc9c),
            ("e2e4", 0x823c9b50fd114196),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a607ca3f242c1),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560),
        ] {
            let position = moves.split_whitespace().fold(Position::start(), |position, text| {
                position.play(position.parse_uci(text, Variant::Standard).unwrap())
            });
            assert_eq!(keys(&position), [key], "{moves}");
        }
    }

    #[test]
    fn a_pinned_pawn_gives_the_en_passant_key_too() {
        let pinned = Position::from_fen("4k3/8/8/K2pP2r/8/8/8/8 w - d6", Variant::Standard);
        assert_eq!(keys(&pinned.unwrap()), [0x3c9df70099130d50, 0x200429d3a5ab9df1]);
    }
}
