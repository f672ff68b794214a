//! Positions, moves and games as text.

mod content;
pub mod epd;
pub mod fen;
pub mod pgn;
pub mod san;
pub mod text;
pub mod uci;

pub use content::holds_games;

/// The start of `text`, short and printable enough to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let printable = |it: char| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it };
    let ellipsis = text.chars().nth(LENGTH).map(|_| '…');
    text.chars().take(LENGTH).map(printable).chain(ellipsis).collect()
}

/// Replaces a typographic dash, quotation mark, ellipsis or `×` with its ASCII equivalent.
pub(crate) fn untypeset(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '“' | '”' | '„' => '"',
        '…' => '.',
        '×' => 'x',
        other => other,
    }
}

/// Whether this is a quotation mark, plain or typeset.
pub(crate) fn is_quote(character: char) -> bool {
    untypeset(character) == '"'
}
