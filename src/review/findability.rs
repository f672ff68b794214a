//! How hard the best move was to find, for a player of the mover's rating.

use super::moves::MoveReview;
use crate::board::Game;
use crate::engine::human::Intuition;
use crate::notation::pgn::Record;

/// Sets the findability of each marked move in `moves` whose player has a rating in `record`.
pub fn estimate(record: &Record, moves: &mut [MoveReview]) {
    let (mut game, mut intuition) = (Game::new(record.start), None::<Intuition>);
    for review in moves {
        // A game cannot hold a null move, so it begins again after one.
        if game.position() != &review.position {
            game = Game::new(review.position);
        }
        if let Some(rating) = record.rating(review.player())
            && let Some(lesson) = &mut review.lesson
        {
            let chances = intuition.get_or_insert_default().first_sight(&game, rating);
            let best = chances.iter().find(|(mv, _)| review.best.line.first() == Some(mv));
            lesson.findability = best.map(|&(_, chance)| (f64::from(chance) * 1e3).round() / 1e3);
        }
        review.mv.into_iter().for_each(|mv| game.make(mv));
    }
}
