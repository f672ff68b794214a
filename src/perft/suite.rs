//! The lines of a perft suite: `FEN ;D1 20 ;D2 400`.

use super::MAX_DEPTH;
use crate::board::{Position, Variant};
use crate::notation::fen::FenError;
use std::str::FromStr;

/// A position with the counts that are expected of it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Case {
    /// The position. Its castling field may be that of standard chess, X-FEN or Shredder-FEN.
    pub position: Position,
    /// Depths with their counts, shallowest first. There is at least one.
    pub counts: Vec<(u32, u128)>,
}

/// Why a line is not a [`Case`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum CaseError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("`{0}` is not a depth up to {MAX_DEPTH} with its count, such as `D2 400`")]
    Count(String),
    #[error("no count such as `;D1 20` follows the FEN")]
    NoCount,
}

impl FromStr for Case {
    type Err = CaseError;

    fn from_str(line: &str) -> Result<Self, CaseError> {
        let mut fields = line.split('#').next().unwrap_or_default().split(';').map(str::trim);
        let position = Position::from_fen(fields.next().unwrap_or_default(), Variant::Chess960)?;
        let mut counts = fields
            .filter(|field| !field.is_empty() && !is_label(field))
            .map(|field| read_count(field).ok_or_else(|| CaseError::Count(field.to_owned())))
            .collect::<Result<Vec<_>, _>>()?;
        counts.sort_unstable();
        if counts.is_empty() { Err(CaseError::NoCount) } else { Ok(Self { position, counts }) }
    }
}

/// Whether `field` is one of the operations with which EPD names or comments on a position.
fn is_label(field: &str) -> bool {
    let opcode = field.split_whitespace().next().unwrap_or_default();
    matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9'])
}

fn read_count(field: &str) -> Option<(u32, u128)> {
    let (depth, count) = field.strip_prefix(['D', 'd'])?.split_once(char::is_whitespace)?;
    Some((depth.parse().ok().filter(|&depth| depth <= MAX_DEPTH)?, count.trim().parse().ok()?))
}
