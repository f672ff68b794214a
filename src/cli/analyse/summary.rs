//! What a person at a terminal sees after each game: a graph and each side's mistakes.

use super::annotate::Review;
use crate::notation::excerpt;
use crate::notation::pgn::Record;
use crate::types::Color;

/// The most columns of the graph. A longer game shares each between several moves.
const WIDTH: usize = 72;

/// The rows of the graph from the top, each with its label.
const ROWS: [&str; 4] = ["White", "", "", "Black"];

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) fn summary(record: &Record, review: &Review) -> String {
    let name = |color: Color| excerpt(record.tag(&color.to_string()).unwrap_or("?"));
    let mut text = format!("{} - {}  {}\n", name(Color::White), name(Color::Black), record.result);
    text += &graph(&review.expectations);
    for color in Color::ALL {
        let own = review.mistakes.iter().filter(|(player, _)| *player == color);
        let moves: Vec<&str> = own.map(|(_, mv)| mv.as_str()).collect();
        let lines: Vec<String> = moves.chunks(5).map(|moves| moves.join("  ")).collect();
        let list =
            if moves.is_empty() { "no mistakes".to_owned() } else { lines.join("\n       ") };
        text += &format!("{color}: {list}\n");
    }
    text
}

/// Columns that are filled as high as White's expected points.
fn graph(expectations: &[f64]) -> String {
    if expectations.is_empty() {
        return String::new();
    }
    let columns = expectations.chunks(expectations.len().div_ceil(WIDTH));
    let height = |moves: &[f64]| moves.iter().sum::<f64>() / moves.len() as f64 * ROWS.len() as f64;
    let mut text = String::new();
    for (floor, label) in (0..ROWS.len()).rev().zip(ROWS) {
        let block =
            |moves| BLOCKS[((height(moves) - floor as f64).clamp(0.0, 1.0) * 8.0).round() as usize];
        text += &format!("{label:5} │{}│\n", columns.clone().map(block).collect::<String>());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_is_as_high_as_the_expectation_and_never_too_wide() {
        let rows = ["White │  █ │", "      │ ▄█ │", "      │███ │", "Black │███ │", ""];
        assert_eq!(graph(&[0.5, 0.625, 1.0, 0.0]), rows.join("\n"));
        assert!(graph(&[0.5; 1000]).lines().all(|row| row.chars().count() <= 80));
    }
}
