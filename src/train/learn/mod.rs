//! Gradient descent on the network, one batch at a time.

mod adam;
mod backward;
mod batch;
mod checkpoint;
mod dense;
mod forward;
mod heads;
mod kernels;
mod lessons;
mod model;
#[cfg(test)]
mod tests;

pub(super) use backward::{Backward, Rates};
pub(super) use checkpoint::Checkpoint;
pub(super) use forward::{Forward, squash, unsquash};
pub(super) use model::Model;
