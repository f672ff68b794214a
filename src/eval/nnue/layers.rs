//! L2 and L3: the small dense layers that turn the sums of L1 into the output.

use super::{DENSE_ONE, L1_ONE, L1_SIZE, L2_SIZE, MAX_L1_OUTPUT, PRODUCT_ONE};
use crate::cpu::Simd;

const DENSE_BITS: u32 = DENSE_ONE.ilog2();
/// The right shift that converts a sum of L1 to the scale of the dense layers.
const L1_BITS: u32 = (PRODUCT_ONE * L1_ONE / DENSE_ONE).ilog2();

/// The weights of one output bucket after the sums of L1.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Dense<T> {
    /// What is added to the sums of L1.
    pub l1_biases: [T; L1_SIZE],
    /// The weights of L2, indexed by input and neuron. Each output of L1 gives two inputs: its
    /// clipped value, and the square of that.
    pub l2_weights: [[T; L2_SIZE]; 2 * L1_SIZE],
    /// The bias of each neuron of L2.
    pub l2_biases: [T; L2_SIZE],
    /// The weights from L2 to the output.
    pub l3_weights: [T; L2_SIZE],
    /// The skip connection: weights from L1 straight to the output. It carries terms that simply
    /// add up, such as material.
    pub skip_weights: [T; L1_SIZE],
    /// What is added to the output.
    pub l3_bias: T,
}

/// How many numbers a [`Dense`] has.
pub const DENSE_LEN: usize = size_of::<Dense<u8>>();

impl<T: Copy + Default> Dense<T> {
    /// Builds the layers from a flat list of weights, in the order of the fields.
    pub fn from_numbers(numbers: impl IntoIterator<Item = T>) -> Self {
        let mut dense = Self::default();
        dense.slots().zip(numbers).for_each(|(slot, number)| *slot = number);
        dense
    }

    /// All weights as a flat list, in the order of the fields.
    pub fn numbers(mut self) -> Vec<T> {
        self.slots().map(|slot| *slot).collect()
    }

    fn slots(&mut self) -> impl Iterator<Item = &mut T> {
        let fields = [
            &mut self.l1_biases,
            self.l2_weights.as_flattened_mut(),
            &mut self.l2_biases,
            &mut self.l3_weights,
            &mut self.skip_weights,
            std::slice::from_mut(&mut self.l3_bias),
        ];
        fields.into_iter().flatten()
    }
}

/// The dense layers, arranged for the vector instructions.
#[repr(C, align(64))]
pub struct PackedDense {
    /// For each output of L1 and each neuron of L2, the weights of the clipped and the squared
    /// input, side by side.
    l2_weights: [[i16; 2 * L2_SIZE]; L1_SIZE],
    l2_biases: [i16; L2_SIZE],
    l3_weights: [i16; L2_SIZE],
    l1_biases: [i16; L1_SIZE],
    skip_weights: [i16; L1_SIZE],
    l3_bias: i16,
}

/// The intermediate values of the dense layers. The engine needs only `output`, and the trainer
/// needs all of them for its backward pass.
pub struct Trace {
    /// The sums of L1 with their biases.
    #[cfg(feature = "train")]
    pub l1: [i32; L1_SIZE],
    /// The inputs of L2, in pairs: a clipped output of L1 in the low half, its square in the high.
    #[cfg(feature = "train")]
    pub inputs: [i32; L1_SIZE],
    /// The activations of L2.
    #[cfg(feature = "train")]
    pub l2: [i32; L2_SIZE],
    /// The output, in which one is [`DENSE_ONE`] squared.
    pub output: i32,
}

impl PackedDense {
    /// Rearranges `dense`.
    pub fn new(dense: &Dense<i16>) -> Self {
        Self {
            l2_weights: std::array::from_fn(|l1| {
                std::array::from_fn(|at| dense.l2_weights[2 * l1 + at % 2][at / 2])
            }),
            l2_biases: dense.l2_biases,
            l3_weights: dense.l3_weights,
            l1_biases: dense.l1_biases,
            skip_weights: dense.skip_weights,
            l3_bias: dense.l3_bias,
        }
    }

    /// Runs the layers on the `sums` of L1.
    #[inline(always)]
    pub fn run(&self, simd: impl Simd, sums: &[i32; L1_SIZE]) -> Trace {
        let (mut l1, mut inputs) = ([0; L1_SIZE], [0; L1_SIZE]);
        let mut output = i32::from(self.l3_bias) << DENSE_BITS;
        for at in 0..L1_SIZE {
            let biased = (sums[at] >> L1_BITS) + i32::from(self.l1_biases[at]);
            l1[at] = biased.clamp(-MAX_L1_OUTPUT, MAX_L1_OUTPUT);
            let clipped = biased.clamp(0, DENSE_ONE);
            inputs[at] = clipped | (clipped * clipped) >> DENSE_BITS << 16;
            output += l1[at] * i32::from(self.skip_weights[at]);
        }
        let mut l2 = self.l2_sums(simd, &inputs);
        for (at, l2) in l2.iter_mut().enumerate() {
            let biased = (*l2 >> DENSE_BITS) + i32::from(self.l2_biases[at]);
            *l2 = biased.clamp(0, DENSE_ONE);
            output += *l2 * i32::from(self.l3_weights[at]);
        }
        Trace {
            #[cfg(feature = "train")]
            l1,
            #[cfg(feature = "train")]
            inputs,
            #[cfg(feature = "train")]
            l2,
            output,
        }
    }

    #[inline(always)]
    fn l2_sums<S: Simd>(&self, simd: S, inputs: &[i32; L1_SIZE]) -> [i32; L2_SIZE] {
        let mut totals = [0; L2_SIZE];
        for vector in 0..2 * L2_SIZE / S::LANES {
            let start = vector * S::LANES;
            // Two running sums are used in turn, so that an addition need not wait for the previous
            // one.
            let mut sums = [simd.zero_sums(); 2];
            for (at, (&pair, weights)) in inputs.iter().zip(&self.l2_weights).enumerate() {
                let weights = simd.load(&weights[start..]);
                sums[at % 2] = simd.dot_add(sums[at % 2], simd.splat_pair(pair), weights);
            }
            simd.store_sums(&mut totals[start / 2..], simd.add_sums(sums[0], sums[1]));
        }
        totals
    }
}
