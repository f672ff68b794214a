//! Gradient descent on the network, and the commands that make or measure one.

mod adam;
pub mod average;
mod backward;
mod checkpoint;
mod chunk;
mod dense;
pub mod distil;
mod forward;
mod group;
mod holders;
mod l1;
mod learner;
pub mod loss;
mod matrix;
mod model;
mod neighbours;
pub mod pack;
mod quantised;
mod reshape;
mod run;
mod scales;
mod schedule;
mod shapes;
mod sources;
#[cfg(test)]
mod tests;
pub mod training;
mod transformer;

/// Runs `$body` with the SIMD instructions of this processor's level enabled.
macro_rules! vectorized {
    (|$simd:ident| $body:expr) => {
        $crate::with_simd!(|$simd| $crate::cpu::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body
        ))
    };
}
pub(super) use {adam::Adam, matrix::add_outer_products, vectorized};
