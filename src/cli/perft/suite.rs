//! `ravelin perft --suite FILE` checks a file of positions against their expected counts.

use super::compare;
use super::json::{self, FailureJson, SuiteJson};
use crate::cli::{complain, fail, note, progress, status_so_far};
use crate::notation::text::{Text, TextError, TextLine};
use crate::perft::Counter;
use crate::perft::compare::{Comparison, Finding, MoveLine, Peer};
use crate::perft::suite::Case;
use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

/// The result of checking one valid line of the suite.
enum CaseResult {
    Passed,
    /// A count is wrong. The fields describe the lowest depth at which that happens.
    Failed {
        fen: String,
        depth: u32,
        expected: u128,
        counted: u128,
    },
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
) -> anyhow::Result<ExitCode> {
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
            Ok(CaseResult::Failed { fen, depth, expected, counted }) => {
                totals.failed += 1;
                fail();
                print(format!(
                    "{name}:{number}: failed: depth {depth} gives {counted}, not {expected}, in {fen}"
                ))?;
                if json {
                    totals.failures.push(FailureJson::WrongCount {
                        line: number,
                        fen,
                        depth,
                        expected,
                        nodes: counted,
                    });
                }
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
    Ok(status_so_far())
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
        let counted = counter.count(&position, depth).with_context(place)?;
        if counted != expected {
            return Ok(CaseResult::Failed { fen: position.to_fen(), depth, expected, counted });
        }
        outcome = CaseResult::Passed;
    }
    Ok(outcome)
}
