//! Openings of random moves.

use crate::attacks::Magic;
use crate::board::Position;
use crate::random::Draw;

/// Plays `plies` random moves from `start`, and returns `None` if that ends in mate or stalemate.
/// About three moves in four are chosen among those that lose no material by SEE.
pub fn random_moves(start: &Position, plies: usize, random: &mut impl Draw) -> Option<Position> {
    let reached = (0..plies).try_fold(*start, |position, _| {
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let is_careless = random.below(4) == 0;
        let chosen = moves.iter().find(|&&mv| is_careless || position.see_ge(mv, 0, Magic));
        Some(position.after(*chosen.or(moves.first())?))
    });
    reached.filter(Position::has_legal_move)
}
