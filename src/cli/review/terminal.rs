//! What a person at a terminal sees after each game: a graph and each side's mistakes.

use crate::notation::excerpt;
use crate::notation::pgn::AnnotatedMove;
use crate::review::{GameReview, MoveReview, PlayerNames};
use crate::types::Color;

/// The most columns of the graph. A longer game shares each between several moves.
const WIDTH: usize = 72;

/// The rows of the graph from the top, each with its label.
const ROWS: [&str; 4] = ["White", "", "", "Black"];

const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) fn summary(game: &GameReview) -> String {
    let record = &game.record;
    let name = |color: Color| excerpt(PlayerNames::name_in(record, color));
    let mut text = format!("{} - {}  {}\n", name(Color::White), name(Color::Black), record.result);
    text.extend(game.opening().map(|it| format!("{} {}\n", it.eco, it.name)));
    let for_white = |it: &MoveReview| it.value.for_white(it.player()).expectation();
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

/// A move that has a mark in the PGN, be it ours or the game's own.
fn entry(review: &MoveReview, played: &AnnotatedMove) -> Option<String> {
    match other_mark(review, played) {
        Some(mark) => Some(format!("{} ({mark})", review.marked_label())),
        None => review.judgement.glyph().map(|_| review.marked_label()),
    }
}

/// The mark that a move came with, if ours is another.
fn other_mark(review: &MoveReview, played: &AnnotatedMove) -> Option<&'static str> {
    let own = played.glyphs.iter().find(|glyph| glyph.suffix().is_some())?;
    own.suffix().filter(|_| Some(*own) != review.judgement.glyph())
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
