//! The lines of a perft suite: `FEN ;D1 20 ;D2 400`.

use super::MAX_DEPTH;
use crate::board::{Position, Variant};
use crate::notation::fen::FenError;
use crate::notation::untypeset;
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
    #[error("a quotation mark is not closed")]
    OpenQuote,
}

impl FromStr for Case {
    type Err = CaseError;

    fn from_str(line: &str) -> Result<Self, CaseError> {
        let line = without_remarks(line)?;
        let mut fields = line.split(';').map(str::trim);
        let (fen, first_field) = split_off_fen(fields.next().unwrap_or_default());
        let position = Position::from_fen(&fen, Variant::Chess960)?;
        let mut counts = std::iter::once(first_field.as_str())
            .chain(fields)
            .filter(|field| !field.is_empty() && !is_label(field))
            .map(|field| read_count(field).ok_or_else(|| CaseError::Count(field.to_owned())))
            .collect::<Result<Vec<_>, _>>()?;
        counts.sort_unstable();
        if counts.is_empty() { Err(CaseError::NoCount) } else { Ok(Self { position, counts }) }
    }
}

/// `line` without its comment, and with its quoted strings emptied: they may hold `;` and `#`.
fn without_remarks(line: &str) -> Result<String, CaseError> {
    let (mut kept, mut is_quoted, mut is_escaped) = (String::new(), false, false);
    for character in line.chars() {
        match untypeset(character) {
            '"' if !is_escaped => {
                is_quoted = !is_quoted;
                kept.push_str(if is_quoted { " \"" } else { "\" " });
            }
            _ if is_quoted => {}
            '#' => break,
            _ => kept.push(character),
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    if is_quoted { Err(CaseError::OpenQuote) } else { Ok(kept) }
}

/// The FEN, and the operation that EPD puts after it without a semicolon.
fn split_off_fen(text: &str) -> (String, String) {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_operation = |&at: &usize| is_label(words[at]) || words[at].starts_with(['D', 'd']);
    let end = (4..words.len()).find(is_operation).unwrap_or(words.len());
    (words[..end].join(" "), words[end..].join(" "))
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
        assert!(matches!(parse(" ;D1 5 ;id \"open ;D2 9"), Err(CaseError::OpenQuote)));
    }
}
