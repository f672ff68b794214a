//! The output of `ravelin perft --json`. `docs/perft.md` describes the members.

use crate::perft::Tally;
use crate::perft::compare::{Culprit, Discrepancy, Finding, PeerError};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Prints `report` on one line of standard output.
pub(super) fn print(report: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(report)?)
}

#[derive(Serialize)]
pub(super) struct CountJson {
    pub fen: String,
    pub depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<BTreeMap<String, u128>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_kind")]
    pub stats: Option<[u128; 6]>,
    pub nodes: u128,
}

/// Writes the counts of [`Tally::KINDS`] as an object, with members such as `en_passant`.
fn by_kind<S: Serializer>(counts: &Option<[u128; 6]>, serializer: S) -> Result<S::Ok, S::Error> {
    let names = Tally::KINDS.map(|kind| kind.to_lowercase().replace(' ', "_"));
    serializer.collect_map(names.iter().zip(counts.iter().flatten()))
}

#[derive(Default, Serialize)]
pub(super) struct SuiteJson {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    pub failures: Vec<FailureJson>,
}

/// The lowest depth at which the count of a suite's line is wrong.
#[derive(Serialize)]
pub(super) struct WrongCount {
    pub line: u64,
    pub fen: String,
    pub depth: u32,
    pub expected: u128,
    pub nodes: u128,
}

/// A line of a suite that has failed.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum FailureJson {
    WrongCount(WrongCount),
    /// The engine given by `--compare` disagrees with Ravelin.
    EngineDiffers {
        #[serde(flatten)]
        finding: FindingJson,
        line: u64,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum FindingJson {
    Agreed {
        verdict: &'static str,
        nodes: u128,
    },
    Differs {
        verdict: &'static str,
        fen: String,
        moves: Vec<String>,
        #[serde(flatten)]
        fault: Discrepancy,
        #[serde(flatten)]
        culprit: Option<Culprit>,
    },
}

impl From<Finding> for FindingJson {
    fn from(finding: Finding) -> Self {
        let (line, fault, culprit) = match finding {
            Finding::Agreed(nodes) => return Self::Agreed { verdict: "agree", nodes },
            Finding::Differs { line, fault, culprit } => (line, fault, culprit),
        };
        let verdict = match fault {
            Discrepancy::Moves { .. } => "wrong-moves",
            Discrepancy::Total { .. } => "wrong-total",
            Discrepancy::Unrepeatable { .. } => "unrepeatable",
            Discrepancy::NoAnswer { cause: PeerError::Died { .. }, .. } => "crash",
            Discrepancy::NoAnswer { .. } => "hang",
        };
        Self::Differs { verdict, fen: line.fen(), moves: line.names(), fault, culprit }
    }
}
