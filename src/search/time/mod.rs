//! Time management.

mod clock;
mod limits;
mod stability;

pub use clock::{Clock, NodeCounter, Stopped};
pub use stability::Stability;
