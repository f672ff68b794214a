//! `ravelin bench`.

use super::note;
use crate::search::bench;
use crate::types::Depth;
use std::io::{self, Write};
use std::process::ExitCode;

pub(super) fn run(depth: Option<Depth>) -> anyhow::Result<ExitCode> {
    let bench::Totals { nodes, elapsed } = bench::run(depth);
    note(format_args!("{:.2} s", elapsed.as_secs_f64()));
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    writeln!(io::stdout(), "{nodes} nodes {speed} nps")?;
    Ok(ExitCode::SUCCESS)
}
