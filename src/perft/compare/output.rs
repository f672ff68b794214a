//! Parses other engines' perft output. The caller must convert each line to lower case first.

use regex_lite::Regex;
use std::sync::LazyLock;

/// Matches a line that gives a move and its count. A faulty generator may move off the board, so
/// names such as `i9` and `a0` are accepted as squares.
static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let before = r"^\W*?(?:info string\W+)?(?:move\W+)?(?:\d+\W+)?(?:move\W+)?";
    let mv = r"([`-z]\d+)[-x]?([`-z](?:\d+|[/:]\B))(?:=?([a-z]))?";
    let count = r"\W+(?:(?:nodes?|count|leaves|moves|paths)\W+)?(\d[\d,_']*)";
    Regex::new(&[before, mv, count].concat()).expect("the pattern is valid")
});

static WORD_OR_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[a-z]+|\d[\d,_']*(?:\.\d+)?").expect("the pattern is valid"));

/// Parses a line such as `e2e4: 20` into the move in UCI notation and its count.
pub fn read_move(line: &str) -> Option<(String, u128)> {
    let parts = MOVE.captures(line)?;
    let name = (1..=3).filter_map(|part| parts.get(part)).map(|part| part.as_str()).collect();
    Some((name, read_number(&parts[4])?))
}

fn read_number(text: &str) -> Option<u128> {
    text.replace([',', '_', '\''], "").parse().ok()
}

/// Identifies one number in an engine's output, such as the total, by the words next to it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Label {
    /// The number follows this word, after skipping this many other numbers. In `perft(2) = 400`,
    /// the total has the label `After("perft", 1)`.
    After(String, usize),
    /// No word precedes the number on its line, and what follows it starts with this text, as in
    /// `400 nodes`. The text is empty for a bare `400`.
    Before(String),
}

impl Label {
    /// The label of the total in Stockfish's `Nodes searched: 400`.
    pub fn usual() -> Self {
        Self::After("searched".into(), 0)
    }

    /// Finds the number `total` in `lines`, and returns its label if no other number there has the
    /// same one. If several labels qualify, the last is returned.
    pub fn of(total: u128, lines: &[String]) -> Option<Self> {
        let numbers: Vec<_> = lines.iter().flat_map(|line| labelled_numbers(line)).collect();
        let is_unique = |label: &Self| numbers.iter().filter(|it| it.0 == *label).count() == 1;
        numbers.iter().rfind(|it| it.1 == total && is_unique(&it.0)).map(|it| it.0.clone())
    }

    /// The number in `line` that has this label.
    pub fn read(&self, line: &str) -> Option<u128> {
        labelled_numbers(line).into_iter().find(|it| it.0 == *self).map(|it| it.1)
    }
}

fn labelled_numbers(line: &str) -> Vec<(Label, u128)> {
    let tokens: Vec<&str> = WORD_OR_NUMBER.find_iter(line).map(|it| it.as_str()).collect();
    let is_word = |token: &&str| token.starts_with(char::is_alphabetic);
    let label = |at: usize| match tokens[..at].iter().rposition(is_word) {
        Some(word) => Label::After(tokens[word].into(), at - word - 1),
        // Only four letters are kept, so that `1 node` and `2 nodes` get the same label.
        None => Label::Before(tokens.get(at + 1).unwrap_or(&"").chars().take(4).collect()),
    };
    (0..tokens.len()).filter_map(|at| read_number(tokens[at]).map(|it| (label(at), it))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_whatever_surrounds_it() {
        for line in [
            "e7e8q: 1200",
            "e7e8q 1200",
            "e7e8q - 1200",
            "e7e8q=1200",
            "e7e8q,1200",
            "  e7-e8=q+ -> 1,200 (3 ms)",
            " 17. e7xe8q\t1_200",
            "move: e7e8q  nodes: 1200",
            "move  3: e7e8q | 1200",
            "info string e7e8q: 1200",
        ] {
            assert_eq!(read_move(line), Some(("e7e8q".into(), 1200)), "{line}");
        }
        for name in ["a2`3", "`2a3", "h8i9", "a8a10", "a1a0", "a8a:", "e7e8k"] {
            assert_eq!(read_move(&format!("{name}: 1")), Some((name.into(), 1)));
        }
        for line in ["info currmove e2e4 currmovenumber 1", "bestmove e2e4", "nxf3: 20", "400"] {
            assert_eq!(read_move(line), None, "{line}");
        }
    }

    #[test]
    fn the_total_is_found_again_where_it_was_seen_once() {
        for form in [
            "nodes searched: T",
            "moves: 20\ntotal: T\ntotal time: 3",
            "\nT",
            "0.25 s\nT nodes, 7 nps",
            "perft(2) = T",
            "info depth 2 time 1 nodes T nps 400000",
            "nodes: T\nleaves: T",
        ] {
            let lines = |total| Vec::from_iter(form.replace('T', total).lines().map(String::from));
            let label = Label::of(400, &lines("400")).unwrap();
            let totals: Vec<_> = lines("8,902").iter().filter_map(|it| label.read(it)).collect();
            assert_eq!(totals, [8902], "{form}");
        }
    }
}
