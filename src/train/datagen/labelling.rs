//! Choosing among the positions that a search has evaluated, and giving them the teacher's labels.

use super::self_play::Leaf;
use crate::board::Position;
use crate::cpu::Simd;
use crate::random::Draw;
use crate::train::data::sample::{Sample, placement};
use crate::train::data::squash;
use crate::train::teacher::{Labeller, Teacher};

/// The logit of one of the teacher's pawns.
const LOGIT_PER_PAWN: f32 = 0.6;
/// Positions that our network scores beyond this are a third as likely to be kept, since they weigh
/// little in the loss.
const LOPSIDED: f32 = 3.0 * LOGIT_PER_PAWN;
/// No position with a label beyond this is kept. One that our network scores beyond it is labelled
/// only rarely, but not never, or the network could not unlearn such a score.
const HOPELESS: f32 = 12.0 * LOGIT_PER_PAWN;

/// The usual difference between a network's squashed score and the squashed label.
const USUAL_ERROR: f32 = 0.045;
/// The disagreement between network and teacher is a running mean of that difference, over about
/// this many samples.
const MEMORY: f32 = 4.0;

/// Which of the leaves are kept.
#[derive(Clone, Copy)]
pub(super) struct KeepRate {
    /// About one in this many is kept.
    pub one_in: usize,
    /// The largest factor by which the chance of being kept is raised while the network and the
    /// teacher disagree, or lowered while they agree. A factor of one turns this off.
    pub error_boost: f32,
}

/// Turns leaves into samples.
pub(super) struct Labelling<'a> {
    labeller: Labeller<'a>,
    keep_rate: KeepRate,
}

impl<'a> Labelling<'a> {
    pub fn new(teacher: &'a Teacher, keep_rate: KeepRate) -> Self {
        Self { labeller: Labeller::new(teacher), keep_rate }
    }

    /// Adds samples from `leaves`, which are in the order of their search. Returns the position at
    /// which the network and the teacher had disagreed most for several samples.
    pub fn label(
        &mut self,
        leaves: &[Leaf],
        random: &mut impl Draw,
        samples: &mut Vec<Sample>,
    ) -> Option<Position> {
        let credit = random.signed_unit().abs();
        crate::with_simd!(|simd| simd.vectorize(
            #[inline(always)]
            || self.label_with(simd, leaves, credit, samples)
        ))
    }

    /// Does the work of [`Self::label`]. Each leaf adds its chance of being kept to `credit`, and a
    /// leaf is labelled whenever the credit reaches one.
    #[inline(always)]
    fn label_with(
        &mut self,
        simd: impl Simd,
        leaves: &[Leaf],
        mut credit: f32,
        samples: &mut Vec<Sample>,
    ) -> Option<Position> {
        let KeepRate { one_in, error_boost } = self.keep_rate;
        let (mut disagreement, mut chance) = (USUAL_ERROR, 1.0 / one_in as f32);
        let (mut worst, mut worst_disagreement) = (None, USUAL_ERROR);
        for leaf in leaves {
            credit += match leaf.logit.abs() {
                ..=LOPSIDED => chance,
                ..=HOPELESS => chance / 3.0,
                _ => chance / 32.0,
            };
            if credit < 1.0 {
                continue;
            }
            credit = credit.fract();
            let (placement, mover) = (placement(&leaf.position), leaf.position.side_to_move());
            let label = LOGIT_PER_PAWN * self.labeller.pawns(simd, &placement, mover.index());
            if label.abs() > HOPELESS {
                continue;
            }
            samples.push(Sample::new(&placement, label));
            disagreement += ((squash(label) - squash(leaf.logit)).abs() - disagreement) / MEMORY;
            let boost = (disagreement / USUAL_ERROR).clamp(1.0 / error_boost, error_boost);
            chance = boost / one_in as f32;
            if disagreement > worst_disagreement {
                (worst, worst_disagreement) = (Some(&leaf.position), disagreement);
            }
        }
        worst.copied()
    }
}
