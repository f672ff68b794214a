//! Gradient descent on the network, and the commands that make or measure one.

mod adam;
pub mod average;
mod backward;
mod checkpoint;
mod chunk;
mod dense;
mod forward;
mod group;
mod holders;
mod l1;
pub mod loss;
mod matrix;
mod model;
mod quantised;
mod reshape;
mod schedule;
mod shapes;
mod sources;
#[cfg(test)]
mod tests;
pub mod training;
mod transformer;

pub(super) use forward::{squash, unsquash};

/// Runs `$body` with the instructions of the chosen level switched on.
macro_rules! vectorized {
    (|$simd:ident| $body:expr) => {
        $crate::with_simd!(|$simd| $crate::cpu::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body
        ))
    };
}
use vectorized;
