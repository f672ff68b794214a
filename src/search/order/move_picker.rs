//! The staged move picker. It returns a node's moves one at a time, most promising first. Each
//! group of moves is generated only when it is needed, since most nodes cut off after a move or
//! two.

use super::move_scores::{MoveKeys, OrderInputs, ScoredMoves};
use crate::attacks::Backend;
use crate::movegen::MoveList;
use crate::search::params;
use crate::types::{Move, Role};

/// The group that the next move comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    QuietChecks,
    BadNoisy,
}

/// Which of the remaining quiet moves the picker returns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

/// The move picker of one node.
///
/// It keeps the generated moves in a buffer that all nodes of the same ply share. So a nested
/// search at that ply, such as a singular search, may only run before this picker has generated any
/// moves.
pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    quiets: Quiets,
    threshold: Option<i32>,
    keeps_underpromotions: bool,
    scored: ScoredMoves,
    /// The next quiet move is picked one step early, so that the prefetch of its TT entry has time
    /// to finish.
    next_quiet: Option<(Move, i32)>,
    bad_noisy: MoveList,
    bad_noisy_taken: usize,
}

impl MovePicker {
    /// Without a SEE `threshold`, the picker returns every move in this order: the TT move, noisy
    /// moves that pass SEE, quiet moves, the other noisy moves, and quiet moves with a very bad
    /// history.
    ///
    /// With a `threshold`, it returns the TT move, and then only the noisy moves
    /// whose SEE reaches the threshold. Underpromotions are left out.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, threshold: Option<i32>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            quiets: if threshold.is_some() { Quiets::None } else { Quiets::All },
            threshold,
            keeps_underpromotions: false,
            scored: ScoredMoves::default(),
            next_quiet: None,
            bad_noisy: MoveList::new(),
            bad_noisy_taken: 0,
        }
    }

    /// A picker for all noisy moves, including losing captures and underpromotions.
    #[inline(always)]
    pub fn all_noisy(tt_move: Option<Move>) -> Self {
        Self { keeps_underpromotions: true, ..Self::new(tt_move, Some(i32::from(i16::MIN))) }
    }

    /// Leaves out the quiet moves that remain.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Leaves out the remaining quiet moves, except for checks that have already been generated.
    #[inline(always)]
    pub fn skip_quiets_but_checks(&mut self) {
        self.quiets = Quiets::Checks;
    }

    /// Whether the picker has moved on from the TT move and the noisy moves that pass SEE.
    #[inline(always)]
    pub fn is_past_good_noisy(&self) -> bool {
        self.stage > Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        backend: impl Backend,
        inputs: &OrderInputs,
        keys: &mut MoveKeys,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        backend.enter(
            #[inline(always)]
            || self.next_generated(backend, inputs, keys),
        )
    }

    #[inline(always)]
    fn next_generated(
        &mut self,
        backend: impl Backend,
        inputs: &OrderInputs,
        keys: &mut MoveKeys,
    ) -> Option<Move> {
        let OrderInputs { position, histories, tt, .. } = *inputs;
        if self.stage == Stage::GenerateNoisy {
            self.scored = ScoredMoves::noisy(backend, position, histories, keys);
            for mv in self.scored.moves(keys) {
                tt.prefetch_after(position, mv);
            }
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((mv, score)) = self.take_unseen(keys) {
                // A move with a good history may lose a little material and still go early.
                let threshold = self
                    .threshold
                    .unwrap_or(params::order_see_base() - score * params::order_see_share() / 1024);
                let is_underpromotion = !self.keeps_underpromotions
                    && mv.promotion().is_some_and(|role| role != Role::Queen);
                if !is_underpromotion && position.see_ge(mv, threshold, backend) {
                    return Some(mv);
                } else if self.threshold.is_none() {
                    self.bad_noisy.push(mv);
                }
            }
            self.stage = Stage::GenerateQuiet;
        }
        if self.stage == Stage::GenerateQuiet && self.quiets == Quiets::All {
            self.scored = ScoredMoves::quiet(backend, inputs, keys);
            self.draw_quiet(inputs, keys);
            self.stage = Stage::Quiet;
        }
        if self.stage == Stage::Quiet && self.quiets == Quiets::Checks && self.next_quiet.is_some()
        {
            self.scored.retain_checks(keys);
            self.draw_quiet(inputs, keys);
            self.stage = Stage::QuietChecks;
        }
        let bad_noisy = self.bad_noisy.get(self.bad_noisy_taken).copied();
        if let Some((mv, score)) = self.next_quiet.filter(|_| self.quiets != Quiets::None) {
            if bad_noisy.is_none() || score >= params::order_bad_quiet() {
                self.draw_quiet(inputs, keys);
                return Some(mv);
            }
        } else {
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_taken += 1;
        bad_noisy
    }

    #[inline(always)]
    fn draw_quiet(&mut self, inputs: &OrderInputs, keys: &MoveKeys) {
        self.next_quiet = self.take_unseen(keys);
        if let Some((mv, _)) = self.next_quiet {
            inputs.tt.prefetch_after(inputs.position, mv);
        }
    }

    #[inline(always)]
    fn take_unseen(&mut self, keys: &MoveKeys) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = self.scored.take_best(keys)?;
            if Some(mv) != self.tt_move {
                return Some((mv, score));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attacks::Magic;
    use crate::board::{CheckSquares, Threats};
    use crate::cpu::Scalar;
    use crate::memory::Paged;
    use crate::search::history::{Histories, PieceTo, QuietContext, SharedHistories};
    use crate::search::tt::TranspositionTable;
    use crate::testing::{positions, seeded};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn each_legal_move_comes_once_unless_it_is_skipped(
            position in positions(),
            favourites: [Option<u8>; 2],
            bonuses in prop::collection::vec(-40_000..40_000, 0..80),
            threshold in prop::option::of(-500..500),
            skip_after in 0..60usize,
        ) {
            let mut legal = position.legal_moves();
            let [tt_move, killer] =
                favourites.map(|at| legal.get(usize::from(at?) % legal.len().max(1)).copied());
            let threats = &Threats::new(&position, Magic);
            let context = &QuietContext::new(&position, threats.all, Default::default());
            let mut own = Paged::try_zeroed().unwrap();
            let shared = SharedHistories::try_zeroed().unwrap();
            let mut histories = Histories { own: &mut own, shared: &shared };
            for (&mv, bonus) in legal.iter().zip(bonuses) {
                histories.update_noisy(&position, mv, bonus);
                histories.update_quiet(context, mv, PieceTo::of(&position, mv), bonus);
            }
            let inputs = &OrderInputs {
                position: &position,
                checks: &CheckSquares::new(&position, Magic),
                threats,
                histories: &histories,
                context,
                killer,
                tt: &TranspositionTable::new(1).unwrap(),
            };

            let (mut picker, mut keys) = (MovePicker::new(tt_move, threshold), [u32::MAX; _]);
            let mut picked = Vec::new();
            while let Some(mv) = picker.next((Scalar, Magic), inputs, &mut keys) {
                picked.push(mv);
                if picked.len() > skip_after && !mv.is_noisy() && Some(mv) != tt_move {
                    picker.skip_quiets_but_checks();
                    let is_kept = |mv: Move| mv.is_noisy() || inputs.checks.is_check(&position, mv);
                    legal.retain(|&mv| is_kept(mv) || picked.contains(&mv));
                }
            }

            if let Some(threshold) = threshold {
                let is_good = |mv: Move| {
                    position.see_ge(mv, threshold, Magic)
                        && mv.promotion().is_none_or(|role| role == Role::Queen)
                };
                legal.retain(|&mv| Some(mv) == tt_move || (mv.is_noisy() && is_good(mv)));
            }
            if tt_move.is_some_and(|mv| legal.contains(&mv)) {
                prop_assert_eq!(Some(picked[0]), tt_move);
            }
            picked.sort_by_key(|&mv| Move::encode(Some(mv)));
            legal.sort_by_key(|&mv| Move::encode(Some(mv)));
            prop_assert_eq!(picked, legal);
        }
    }
}
