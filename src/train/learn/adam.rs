//! The AdamW optimiser. Its two moments are packed into 32 bits for each weight, because memory
//! traffic limits the speed of a step.

const MEAN_DECAY: f32 = 0.9;
/// The decay of the second moment. If it were closer to one, each step's change would be lost when
/// the moment is rounded to 16 bits.
const SQUARE_DECAY: f32 = 0.99;
const EPSILON: f32 = 1e-6;
/// Added to each gradient, so that an idle weight's mean never becomes a slow subnormal number.
const FLOOR: f32 = 1e-15;

/// The optimiser's settings for one group of weights in one step.
#[derive(Clone, Copy)]
pub(in crate::train) struct Adam {
    pub rate: f32,
    pub weight_decay: f32,
    /// Weights are clipped to this magnitude.
    pub limit: f32,
}

impl Adam {
    /// Moves `weights` against their gradients, which `gradient` gives by index.
    #[inline(always)]
    pub fn step(self, weights: &mut [f32], moments: &mut [u32], gradient: impl Fn(usize) -> f32) {
        let kept = 1.0 - self.rate * self.weight_decay;
        for (index, (weight, moments)) in weights.iter_mut().zip(moments).enumerate() {
            let gradient = gradient(index) + FLOOR;
            let (mean, square) = unpack(*moments);
            let mean = MEAN_DECAY * mean + (1.0 - MEAN_DECAY) * gradient;
            let square = SQUARE_DECAY * square
                + (1.0 - SQUARE_DECAY) * (gradient * gradient + EPSILON * EPSILON);
            *moments = pack(mean, square);
            let moved = *weight * kept - self.rate * mean * inverse_root(square);
            let moved = if moved < self.limit { moved } else { self.limit };
            *weight = if moved > -self.limit { moved } else { -self.limit };
        }
    }
}

/// Keeps the rounded upper half of each float.
#[inline(always)]
fn pack(mean: f32, square: f32) -> u32 {
    let rounded = |value: f32| value.to_bits().wrapping_add(0x8000);
    rounded(mean) & 0xffff_0000 | rounded(square) >> 16
}

#[inline(always)]
fn unpack(moments: u32) -> (f32, f32) {
    (f32::from_bits(moments & 0xffff_0000), f32::from_bits(moments << 16))
}

/// 1 / √x within 4%, by halving the exponent.
#[inline(always)]
fn inverse_root(value: f32) -> f32 {
    f32::from_bits(0x5f37_642f_u32.wrapping_sub(value.to_bits() >> 1))
}
