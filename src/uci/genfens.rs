//! Parsing the arguments of `genfens`.

use crate::engine::genfens::{MAX_PLIES, Order};
use std::str::FromStr;

const SYNTAX: &str = "expected `genfens N seed S book FILE`, and `plies P` if wanted";
const KEYWORDS: [&str; 3] = ["seed", "book", "plies"];

/// Reads `N seed S book FILE plies P`. All but `N` may be left out, and the book may be `None`.
pub fn parse(text: &str) -> Result<Order, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut clauses = words.chunk_by(|_, next| !KEYWORDS.contains(next));
    let Some(&[count]) = clauses.next() else { return Err(SYNTAX.into()) };
    let mut order = Order { count: number(count)?, seed: 0, book: None, plies: None };
    for clause in clauses {
        match *clause {
            ["seed", seed] => order.seed = number(seed)?,
            ["book", none] if none.eq_ignore_ascii_case("none") => order.book = None,
            ["book", _, ..] => order.book = Some(clause[1..].join(" ").into()),
            ["plies", plies] => order.plies = Some(number(plies)?),
            _ => return Err(format!("{SYNTAX}, not `{}`", clause.join(" "))),
        }
    }
    if order.plies > Some(MAX_PLIES) {
        return Err(format!("genfens plays at most {MAX_PLIES} plies"));
    }
    Ok(order)
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{SYNTAX}; `{word}` is not a whole number from 0 up"))
}
