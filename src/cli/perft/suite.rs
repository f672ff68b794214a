//! `ravelin perft --suite FILE` checks a file of positions against their expected counts.

use super::compare;
use super::json::{self, FailureJson, SuiteJson, WrongCount};
use crate::cli::{complain, fail, note, progress};
use crate::notation::text::{Text, TextError, TextLine};
use crate::perft::Counter;
use crate::perft::compare::{Comparison, Finding, MoveLine, Peer};
use crate::perft::suite::Case;
use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::time::Instant;

/// The result of checking one valid line of the suite.
enum CaseResult {
    /// Every count is right.
    Passed,
    /// A count is wrong.
    Failed(WrongCount),
    /// The engine given by `--compare` disagrees with Ravelin.
    Differs(Finding),
    /// All counts on the line are for depths beyond `--max-depth`.
    Skipped,
}

pub(super) fn run(
    counter: &Counter,
    mut peer: Option<Peer>,
    mut text: Text,
    max_depth: u32,
    json: bool,
) -> anyhow::Result<()> {
    let started = Instant::now();
    let name = text.name().to_owned();
    let bar = progress::bar(text.length());
    let print =
        |line: String| if json { Ok(()) } else { bar.suspend(|| writeln!(io::stdout(), "{line}")) };
    let mut totals = SuiteJson::default();
    while let Some(record) = text.next_record() {
        let number = record.as_ref().map_or(0, |line| line.number);
        match check(counter, peer.as_mut(), record, &name, max_depth) {
            Ok(CaseResult::Passed) => totals.passed += 1,
            Ok(CaseResult::Skipped) => {
                totals.skipped += 1;
                print(format!("{name}:{number}: skipped: no count up to depth {max_depth}"))?;
            }
            Ok(CaseResult::Failed(wrong)) => {
                let WrongCount { fen, depth, expected, nodes, .. } = &wrong;
                totals.failed += 1;
                fail();
                print(format!(
                    "{name}:{number}: failed: depth {depth} gives {nodes}, not {expected}, in {fen}"
                ))?;
                totals.failures.extend(json.then_some(FailureJson::WrongCount(wrong)));
            }
            Ok(CaseResult::Differs(finding)) => {
                totals.failed += 1;
                bar.suspend(|| compare::set_status(&finding));
                let report = compare::to_text(&finding, max_depth);
                print(format!("{name}:{number}: failed: the engine differs\n{report}"))?;
                totals
                    .failures
                    .push(FailureJson::EngineDiffers { finding: finding.into(), line: number });
                break;
            }
            Err(error) => {
                totals.skipped += 1;
                bar.suspend(|| complain(format_args!("{error:#}")));
            }
        }
        bar.set_position(text.bytes_read());
    }
    drop(bar);
    let SuiteJson { passed, failed, skipped, .. } = totals;
    ensure!(passed + failed + skipped > 0, "{name} has no line such as `FEN ;D1 20 ;D2 400`");
    note(format_args!("{:.3} s", started.elapsed().as_secs_f64()));

    if json {
        json::print(&totals)?;
    } else {
        writeln!(io::stdout(), "{passed} passed, {failed} failed, {skipped} skipped")?;
    }
    Ok(())
}

fn check(
    counter: &Counter,
    peer: Option<&mut Peer>,
    record: Result<TextLine, TextError>,
    name: &str,
    max_depth: u32,
) -> anyhow::Result<CaseResult> {
    let line = record?;
    let place = || format!("{name}:{}", line.number);
    let Case { position, passed, mut counts } = line.text.parse().with_context(place)?;
    counts.retain(|&(depth, _)| depth <= max_depth);
    if let Some((peer, &(depth, _))) = peer.zip(counts.last()) {
        let mut comparison = Comparison { counter, peer, on_step: &|_, _| () };
        let finding = comparison.run(&MoveLine::at(position, passed), depth).with_context(place)?;
        if !matches!(finding, Finding::Agreed(_)) {
            return Ok(CaseResult::Differs(finding));
        }
    }
    let mut outcome = CaseResult::Skipped;
    for (depth, expected) in counts {
        let nodes = counter.count(&position, depth).with_context(place)?;
        if nodes != expected {
            let (line, fen) = (line.number, position.to_fen());
            return Ok(CaseResult::Failed(WrongCount { line, fen, depth, expected, nodes }));
        }
        outcome = CaseResult::Passed;
    }
    Ok(outcome)
}
