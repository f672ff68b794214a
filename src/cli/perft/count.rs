//! `ravelin perft DEPTH` counts the move paths from one position.

use super::PerftArgs;
use super::checkpoint::{CheckpointFile, Question};
use super::json::{self, CountJson};
use crate::board::Position;
use crate::cli::{complain, note, progress};
use crate::perft::compare::MoveLine;
use crate::perft::{Bookmark, Count, Counter, Division, Tally, Watcher};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

const BAR_STEPS: u64 = 1 << 20;

pub(super) fn run(
    counter: &Counter,
    start: &MoveLine,
    depth: u32,
    args: &PerftArgs,
) -> anyhow::Result<()> {
    let Division { total, moves } = count(counter, &start.position(), depth, args)?;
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

/// Counts with a progress bar, and with a checkpoint if one is asked for.
fn count(
    counter: &Counter,
    position: &Position,
    depth: u32,
    args: &PerftArgs,
) -> anyhow::Result<Division> {
    let (started, count) = (Instant::now(), Count { position, depth, is_divided: args.divide });
    let open = |path| CheckpointFile::open(path, Question::new(count, &args.settings()));
    let checkpoint = args.checkpoint.as_deref().map(open).transpose()?;
    let mut bookmark = checkpoint.as_ref().map(CheckpointFile::bookmark).unwrap_or_default();
    let is_resumed = bookmark != Bookmark::default();

    let bar = progress::bar(Some(BAR_STEPS));
    let checkpoint = checkpoint.map(|it| it.saved_on_interrupt(bar.clone())).transpose()?;
    let on_progress = &|done: f64, bookmark: &Bookmark| {
        let is_first = bar.position() == 0;
        bar.set_position((done * BAR_STEPS as f64) as u64);
        if is_first && is_resumed {
            bar.reset_eta();
        }
        if let Some(Err(error)) = checkpoint.as_ref().map(|it| it.update(|it| it.advance(bookmark)))
        {
            // The count goes on, since its result does not depend on the checkpoint.
            bar.suspend(|| complain(format_args!("{error:#}")));
        }
    };
    let division =
        counter.resume(count, &mut bookmark, Watcher { on_progress, ..Watcher::NONE })?;
    bar.finish_and_clear();
    if let Some(Err(error)) = checkpoint.map(|it| it.finish(|it| it.finish(bookmark))) {
        complain(format_args!("{error:#}"));
    }

    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    match is_resumed {
        true => note(format_args!("{seconds:.3} s since the checkpoint")),
        false => note(format_args!(
            "{seconds:.3} s, {:.1} Mnps",
            division.total.nodes as f64 / seconds / 1e6
        )),
    }
    Ok(division)
}
