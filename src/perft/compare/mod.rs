//! Finding the position and the move that another engine gets wrong.

mod descent;
mod finding;
mod line;
mod output;
mod peer;
mod process;

pub use descent::Comparison;
pub use finding::{Culprit, Discrepancy, Finding};
pub use line::MoveLine;
pub use peer::{Dialect, Peer, PeerError};
