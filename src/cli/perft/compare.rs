//! `ravelin perft DEPTH --compare ENGINE`.

use super::Start;
use super::json::Object;
use crate::cli::progress;
use crate::perft::compare::{Comparison, Discrepancy, Finding};
use crate::perft::{Counter, Peer};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

pub(super) fn run(
    counter: &Counter,
    start: Start,
    depth: u32,
    engine: &OsStr,
    timeout: Option<Duration>,
    json: bool,
) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(depth > 0, "there is nothing to compare at depth 0");
    let Start { root, moves, variant, .. } = start;
    let verdict = {
        let peer = &mut Peer::start(engine, variant, timeout)?;
        let bar = progress::bar(None);
        let mut show = |depth, moves: &[String]| {
            bar.set_message(format!("depth {depth} {}", moves.join(" ")));
        };
        Comparison { counter, peer, root, moves, variant }.run(depth, &mut show)?
    };
    if !matches!(verdict, Finding::Agreed(_)) {
        crate::cli::fail();
    }
    let report = if json { to_json(&verdict).to_string() } else { to_text(&verdict, depth) };
    writeln!(io::stdout(), "{report}")?;
    Ok(crate::cli::status_so_far())
}

fn to_text(verdict: &Finding, depth: u32) -> String {
    let (position, moves, fault) = match verdict {
        Finding::Agreed(nodes) => {
            return format!("The engines agree: {nodes} nodes at depth {depth}");
        }
        Finding::Differs { position, moves, fault } => (position, moves, fault),
    };
    let fault = match fault {
        Discrepancy::Moves { missing, extra, right_from_fen } => {
            let lists = [("Missing", missing), ("Extra", extra)];
            let lists = lists.iter().filter(|(_, moves)| !moves.is_empty());
            let lists: Vec<_> =
                lists.map(|(kind, it)| format!("{kind}: {}", it.join(" "))).collect();
            let hint =
                "Given this FEN the engine is right, so it makes one of the moves wrongly.\n";
            format!("{}{}", if *right_from_fen { hint } else { "" }, lists.join("; "))
        }
        Discrepancy::Total { depth, theirs, ours } => {
            format!("Wrong total: {theirs} at depth {depth}, where its moves should make {ours}")
        }
        Discrepancy::Unrepeatable { depth, theirs, ours } => format!(
            "Unrepeatable: the right {ours} at depth {depth} from here, but {theirs} from one \
             move before; suspect how it takes moves back, or its hash table"
        ),
    };
    let moves = if moves.is_empty() { "none".to_owned() } else { moves.join(" ") };
    format!("FEN: {}\nMoves: {moves}\n{fault}", position.to_fen())
}

fn to_json(verdict: &Finding) -> Object {
    let named = |verdict: &str| Object::default().value("verdict", verdict);
    let (position, moves, fault) = match verdict {
        Finding::Agreed(nodes) => return named("agree").count("nodes", *nodes),
        Finding::Differs { position, moves, fault } => (position, moves, fault),
    };
    let placed =
        |verdict| named(verdict).value("fen", position.to_fen()).value("moves", &moves[..]);
    let counted = |verdict, depth: u32, theirs, ours| {
        placed(verdict).value("depth", depth).count("engine_nodes", theirs).count("nodes", ours)
    };
    match *fault {
        Discrepancy::Moves { ref missing, ref extra, right_from_fen } => placed("wrong-moves")
            .value("missing", &missing[..])
            .value("extra", &extra[..])
            .value("right_from_fen", right_from_fen),
        Discrepancy::Total { depth, theirs, ours } => counted("wrong-total", depth, theirs, ours),
        Discrepancy::Unrepeatable { depth, theirs, ours } => {
            counted("unrepeatable", depth, theirs, ours)
        }
    }
}
