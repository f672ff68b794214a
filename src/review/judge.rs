//! Reviews a game in two stages that each run on all cores: first the evaluations, and then the
//! explanations and the praise.

use super::analyst::{Adviser, Analyst, Opinion, Thoroughness};
use super::attempts::{Attempt, attempts};
use super::judgement::{self, Judgement};
use super::main_line::MainLine;
use super::moves::{Lesson, MoveReview};
use super::praise;
use super::survey::Survey;
use super::themes::Evidence;
use crate::types::Move;
use std::io;
use std::ops::Range;

/// Engines that can work side by side.
pub trait AnalystPool: Sync {
    /// Calls `work` on each of `jobs`, and returns the results in order. Each call gets an engine
    /// with an empty TT, so that the results do not depend on the number of engines.
    fn map<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J, &mut dyn Analyst) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<T>>;
}

impl MainLine {
    /// How often [`Self::judge`] reports progress for each stretch.
    pub const STAGES: usize = 2;

    /// Reviews every move. Calls `on_progress` whenever a stretch has passed a stage.
    pub fn judge(
        &self,
        pool: &impl AnalystPool,
        thoroughness: Thoroughness,
        on_progress: impl Fn() + Sync,
    ) -> io::Result<Vec<MoveReview>> {
        let (stretches, mut survey) = (self.stretches(), Survey::empty(self));
        let mut parts = pool.map(self.stretches(), |stretch, analyst| {
            let adviser = &mut Adviser { analyst, thoroughness };
            Survey::new(self, stretch, adviser).inspect(|_| on_progress())
        })?;
        while !parts.is_empty() {
            parts.into_iter().for_each(|part| survey.merge(part));
            parts = pool.map(survey.doubtful(&stretches), |part, analyst| {
                part.resolved(&mut Adviser { analyst, thoroughness })
            })?;
        }
        let opinions = survey.opinions();
        let reviews = pool.map(stretches, |stretch, analyst| {
            let adviser = &mut Adviser { analyst, thoroughness };
            self.explain(stretch, &survey, &opinions, adviser).inspect(|_| on_progress())
        })?;
        Ok(reviews.into_iter().flatten().collect())
    }

    /// Judges the moves of `stretch` by the `opinions` of all positions, and adds lessons and praise.
    fn explain(
        &self,
        stretch: Range<usize>,
        survey: &Survey,
        opinions: &[Opinion],
        adviser: &mut Adviser,
    ) -> io::Result<Vec<MoveReview>> {
        let mut reviews = Vec::new();
        for ply in stretch.clone() {
            let (before, after) = (&opinions[ply], &opinions[ply + 1]);
            let mut review = MoveReview::new(self.positions[ply], self.moves[ply], before, after);
            let earlier = ply.checked_sub(2).map(|it| opinions[it].value);
            if review.judgement.is_mark()
                && earlier.is_some_and(|it| judgement::is_long_decided(it, review.value))
            {
                review.judgement = Judgement::Good;
            }
            match review.mv {
                Some(mv) if review.judgement.is_mark() => {
                    self.add_lesson(&mut review, ply, mv, after, adviser)?;
                }
                _ if review.judgement == Judgement::Best => {
                    review.praise = praise::find(self, ply, review.value, adviser)?;
                }
                _ => {}
            }
            reviews.push(review);
        }
        // The alternatives are searched last, so that their TT entries cannot affect the lines,
        // reasons and praise above.
        let with_attempts = adviser.thoroughness.with_attempts;
        for (ply, review) in stretch.zip(&mut reviews).filter(|_| with_attempts) {
            let (Some(mv), Some(lesson)) = (review.mv, &mut review.lesson) else { continue };
            let reply = lesson.refutation.first().copied();
            let played = Attempt { mv, value: review.value, judgement: review.judgement, reply };
            let (game, sacrifices) = (self.game_at(ply), survey.sacrifices(ply));
            lesson.attempts = attempts(adviser, &game, &review.best, played, sacrifices)?;
        }
        Ok(reviews)
    }

    /// Explains the marked move `mv`. `after` is the opinion of the position that it leads to.
    fn add_lesson(
        &self,
        review: &mut MoveReview,
        ply: usize,
        mv: Move,
        after: &Opinion,
        adviser: &mut Adviser,
    ) -> io::Result<()> {
        let game = self.game_at(ply);
        review.best.line = adviser.full_line(game.clone(), &review.best)?;
        let mut refutation = adviser.full_line(game.after(mv), after)?;
        let (previous, value, best) = (self.previous(ply), review.value, &review.best);
        let evidence = Evidence { game: &game, previous, mv, value, refutation: &refutation, best };
        let explanation = evidence.explain(adviser)?;
        explanation.trim(&mut refutation, &mut review.best.line);
        review.lesson =
            Some(Lesson { refutation, explanation, attempts: Vec::new(), findability: None });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Game, Variant};
    use crate::eval::Value;
    use crate::notation::{pgn::PgnReader, text::Text};
    use crate::search::Limits;

    /// A fake engine whose lines are one move long, and which never chooses Ra2. It gets its
    /// centipawns from the half-move clock and the node limit.
    #[derive(Clone, Copy)]
    struct Fake(fn(u16, u64) -> i32);

    impl Analyst for Fake {
        fn opinions(
            &mut self,
            game: &Game,
            limits: Limits,
            among: &[Move],
            _: usize,
        ) -> io::Result<Vec<Opinion>> {
            let position = game.position();
            let moves = if among.is_empty() { position.legal_moves() } else { among.to_vec() };
            let mv = moves.into_iter().find(|&mv| position.to_san(mv) != "Ra2");
            let centipawns = self.0(position.halfmove_clock(), limits.nodes.unwrap_or(0));
            Ok(vec![Opinion { value: Value::Centipawns(centipawns), line: Vec::from_iter(mv) }])
        }
    }

    impl AnalystPool for Fake {
        fn map<J: Send, T: Send>(
            &self,
            jobs: Vec<J>,
            work: impl Fn(J, &mut dyn Analyst) -> io::Result<T> + Sync,
        ) -> io::Result<Vec<T>> {
            jobs.into_iter().map(|job| work(job, &mut { *self })).collect()
        }
    }

    fn review(moves: &str, engine: Fake) -> Vec<MoveReview> {
        let pgn = format!("[FEN \"4k2r/7p/8/8/8/8/7P/R3K3 w - - 0 1\"] {moves} *");
        let mut games = PgnReader::new(Text::new("game", pgn.as_bytes()), Variant::Standard);
        let line = MainLine::of(&games.next().unwrap().unwrap().record);
        let limits = Limits { nodes: Some(100), ..Limits::default() };
        line.judge(&engine, Thoroughness { limits, growth: 4, with_attempts: false }, || ())
            .unwrap()
    }

    #[test]
    fn a_move_is_marked_only_if_a_deeper_search_agrees() {
        let relents = Fake(|ply, nodes| if ply == 1 && nodes <= 100 { 300 } else { 0 });
        assert_eq!(review("Ra2", relents)[0].judgement, Judgement::Good);
        let marked = review("Ra2", Fake(|ply, _| if ply == 1 { 300 } else { 0 })).remove(0);
        assert_eq!(marked.judgement, Judgement::Blunder);
        assert!(marked.best.line.len() >= 6 && marked.lesson.unwrap().refutation.len() >= 6);
    }

    #[test]
    fn verdicts_agree_with_their_numbers_however_erratic_the_engine() {
        let erratic = Fake(|ply, nodes| ((u64::from(ply) * 7919 + nodes * 31) % 401) as i32 - 200);
        let moves = "Ra2 Kd8 Ra3 Kd7 Ra4 Kd6 Ra5 Kc6 Ra6+ Kc7 Ra7+ Kc8 Kd1 Kb8 Ra1 Kb7 Kd2 Kb6 Kd3 \
            Kb5 Kd4 Kb4 Ke4 Kb3 Kf4 Kb2 Ra8";
        let reviews = review(moves, erratic);
        assert!(reviews.array_windows().all(|[one, next]| one.value == -next.best.value));
        for it in &reviews {
            assert_eq!(it.judgement.is_mark(), it.loss() >= 0.05, "{}", it.label());
            let least = if it.judgement == Judgement::Best { -0.02 } else { 0.0 };
            assert!(judgement::loss(it.best.value, it.value) >= least);
        }
    }
}
