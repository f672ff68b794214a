//! A review as puzzles: the positions where the only good move was missed, in EPD that
//! `ravelin solve` reads.

use super::pipeline::Collection;
use super::wording;
use crate::review::PlayerNames;
use crate::types::Color;
use std::collections::HashSet;

/// One EPD line for each distinct puzzle position, the easiest to find first, and those of unrated
/// players last. With `--player`, only that player's mistakes are included.
pub(super) fn lines(all: &Collection) -> Vec<String> {
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    for game in &all.games {
        let record = &game.review.record;
        let side = all.player.as_ref().map(|player| player.color_in(record));
        let moves = game.review.moves.iter();
        for review in
            moves.filter(|it| it.is_puzzle() && side.is_none_or(|side| side == Some(it.player())))
        {
            let position = &review.position;
            if !seen.insert(position.key()) {
                continue;
            }
            let fen = position.to_fen();
            let [white, black] =
                Color::ALL.map(|color| quotable(PlayerNames::name_in(record, color)));
            let findability = review.lesson.as_ref().and_then(|it| it.findability);
            let line = format!(
                "{} bm {}; hmvc {}; fmvn {}; id \"game {}, {}\"; c0 \"{white} - {black}\"; c1 \"{}\";",
                fen.split(' ').take(4).collect::<Vec<_>>().join(" "),
                position.to_san(review.best.line[0]),
                position.halfmove_clock(),
                position.fullmove_number(),
                game.review.number,
                review.marked_label(),
                wording::numbered(*position, &review.best.line).join(" "),
            );
            lines.push((findability.unwrap_or(-1.0), line));
        }
    }
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    lines.into_iter().map(|(_, line)| line).collect()
}

/// Prepares a name for a quoted EPD string. EPD has no escapes, so characters that could end the
/// string become spaces.
fn quotable(name: &str) -> String {
    let is_special = |it: char| crate::notation::is_quote(it) || matches!(it, ';' | '\\');
    crate::notation::excerpt(name).replace(is_special, " ")
}
