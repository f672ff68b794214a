//! Dual*: always try to beat the lower bound, which rises from minus infinity until no move can.

use super::{Line, Search, Stopped, converge};

pub(super) fn find_line(search: &mut Search) -> Result<Line, Stopped> {
    converge(search, |known, _| known.alpha + 1)
}
