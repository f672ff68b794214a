//! The small layers that turn the mixer's sums into the output.

use super::{HEAD_ONE, HIDDEN, MAX_MIXED, MIXED, MIXER_ONE, PRODUCT_ONE};
use crate::cpu::Simd;

const HEAD_BITS: u32 = HEAD_ONE.ilog2();
/// Brings a sum of the mixer to the units of the head.
const MIXER_BITS: u32 = (PRODUCT_ONE * MIXER_ONE / HEAD_ONE).ilog2();

/// The weights of one output bucket after its mixer.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Head<T> {
    /// What is added to the mixer's sums.
    pub mixer_biases: [T; MIXED],
    /// By input and neuron. Each mixed value gives two inputs: itself clipped, and that squared.
    pub hidden_weights: [[T; HIDDEN]; 2 * MIXED],
    /// By neuron.
    pub hidden_biases: [T; HIDDEN],
    /// From the hidden neurons to the output.
    pub output_weights: [T; HIDDEN],
    /// From the mixed values straight to the output: the path of what simply adds up, like material.
    pub skip_weights: [T; MIXED],
    /// What is added to the output.
    pub output_bias: T,
}

/// How many numbers a [`Head`] has.
pub const HEAD_LEN: usize = size_of::<Head<u8>>();

impl<T: Copy + Default> Head<T> {
    /// The head with these numbers, in the order of the fields.
    pub fn from_numbers(numbers: impl IntoIterator<Item = T>) -> Self {
        let mut head = Self::default();
        head.slots().zip(numbers).for_each(|(slot, number)| *slot = number);
        head
    }

    /// The numbers, in the order of the fields.
    pub fn numbers(mut self) -> Vec<T> {
        self.slots().map(|slot| *slot).collect()
    }

    fn slots(&mut self) -> impl Iterator<Item = &mut T> {
        let fields = [
            &mut self.mixer_biases,
            self.hidden_weights.as_flattened_mut(),
            &mut self.hidden_biases,
            &mut self.output_weights,
            &mut self.skip_weights,
            std::slice::from_mut(&mut self.output_bias),
        ];
        fields.into_iter().flatten()
    }
}

/// A head arranged for the vector instructions.
#[repr(C, align(64))]
pub struct PackedHead {
    /// By mixed value and neuron, the weights of its two inputs.
    hidden_weights: [[i16; 2 * HIDDEN]; MIXED],
    hidden_biases: [i16; HIDDEN],
    output_weights: [i16; HIDDEN],
    mixer_biases: [i16; MIXED],
    skip_weights: [i16; MIXED],
    output_bias: i16,
}

/// The values of a head's layers. The engine needs only the last, and the trainer all.
pub struct Trace {
    /// The mixer's sums with their biases.
    pub mixed: [i32; MIXED],
    /// The inputs of the hidden layer.
    pub inputs: [[i16; 2]; MIXED],
    /// The activations of the hidden layer.
    pub hidden: [i32; HIDDEN],
    /// The output, in which one is [`HEAD_ONE`] squared.
    pub output: i32,
}

impl PackedHead {
    /// Rearranges `head`.
    pub fn new(head: &Head<i16>) -> Self {
        Self {
            hidden_weights: std::array::from_fn(|mixed| {
                std::array::from_fn(|at| head.hidden_weights[2 * mixed + at % 2][at / 2])
            }),
            hidden_biases: head.hidden_biases,
            output_weights: head.output_weights,
            mixer_biases: head.mixer_biases,
            skip_weights: head.skip_weights,
            output_bias: head.output_bias,
        }
    }

    /// Runs the layers on the mixer's `sums`.
    #[inline(always)]
    pub fn run(&self, simd: impl Simd, sums: &[i32; MIXED]) -> Trace {
        let (mut mixed, mut inputs) = ([0; MIXED], [[0; 2]; MIXED]);
        let mut output = i32::from(self.output_bias) << HEAD_BITS;
        for at in 0..MIXED {
            let biased = (sums[at] >> MIXER_BITS) + i32::from(self.mixer_biases[at]);
            mixed[at] = biased.clamp(-MAX_MIXED, MAX_MIXED);
            let clipped = biased.clamp(0, HEAD_ONE);
            inputs[at] = [clipped as i16, ((clipped * clipped) >> HEAD_BITS) as i16];
            output += mixed[at] * i32::from(self.skip_weights[at]);
        }
        let mut hidden = self.hidden_sums(simd, &inputs);
        for (at, hidden) in hidden.iter_mut().enumerate() {
            let biased = (*hidden >> HEAD_BITS) + i32::from(self.hidden_biases[at]);
            *hidden = biased.clamp(0, HEAD_ONE);
            output += *hidden * i32::from(self.output_weights[at]);
        }
        Trace { mixed, inputs, hidden, output }
    }

    #[inline(always)]
    fn hidden_sums<S: Simd>(&self, simd: S, inputs: &[[i16; 2]; MIXED]) -> [i32; HIDDEN] {
        let mut totals = [0; HIDDEN];
        for vector in 0..2 * HIDDEN / S::LANES {
            let start = vector * S::LANES;
            // Two sums take turns, so that an addition need not wait for the last.
            let mut sums = [simd.zero_sums(); 2];
            for (at, (&pair, weights)) in inputs.iter().zip(&self.hidden_weights).enumerate() {
                let weights = simd.load(&weights[start..]);
                sums[at % 2] = simd.dot_add(sums[at % 2], simd.splat_pair(pair), weights);
            }
            simd.store_sums(&mut totals[start / 2..], simd.add_sums(sums[0], sums[1]));
        }
        totals
    }
}
