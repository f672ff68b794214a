//! `ravelin perft DEPTH` counts the move paths from one position.

use super::PerftArgs;
use super::json::{self, CountJson};
use crate::cli::{note, progress};
use crate::perft::compare::MoveLine;
use crate::perft::{Counter, Division, Tally, Watcher};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

pub(super) fn run(
    counter: &Counter,
    start: &MoveLine,
    depth: u32,
    args: &PerftArgs,
) -> anyhow::Result<()> {
    let started = Instant::now();
    let Division { total, moves } = {
        let bar = progress::bar(Some(1));
        let (on_start, on_task) = (&|tasks| bar.set_length(tasks), &|| bar.inc(1));
        counter.divide(&start.position(), depth, Watcher { on_start, on_task, ..Watcher::NONE })?
    };
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    note(format_args!("{seconds:.3} s, {:.1} Mnps", total.nodes as f64 / seconds / 1e6));

    let moves: BTreeMap<String, u128> =
        moves.iter().map(|(mv, tally)| (mv.to_uci(start.variant), tally.nodes)).collect();
    if args.json {
        json::print(&CountJson {
            fen: start.position().to_fen(),
            depth,
            part: args.part.map(|it| it.to_string()),
            divide: args.divide.then_some(moves),
            stats: args.stats.then_some(total.kinds),
            nodes: total.nodes,
        })?;
        return Ok(());
    }
    let mut out = io::stdout().lock();
    if args.divide {
        moves.iter().try_for_each(|(name, nodes)| writeln!(out, "{name}: {nodes}"))?;
        writeln!(out)?;
    }
    if args.stats {
        for (kind, count) in Tally::KINDS.iter().zip(total.kinds) {
            writeln!(out, "{kind}: {count}")?;
        }
    }
    writeln!(out, "Nodes searched: {}", total.nodes)?;
    Ok(())
}
