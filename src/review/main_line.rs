//! Searches each position of a game, and searches more deeply wherever a move looks bad.

use super::analyst::{self, Analyst, Opinion};
use super::attempts::{Attempt, attempts};
use super::judgement::INACCURACY;
use super::moves::{Lesson, MoveReview};
use super::themes::Evidence;
use crate::board::{Game, Position};
use crate::eval::Value;
use crate::notation::pgn::Record;
use crate::search::Limits;
use crate::types::Move;
use std::io;
use std::ops::Range;

/// The number of consecutive plies that one engine judges as a single job.
const STRETCH: usize = 12;

/// The number of earlier plies that a search receives as game history. No repetition reaches
/// further back, because of the fifty-move rule.
const MEMORY: usize = 100;

/// If a move seems to lose this many expected points, the positions before and after it are
/// searched again more deeply. This is below the threshold for a mark, because the first search may
/// underestimate the loss.
const SUSPICION: f64 = 0.6 * INACCURACY;

/// How much work goes into a review.
#[derive(Clone, Copy, Debug)]
pub struct Thoroughness {
    /// The limits of the first search of each position.
    pub limits: Limits,
    /// Whether all legal alternatives to a marked move are judged too, for the page's "try it
    /// again" mode. This changes no mark, line or reason.
    pub with_attempts: bool,
}

/// The moves that were played, and the positions between them.
pub struct MainLine {
    moves: Vec<Option<Move>>,
    positions: Vec<Position>,
}

impl MainLine {
    /// The main line of `record`.
    pub fn of(record: &Record) -> Self {
        let mut positions = vec![record.start];
        for played in &record.main_line.moves {
            positions.push(played.play(&positions[positions.len() - 1]));
        }
        Self { moves: record.main_line.moves.iter().map(|it| it.mv).collect(), positions }
    }

    /// Cuts the game into ranges of plies that can be judged independently of each other.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        let end = self.moves.len();
        (0..end).step_by(STRETCH).map(|first| first..end.min(first + STRETCH)).collect()
    }

    /// Judges the moves of `stretch`.
    pub fn judge(
        &self,
        stretch: Range<usize>,
        analyst: &mut impl Analyst,
        Thoroughness { limits, with_attempts }: Thoroughness,
    ) -> io::Result<Vec<MoveReview>> {
        let opinions = self.opinions(stretch.clone(), analyst, limits)?;
        let mut reviews = Vec::<MoveReview>::new();
        for (ply, [before, after]) in stretch.clone().zip(opinions.array_windows()) {
            let mut review = MoveReview::new(self.positions[ply], self.moves[ply], before, after);
            if let (Some(mv), Some(_)) = (review.mv, review.judgement.glyph()) {
                let game = self.game_at(ply);
                // When two marked moves follow each other, the better line for the second is the
                // refutation of the first.
                review.best.line = match reviews.last().and_then(|it| it.lesson.as_ref()) {
                    Some(earlier) => earlier.refutation.clone(),
                    None => analyst::full_line(analyst, game.clone(), before, limits)?,
                };
                let refutation = analyst::full_line(analyst, game.after(mv), after, limits)?;
                let previous = ply.checked_sub(1).and_then(|ply| self.moves[ply]);
                let (value, best) = (review.value, &review.best);
                let evidence =
                    Evidence { game: &game, previous, mv, value, refutation: &refutation, best };
                let reason = evidence.reason();
                review.lesson = Some(Lesson { refutation, reason, attempts: Vec::new() });
            }
            reviews.push(review);
        }
        // The alternatives are searched last, so that their TT entries cannot affect the marks,
        // lines and reasons above.
        for (ply, review) in stretch.zip(&mut reviews).filter(|_| with_attempts) {
            let (Some(mv), Some(lesson)) = (review.mv, &mut review.lesson) else { continue };
            let reply = lesson.refutation.first().copied();
            let played = Attempt { mv, value: review.value, judgement: review.judgement, reply };
            lesson.attempts = attempts(analyst, &self.game_at(ply), &review.best, played, limits)?;
        }
        Ok(reviews)
    }

    /// Searches the position before each move of `stretch`, and the position after its last move.
    ///
    /// The positions are searched from last to first, so that each search finds in the TT how the
    /// game went on.
    fn opinions(
        &self,
        stretch: Range<usize>,
        analyst: &mut impl Analyst,
        limits: Limits,
    ) -> io::Result<Vec<Opinion>> {
        let plies = (stretch.start..=stretch.end).rev();
        let mut opinions: Vec<Opinion> =
            plies.map(|ply| self.opinion_at(ply, analyst, limits)).collect::<io::Result<_>>()?;
        opinions.reverse();

        // A deeper search changes a position's evaluation, which can make a neighbouring move look
        // bad. So repeat until every suspect move has had both of its positions searched deeply.
        let mut is_checked = vec![false; opinions.len()];
        while let Some(index) = (0..stretch.len()).rev().find_map(|index| {
            let (ply, before, after) =
                (stretch.start + index, &opinions[index], &opinions[index + 1]);
            let loss = MoveReview::new(self.positions[ply], self.moves[ply], before, after).loss;
            [index + 1, index].into_iter().find(|&it| loss >= SUSPICION && !is_checked[it])
        }) {
            opinions[index] =
                self.opinion_at(stretch.start + index, analyst, analyst::deeper(limits))?;
            is_checked[index] = true;
        }
        Ok(opinions)
    }

    fn opinion_at(
        &self,
        ply: usize,
        analyst: &mut impl Analyst,
        limits: Limits,
    ) -> io::Result<Opinion> {
        let game = self.game_at(ply);
        // The search would play on from a root where a draw can be claimed. This game ended in that
        // position, so it is scored as a draw.
        if ply == self.moves.len() && game.is_drawn_by_rule() && !game.position().is_checkmate() {
            return Ok(Opinion { value: Value::Centipawns(0), line: Vec::new() });
        }
        analyst.opinion(&game, limits)
    }

    /// The game up to the move at index `ply`. Its history restarts after a null move, so that no
    /// repetition is counted across one.
    fn game_at(&self, ply: usize) -> Game {
        let first = ply.saturating_sub(MEMORY);
        let mut game = Game::new(self.positions[first]);
        for index in first..ply {
            match self.moves[index] {
                Some(mv) => game.make(mv),
                None => game = Game::new(self.positions[index + 1]),
            }
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;
    use crate::notation::{pgn::PgnReader, text::Text};
    use crate::review::Judgement;

    /// A fake engine whose lines are one move long. After 1. Ra2 it rates Black two pawns ahead,
    /// unless it may search at least `nodes` nodes.
    struct Doubter {
        nodes: u64,
    }

    impl Analyst for Doubter {
        fn opinions(
            &mut self,
            game: &Game,
            limits: Limits,
            _: &[Move],
        ) -> io::Result<Vec<Opinion>> {
            let position = game.position();
            let doubts = position.halfmove_clock() == 1 && limits.nodes < Some(self.nodes);
            let mv = position.legal_moves().into_iter().find(|&mv| position.to_san(mv) != "Ra2");
            let value = Value::Centipawns(if doubts { 200 } else { 0 });
            Ok(vec![Opinion { value, line: Vec::from_iter(mv) }])
        }
    }

    fn review(nodes: u64) -> MoveReview {
        let pgn = "[FEN \"4k2r/7p/8/8/8/8/7P/R3K3 w - - 0 1\"] 1. Ra2 *";
        let mut games = PgnReader::new(Text::new("game", pgn.as_bytes()), Variant::Standard);
        let line = MainLine::of(&games.next().unwrap().unwrap().record);
        let limits = Limits { nodes: Some(100), ..Limits::default() };
        let thoroughness = Thoroughness { limits, with_attempts: false };
        line.judge(0..1, &mut Doubter { nodes }, thoroughness).unwrap().remove(0)
    }

    #[test]
    fn a_move_is_marked_only_if_a_deeper_search_agrees() {
        assert_eq!(review(101).judgement, Judgement::Good);
        assert_eq!(review(u64::MAX).judgement, Judgement::Blunder);
    }

    #[test]
    fn a_line_of_one_move_is_searched_on() {
        let review = review(u64::MAX);
        assert!(review.best.line.len() >= 6 && review.lesson.unwrap().refutation.len() >= 6);
    }
}
