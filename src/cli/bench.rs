//! `ravelin bench`.

use super::note;
use crate::search::bench;
use crate::types::Depth;
use std::io::{self, Write};
use std::process::ExitCode;

pub(super) fn run(depth: Option<Depth>) -> anyhow::Result<ExitCode> {
    let totals = bench::run(depth);
    note(format_args!("{:.2} s", totals.elapsed.as_secs_f64()));
    writeln!(io::stdout(), "{totals}")?;
    Ok(ExitCode::SUCCESS)
}
