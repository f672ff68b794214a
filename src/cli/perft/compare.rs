//! `ravelin perft --compare ENGINE`.

use super::json::Object;
use crate::cli::{complain, fail, progress, status_so_far};
use crate::perft::Counter;
use crate::perft::compare::{Comparison, Culprit, Discrepancy, Finding, MoveLine, Peer, PeerError};
use std::io::{self, Write};
use std::process::ExitCode;

pub(super) fn run(
    counter: &Counter,
    peer: &mut Peer,
    line: &MoveLine,
    depth: u32,
    json: bool,
) -> anyhow::Result<ExitCode> {
    let finding = {
        let bar = progress::bar(None);
        let on_step = &|depth, line: &MoveLine| {
            bar.set_message(format!("depth {depth} {}", line.names().join(" ")));
        };
        Comparison { counter, peer, on_step }.run(line, depth)?
    };
    set_status(&finding);
    let report = if json { to_json(&finding).to_string() } else { to_text(&finding, depth) };
    writeln!(io::stdout(), "{report}")?;
    Ok(status_so_far())
}

/// A wrong count fails the check. An engine that gives none is bad input.
pub(super) fn set_status(finding: &Finding) {
    match finding {
        Finding::Agreed(_) => {}
        Finding::Differs { fault: Discrepancy::NoAnswer { cause, .. }, .. } => complain(cause),
        Finding::Differs { .. } => fail(),
    }
}

pub(super) fn to_text(finding: &Finding, depth: u32) -> String {
    let (line, fault, culprit) = match finding {
        Finding::Agreed(nodes) => {
            return format!("The engines agree: {nodes} nodes at depth {depth}");
        }
        Finding::Differs { line, fault, culprit } => (line, fault, culprit),
    };
    let fault = match fault {
        Discrepancy::Moves { missing, extra } => {
            let lists = [("Missing", missing), ("Extra", extra)];
            let lists = lists.iter().filter(|(_, moves)| !moves.is_empty());
            let lists: Vec<_> =
                lists.map(|(kind, it)| format!("{kind}: {}", it.join(" "))).collect();
            let hint =
                "Given this FEN the engine is right, so it makes one of the moves wrongly.\n";
            format!("{}{}", if culprit.is_some() { hint } else { "" }, lists.join("; "))
        }
        Discrepancy::Total { depth, theirs, ours } => {
            format!("Wrong total: {theirs} at depth {depth}, where its moves should make {ours}")
        }
        Discrepancy::Unrepeatable { depth, theirs, ours } => format!(
            "Unrepeatable: the right {ours} at depth {depth} from here, but {theirs} from one \
             move before; suspect how it takes moves back, or its hash table"
        ),
        Discrepancy::NoAnswer { depth, cause: PeerError::Died { status, .. } } => {
            format!("Crash: at depth {depth} ({status})")
        }
        Discrepancy::NoAnswer { depth, .. } => format!("Hang: at depth {depth}"),
    };
    let moves = if line.moves.is_empty() { "none".to_owned() } else { line.names().join(" ") };
    let culprit = culprit.iter().map(|it| format!("Wrongly made: {} in {}\n", it.name, it.fen));
    format!("FEN: {}\nMoves: {moves}\n{}{fault}", line.fen(), String::from_iter(culprit))
}

pub(super) fn to_json(finding: &Finding) -> Object {
    let named = |verdict: &str| Object::default().value("verdict", verdict);
    let (line, fault, culprit) = match finding {
        Finding::Agreed(nodes) => return named("agree").count("nodes", *nodes),
        Finding::Differs { line, fault, culprit } => (line, fault, culprit),
    };
    let placed = |verdict| named(verdict).value("fen", line.fen()).value("moves", line.names());
    let counted = |verdict, depth: u32, theirs, ours| {
        placed(verdict).value("depth", depth).count("engine_nodes", theirs).count("nodes", ours)
    };
    let report = match *fault {
        Discrepancy::Moves { ref missing, ref extra } => placed("wrong-moves")
            .value("missing", &missing[..])
            .value("extra", &extra[..])
            .value("right_from_fen", culprit.is_some()),
        Discrepancy::Total { depth, theirs, ours } => counted("wrong-total", depth, theirs, ours),
        Discrepancy::Unrepeatable { depth, theirs, ours } => {
            counted("unrepeatable", depth, theirs, ours)
        }
        Discrepancy::NoAnswer { depth, cause: PeerError::Died { .. } } => {
            placed("crash").value("depth", depth)
        }
        Discrepancy::NoAnswer { depth, .. } => placed("hang").value("depth", depth),
    };
    culprit.iter().fold(report, |report, Culprit { fen, name }| {
        report.value("wrongly_made", name.as_str()).value("made_in", fen.as_str())
    })
}
