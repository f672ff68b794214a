//! `ravelin bench`.

use super::note;
use crate::search::{bench, on_search_stack};
use crate::types::Depth;
use std::io::{self, Write};
use std::sync::Arc;

pub(super) fn run(depth: Option<Depth>) -> anyhow::Result<()> {
    let totals = on_search_stack(|| bench::run(depth, &Arc::default()))?.expect("nobody stops it");
    note(format_args!("{:.2} s", totals.elapsed.as_secs_f64()));
    writeln!(io::stdout(), "{totals}")?;
    Ok(())
}
