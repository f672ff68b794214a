//! The lines of a perft suite: `FEN ;D1 20 ;D2 400`.

use super::MAX_DEPTH;
use crate::board::{Position, Variant};
use crate::notation::epd::{self, EpdWord, OpenQuote};
use crate::notation::fen::{FenError, passed_square};
use crate::types::Square;
use std::str::FromStr;

/// A position with the counts that are expected of it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Case {
    /// The position. Its castling field may be that of standard chess, X-FEN or Shredder-FEN.
    pub position: Position,
    /// The en passant square as the FEN gives it, even if no capture there is legal.
    pub passed: Option<Square>,
    /// Depths with their counts, shallowest first. There is at least one.
    pub counts: Vec<(u32, u128)>,
}

/// Why a line is not a [`Case`].
#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("`{0}` is not a depth up to {MAX_DEPTH} with its count, such as `D2 400`")]
    Count(String),
    #[error("no count such as `;D1 20` follows the FEN")]
    NoCount,
    #[error(transparent)]
    OpenQuote(#[from] OpenQuote),
}

impl FromStr for Case {
    type Err = CaseError;

    fn from_str(line: &str) -> Result<Self, CaseError> {
        let mut fields = split_fields(line)?;
        // EPD puts its first operation after the FEN without a semicolon.
        let first = &mut fields[0];
        let is_operation = |&at: &usize| is_label(&first[at]) || first[at].starts_with(['D', 'd']);
        let end = (4..first.len()).find(is_operation).unwrap_or(first.len());
        let fen = first.drain(..end).collect::<Vec<_>>().join(" ");
        let position = Position::from_fen(&fen, Variant::Chess960)?;
        let mut counts = (fields.iter())
            .filter(|field| field.first().is_some_and(|opcode| !is_label(opcode)))
            .map(|field| read_count(field).ok_or_else(|| CaseError::Count(field.join(" "))))
            .collect::<Result<Vec<_>, _>>()?;
        counts.sort_unstable();
        if counts.is_empty() {
            return Err(CaseError::NoCount);
        }
        Ok(Self { position, passed: passed_square(&fen), counts })
    }
}

/// Splits `line` at its semicolons into lists of words, and stops at an unquoted `#`. The result
/// always has at least one list.
fn split_fields(line: &str) -> Result<Vec<Vec<String>>, OpenQuote> {
    let (mut fields, mut field) = (Vec::new(), Vec::new());
    for word in epd::words(line) {
        match word? {
            EpdWord::Semicolon => fields.push(std::mem::take(&mut field)),
            EpdWord::Bare(ref word) if let Some((before, _)) = word.split_once('#') => {
                field.extend((!before.is_empty()).then(|| before.to_owned()));
                break;
            }
            word => field.push(word.text().to_owned()),
        }
    }
    fields.push(field);
    Ok(fields)
}

/// Whether `opcode` is EPD's `id` or one of its comments, `c0` to `c9`.
fn is_label(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9'])
}

fn read_count(field: &[String]) -> Option<(u32, u128)> {
    let [depth, count] = field else { return None };
    let depth = depth.strip_prefix(['D', 'd'])?.parse().ok().filter(|&depth| depth <= MAX_DEPTH)?;
    Some((depth, count.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_label_or_comment_hides_a_count() {
        let parse = |rest| format!("4k3/8/8/8/8/8/8/4K3 w - -{rest}").parse::<Case>();
        for rest in [
            " ;D1 5 ;id \"pos #1\" ;D2 25 # a \"note",
            " 0 1 ;c0 \"a; \\\"b\" ;D1 5 ;D2 25",
            " id “a; #”; D1 5; D2 25;",
            " D1 5; D2 25",
        ] {
            assert_eq!(parse(rest).unwrap().counts, [(1, 5), (2, 25)], "{rest}");
        }
        assert!(matches!(parse(" ;D1 5 ;id \"open ;D2 9"), Err(CaseError::OpenQuote(_))));
    }
}
