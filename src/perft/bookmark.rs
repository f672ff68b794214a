//! How far a count has come.

use super::Tally;
use std::collections::BTreeMap;
use std::ops::Range;

/// All that is needed to resume a count. The default is a count that has not begun.
///
/// It is valid only for the same position, depth and part, with or without statistics, a division
/// and a hash as before. The threads, the processor and the size of the hash may differ.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub struct Bookmark {
    /// The number of finished tasks. With a hash, a task is a first move or the whole count.
    pub(super) tasks: u64,
    /// With a hash, the addresses of the pass that is under way in each stored ply.
    pub(super) passes: Vec<Range<u64>>,
    /// In the last of those passes, the positions of a lower rank than this have been counted.
    pub(super) ranks_counted: u64,
    /// The paths counted so far, by the code of their first move, or under 0 without a division.
    pub(super) tallies: BTreeMap<u16, Tally>,
}
