//! The neural network that gives each move its chance at first sight.
//!
//! The first layer adds up the rows of the position's inputs and of one move's inputs. A second
//! layer and an output follow, and a softmax over the outputs of all moves gives their chances.

use super::inputs::PolicyInputs;
use crate::cpu::{Simd, weighted_sum};
use bytemuck::{Pod, Zeroable};

/// The width of the first layer.
pub const WIDE: usize = 128;
/// The width of the second layer.
pub const NARROW: usize = 32;

/// The network's weights.
#[derive(Clone)]
pub struct Policy {
    /// The first layer: a row for each input.
    pub rows: Vec<PolicyRow>,
    pub head: Box<PolicyHead>,
}

/// The first layer's weights for one input.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct PolicyRow(pub [f32; WIDE]);

/// The weights after the first layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct PolicyHead {
    pub hidden: [[f32; NARROW]; WIDE],
    pub biases: [f32; NARROW],
    pub output: [f32; NARROW],
}

/// What the layers computed for one move.
#[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only fitting reads the layers"))]
pub struct MoveActivations {
    pub wide: [f32; WIDE],
    pub narrow: [f32; NARROW],
    pub logit: f32,
}

impl Policy {
    /// A network for so many `inputs`, with every weight zero.
    pub fn zeroed(inputs: usize) -> Self {
        Self { rows: bytemuck::zeroed_vec(inputs), head: bytemuck::zeroed_box() }
    }

    /// The chance of each move that `inputs` describes.
    pub fn chances(&self, inputs: &PolicyInputs) -> Vec<f32> {
        let simd = crate::cpu::Scalar;
        let context = self.add_list(simd, [0.0; WIDE], inputs, 0);
        softmax((1..inputs.lists()).map(|it| self.forward(simd, context, inputs, it).logit))
    }

    /// Runs the network on one move's `list`. `context` is the sum of the position's rows.
    #[inline(always)]
    pub fn forward(
        &self,
        simd: impl Simd,
        context: [f32; WIDE],
        inputs: &PolicyInputs,
        list: usize,
    ) -> MoveActivations {
        let (mut wide, head) = (self.add_list(simd, context, inputs, list), &self.head);
        rectify(&mut wide);
        let mut narrow = weighted_sum(simd, head.biases, wide.iter().copied().zip(&head.hidden));
        rectify(&mut narrow);
        let logit = narrow.iter().zip(&head.output).map(|(value, weight)| value * weight).sum();
        MoveActivations { wide, narrow, logit }
    }

    /// `sums` plus the rows of one list of `inputs`.
    #[inline(always)]
    pub fn add_list(
        &self,
        simd: impl Simd,
        sums: [f32; WIDE],
        inputs: &PolicyInputs,
        list: usize,
    ) -> [f32; WIDE] {
        let (amounts, active) = inputs.list(list);
        let sums =
            weighted_sum(simd, sums, amounts.into_iter().zip(self.rows.iter().map(|it| &it.0)));
        weighted_sum(
            simd,
            sums,
            active.iter().map(|&input| (1.0, &self.rows[usize::from(input)].0)),
        )
    }
}

#[inline(always)]
fn rectify(values: &mut [f32]) {
    for value in values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

/// Chances that add up to one, each in proportion to e to the power of its logit.
pub fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut chances: Vec<f32> = logits.collect();
    let highest = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|it| *it = (*it - highest).exp());
    let total: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|it| *it /= total);
    chances
}
