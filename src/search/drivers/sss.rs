//! SSS*: always test the upper bound, which comes down from infinity until a move reaches it.

use super::{Line, Search, Stopped, converge};

pub(super) fn find_line(search: &mut Search) -> Result<Line, Stopped> {
    converge(search, |known, _| known.beta)
}
