//! `ravelin perft DEPTH`.

use super::Args;
use super::json::Object;
use crate::cli::{note, progress};
use crate::perft::compare::MoveLine;
use crate::perft::{Counter, Division, Tally, Watcher};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

pub(super) fn run(
    counter: &Counter,
    start: &MoveLine,
    depth: u32,
    args: &Args,
) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let Division { total, moves } = {
        let bar = progress::bar(Some(1));
        let (on_start, on_task) = (&|tasks| bar.set_length(tasks), &|| bar.inc(1));
        counter.divide(&start.position(), depth, Watcher { on_start, on_task, ..Watcher::NONE })?
    };
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    note(format_args!("{seconds:.3} s, {:.1} Mnps", total.nodes as f64 / seconds / 1e6));

    let mut moves: Vec<(String, u128)> =
        moves.iter().map(|(mv, tally)| (mv.to_uci(start.variant), tally.nodes)).collect();
    moves.sort();
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", to_json(start, depth, &total, &moves, args))?;
        return Ok(ExitCode::SUCCESS);
    }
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
    Ok(ExitCode::SUCCESS)
}

fn to_json(
    start: &MoveLine,
    depth: u32,
    total: &Tally,
    moves: &[(String, u128)],
    args: &Args,
) -> Object {
    let mut json = Object::default().value("fen", start.position().to_fen()).value("depth", depth);
    if let Some(part) = args.part {
        json = json.value("part", part.to_string());
    }
    if args.divide {
        let add = |json: Object, (name, nodes): &(String, u128)| json.count(name, *nodes);
        json = json.object("divide", &moves.iter().fold(Object::default(), add));
    }
    if args.stats {
        let names = Tally::KINDS.map(|kind| kind.to_lowercase().replace(' ', "_"));
        let add = |json: Object, (name, count): (&String, u64)| json.value(name, count);
        json = json.object("stats", &names.iter().zip(total.kinds).fold(Object::default(), add));
    }
    json.count("nodes", total.nodes)
}
