//! Counting move paths, on one thread and without a hash table.

use crate::board::Position;
use crate::perft::{self, Counter, Settings, Watcher};
use crate::types::Move;

/// Why there is no count: the depth is over 64, or the count does not fit in 128 bits.
///
/// ```
/// # use ravelin::Position;
/// assert!(Position::start().perft(65).is_err());
/// ```
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PerftError(String);

fn with_counter<T>(
    count: impl FnOnce(Counter) -> Result<T, perft::Error>,
) -> Result<T, PerftError> {
    Counter::new(Settings::default()).and_then(count).map_err(|it| PerftError(it.to_string()))
}

impl Position {
    /// The number of paths of `depth` legal moves from here.
    ///
    /// ```
    /// # use ravelin::Position;
    /// assert_eq!(Position::start().perft(3)?, 8_902);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn perft(&self, depth: u32) -> Result<u128, PerftError> {
        with_counter(|counter| counter.count(self, depth))
    }

    /// Each legal move, with the number of paths of `depth` moves that begin with it.
    ///
    /// ```
    /// # use ravelin::Position;
    /// let division = Position::start().perft_divide(2)?;
    /// assert!(division.iter().all(|&(_mv, paths)| paths == 20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn perft_divide(&self, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        let division = with_counter(|counter| counter.divide(self, depth, Watcher::NONE))?;
        Ok(division.moves.into_iter().map(|(mv, tally)| (mv, tally.nodes)).collect())
    }
}
