//! MTD(f): test the last iteration's score first, and then each score that comes back.

use super::{Line, Search, Stopped, converge};

pub(super) fn find_line(search: &mut Search, previous: &Line) -> Result<Line, Stopped> {
    converge(search, |_, last| last.unwrap_or(previous.score))
}
