//! `ravelin perft --compare ENGINE` reports where another engine's counts differ from Ravelin's.

use super::json::{self, FindingJson};
use crate::cli::{complain, fail, progress};
use crate::perft::Counter;
use crate::perft::compare::{Comparison, Discrepancy, Finding, MoveLine, Peer, PeerError};
use std::io::{self, Write};

pub(super) fn run(
    counter: &Counter,
    peer: &mut Peer,
    line: &MoveLine,
    depth: u32,
    json: bool,
) -> anyhow::Result<()> {
    let finding = {
        let bar = progress::bar(None);
        let on_step = &|depth, line: &MoveLine| {
            bar.set_message(format!("depth {depth} {}", line.names().join(" ")));
        };
        Comparison { counter, peer, on_step }.run(line, depth)?
    };
    set_status(&finding);
    match json {
        true => json::print(&FindingJson::from(finding))?,
        false => writeln!(io::stdout(), "{}", to_text(&finding, depth))?,
    }
    Ok(())
}

/// Sets the exit status: 1 if the other engine counts wrongly, and 2 if it crashes or hangs.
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
        Discrepancy::Moves { missing, extra, right_from_fen } => {
            let lists = [("Missing", missing), ("Extra", extra)];
            let lists = lists.iter().filter(|(_, moves)| !moves.is_empty());
            let lists: Vec<_> =
                lists.map(|(kind, it)| format!("{kind}: {}", it.join(" "))).collect();
            let hint =
                "Given this FEN the engine is right, so it makes one of the moves wrongly.\n";
            format!("{}{}", if *right_from_fen { hint } else { "" }, lists.join("; "))
        }
        Discrepancy::Total { depth, engine_nodes: theirs, nodes: ours } => {
            format!("Wrong total: {theirs} at depth {depth}, where its moves should make {ours}")
        }
        Discrepancy::Unrepeatable { depth, engine_nodes: theirs, nodes: ours } => format!(
            "Unrepeatable: the right {ours} at depth {depth} from here, but {theirs} from one \
             move before; suspect how it takes moves back, or its hash table"
        ),
        Discrepancy::NoAnswer { depth, cause: PeerError::Died { status, .. } } => {
            format!("Crash: at depth {depth} ({status})")
        }
        Discrepancy::NoAnswer { depth, .. } => format!("Hang: at depth {depth}"),
    };
    let moves = if line.moves.is_empty() { "none".to_owned() } else { line.names().join(" ") };
    let culprit =
        culprit.iter().map(|it| format!("Wrongly made: {} in {}\n", it.wrongly_made, it.made_in));
    format!("FEN: {}\nMoves: {moves}\n{}{fault}", line.fen(), String::from_iter(culprit))
}
