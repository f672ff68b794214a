//! The output of `ravelin perft --json`. `docs/perft.md` describes the members.

use crate::perft::compare::{Discrepancy, Finding, PeerError};
use serde::Serialize;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<StatsJson>,
    pub nodes: u128,
}

#[derive(Serialize)]
pub(super) struct StatsJson {
    captures: u64,
    en_passant: u64,
    castles: u64,
    promotions: u64,
    checks: u64,
    checkmates: u64,
}

impl From<[u64; 6]> for StatsJson {
    fn from([captures, en_passant, castles, promotions, checks, checkmates]: [u64; 6]) -> Self {
        Self { captures, en_passant, castles, promotions, checks, checkmates }
    }
}

#[derive(Default, Serialize)]
pub(super) struct SuiteJson {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    pub failures: Vec<FailureJson>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum FailureJson {
    WrongCount {
        line: u64,
        fen: String,
        depth: u32,
        expected: u128,
        nodes: u128,
    },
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
        discrepancy: DiscrepancyJson,
        #[serde(flatten)]
        culprit: Option<CulpritJson>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum DiscrepancyJson {
    Moves { missing: Vec<String>, extra: Vec<String>, right_from_fen: bool },
    Counts { depth: u32, engine_nodes: u128, nodes: u128 },
    NoAnswer { depth: u32 },
}

#[derive(Serialize)]
pub(super) struct CulpritJson {
    wrongly_made: String,
    made_in: String,
}

impl From<Finding> for FindingJson {
    fn from(finding: Finding) -> Self {
        use DiscrepancyJson::{Counts, Moves, NoAnswer};
        let (line, fault, culprit) = match finding {
            Finding::Agreed(nodes) => return Self::Agreed { verdict: "agree", nodes },
            Finding::Differs { line, fault, culprit } => (line, fault, culprit),
        };
        let (verdict, discrepancy) = match fault {
            Discrepancy::Moves { missing, extra } => {
                ("wrong-moves", Moves { missing, extra, right_from_fen: culprit.is_some() })
            }
            Discrepancy::Total { depth, theirs, ours } => {
                ("wrong-total", Counts { depth, engine_nodes: theirs, nodes: ours })
            }
            Discrepancy::Unrepeatable { depth, theirs, ours } => {
                ("unrepeatable", Counts { depth, engine_nodes: theirs, nodes: ours })
            }
            Discrepancy::NoAnswer { depth, cause: PeerError::Died { .. } } => {
                ("crash", NoAnswer { depth })
            }
            Discrepancy::NoAnswer { depth, .. } => ("hang", NoAnswer { depth }),
        };
        let culprit = culprit.map(|it| CulpritJson { wrongly_made: it.name, made_in: it.fen });
        Self::Differs { verdict, fen: line.fen(), moves: line.names(), discrepancy, culprit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::perft::compare::{Culprit, MoveLine};

    #[test]
    fn each_verdict_has_its_released_members_and_exact_counts() {
        let (depth, theirs, ours) = (3, u128::MAX, 1 << 64);
        let counts = format!(r#""depth":3,"engine_nodes":{theirs},"nodes":{ours}"#);
        let (question, status) = (String::new, String::new());
        let died = PeerError::Died { status, question: question(), errors: Vec::new() };
        let silent = PeerError::Silent { seconds: 1, question: question() };
        let moves = Discrepancy::Moves { missing: vec!["a2a3".into()], extra: Vec::new() };
        for (fault, verdict, members) in [
            (moves, "wrong-moves", r#""missing":["a2a3"],"extra":[],"right_from_fen":true"#),
            (Discrepancy::Total { depth, theirs, ours }, "wrong-total", &counts),
            (Discrepancy::Unrepeatable { depth, theirs, ours }, "unrepeatable", &counts),
            (Discrepancy::NoAnswer { depth, cause: died }, "crash", r#""depth":3"#),
            (Discrepancy::NoAnswer { depth, cause: silent }, "hang", r#""depth":3"#),
        ] {
            let line = Box::new(MoveLine::at(Position::start(), None));
            let place = format!(r#""verdict":"{verdict}","fen":"{}","moves":[]"#, line.fen());
            let culprit = Some(Culprit { fen: "F".into(), name: "M".into() });
            let finding = Finding::Differs { line, fault, culprit }.into();
            assert_eq!(
                serde_json::to_string(&FailureJson::EngineDiffers { finding, line: 7 }).unwrap(),
                format!(r#"{{{place},{members},"wrongly_made":"M","made_in":"F","line":7}}"#)
            );
        }
    }
}
