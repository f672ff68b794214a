//! Move ordering.

mod move_picker;
mod move_scores;

pub use move_picker::MovePicker;
pub use move_scores::{MoveKeys, OrderInputs};
