//! A review as a short summary, which `analyse` prints after each game if standard error is a
//! terminal. It has an evaluation graph and each side's marked moves.

use crate::eval::expected_points;
use crate::notation::excerpt;
use crate::notation::pgn::AnnotatedMove;
use crate::review::{GameReview, MoveReview, PlayerNames};
use crate::types::Color;

/// The greatest width of the graph, in columns. In a longer game, each column averages several
/// moves.
const WIDTH: usize = 72;

/// The label of each row of the graph, from top to bottom.
const ROWS: [&str; 4] = ["White", "", "", "Black"];

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) fn summary(game: &GameReview) -> String {
    let record = &game.record;
    let name = |color: Color| excerpt(PlayerNames::name_in(record, color));
    let mut text = format!("{} - {}  {}\n", name(Color::White), name(Color::Black), record.result);
    text.extend(game.opening().map(|it| format!("{} {}\n", it.eco, it.name)));
    let for_white = |it: &MoveReview| expected_points(it.value.for_white(it.player()));
    text += &graph(&game.moves.iter().map(for_white).collect::<Vec<_>>());

    let pairs = || game.moves.iter().zip(&record.main_line.moves);
    for color in Color::ALL {
        let own = pairs().filter(|(review, _)| review.player() == color);
        let moves: Vec<String> = own.filter_map(|(review, played)| entry(review, played)).collect();
        let lines: Vec<String> = moves.chunks(4).map(|moves| moves.join("  ")).collect();
        let list =
            if moves.is_empty() { "no mistakes".to_owned() } else { lines.join("\n       ") };
        text += &format!("{color}: {list}\n");
    }
    if let [Some(white), Some(black)] = Color::ALL.map(|color| game.performance(color).accuracy()) {
        text += &format!("Accuracy: White {:.1}, Black {:.1}\n", white.0, black.0);
    }
    if pairs().any(|(review, played)| other_mark(review, played).is_some()) {
        text +=
            "A mark in brackets is the game's own, and stays in the PGN; --replace drops those.\n";
    }
    text
}

/// The entry for a move in the list of marked moves, if either the review or the input marks it. A
/// different mark from the input follows in brackets.
fn entry(review: &MoveReview, played: &AnnotatedMove) -> Option<String> {
    match other_mark(review, played) {
        Some(mark) => Some(format!("{} ({mark})", review.marked_label())),
        None => review.judgement.glyph().map(|_| review.marked_label()),
    }
}

/// The mark that the move had in the input, if it differs from the review's.
fn other_mark(review: &MoveReview, played: &AnnotatedMove) -> Option<&'static str> {
    let own = played.glyphs.iter().find(|glyph| glyph.suffix().is_some())?;
    own.suffix().filter(|_| Some(*own) != review.glyph())
}

/// Draws a bar chart in which the height of each column is White's expected points.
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
