//! The scale on which a network's output is compared with a label.

/// The logit that is squashed to one half.
const HALF: f32 = 2.0;

/// Steepest where games are decided, near zero. Unlike a sigmoid it is never flat, so large
/// advantages keep their order.
#[inline(always)]
pub fn squash(logit: f32) -> f32 {
    logit / (HALF + logit.abs())
}

/// The derivative of [`squash`].
#[inline(always)]
pub fn squash_slope(logit: f32) -> f32 {
    HALF / (HALF + logit.abs()).powi(2)
}

/// The logit that [`squash`] turns into `value`.
pub fn unsquash(value: f32) -> f32 {
    HALF * value / (1.0 - value.abs())
}
