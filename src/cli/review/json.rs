//! A review as JSON, for `--json` and for the page. `docs/review.md` lists the fields.

use super::pipeline::{self, Collection, Reviewed};
use super::wording;
use crate::board::{Position, Variant};
use crate::eval;
use crate::notation::pgn::{AnnotatedMove, Variation};
use crate::review::clock::{self, MoveTimes};
use crate::review::comments;
use crate::review::{
    Attempt, Lesson, MoveAddress, MoveReview, Performance, Phase, Player, PlayerReport, Results,
};
use crate::types::{Color, Move};
use serde_json::{Map, Value, json};
use std::io::{self, Write};
use std::path::Path;

/// Writes one object, with each game on a line.
pub(super) fn write(all: &Collection, out: &mut dyn Write) -> io::Result<()> {
    write_with_list(out, &overview(all), "games", &all.games, |out, game| {
        writeln!(out)?;
        write_body(out, game, heading(game, all))
    })?;
    writeln!(out)
}

/// Writes `object`, which is not empty, with a list of `items` as one more member. They are written
/// one by one, since a tree of [`Value`]s takes hundreds of times the memory of its PGN.
fn write_with_list<T>(
    out: &mut dyn Write,
    object: &Value,
    name: &str,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "{{\"{name}\":[")?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}", if index > 0 { "," } else { "" })?;
        write_item(out, item)?;
    }
    write!(out, "],{}", &text(object)[1..])
}

/// `value` as text that can neither end a `<script>` nor command a terminal.
pub(super) fn text(value: &Value) -> String {
    let mut text = String::new();
    for character in value.to_string().chars() {
        match character == '<' || character.is_control() {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    text
}

/// What is not about one game.
pub(super) fn overview(all: &Collection) -> Value {
    json!({
        "engine": concat!("Ravelin ", env!("CARGO_PKG_VERSION")),
        "source": all.source,
        "unread": all.unread,
        "player": all.player.as_ref().map(|player| player_report(player, all)),
    })
}

/// What an index needs to know of a game.
pub(super) fn heading(game: &Reviewed, all: &Collection) -> Value {
    let (review, record) = (&game.review, &game.review.record);
    let [white, black] = Color::ALL.map(|color| review.performance(color));
    let tags: Map<_, _> =
        record.tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    let file = Path::new(&*game.file).file_name().filter(|_| all.has_several_files);
    let file = file.map(|it| format!("{}, ", it.display())).unwrap_or_default();
    let problems = game.problems.iter().map(|it| file.clone() + &pipeline::describe_problem(it));
    json!({
        "number": game.number,
        "tags": tags,
        "result": record.result.to_string(),
        "opening": review.opening().map(|it| json!({"eco": it.eco, "name": it.name})),
        "accuracy": {"white": tenths(white.accuracy()), "black": tenths(black.accuracy())},
        "counts": {"white": counts(&white), "black": counts(&black)},
        "problems": problems.collect::<Vec<_>>(),
        "player": all.player.as_ref().and_then(|it| it.color_in(record)).map(color),
    })
}

/// Writes the rest of a game, with the members of `heading` if it has any.
pub(super) fn write_body(out: &mut dyn Write, game: &Reviewed, heading: Value) -> io::Result<()> {
    let (review, record) = (&game.review, &game.review.record);
    let body = json!({"fen": record.start.to_fen(), "comments": prose(&record.main_line.foreword)});
    let object = if heading.is_null() { body } else { merged(heading, body) };
    let moves = review.moves.iter().zip(&record.main_line.moves).zip(clock::times(record));
    write_with_list(out, &object, "moves", moves, |out, ((review, played), times)| {
        write_move(out, &review.position, played, judged_move(review, played, times))
    })
}

fn judged_move(review: &MoveReview, played: &AnnotatedMove, times: MoveTimes) -> Value {
    let (position, player) = (&review.position, review.player());
    let ply = 2 * u32::from(position.fullmove_number().max(1)) - u32::from(player == Color::White);
    let judged = json!({
        "ply": ply,
        "fen": played.play(position).to_fen(),
        "phase": wording::phase(Phase::of(position)),
        "judgement": wording::judgement(review.judgement),
        "eval": value(review.value, player),
        "expectation": (1000.0 * review.value.for_white(player).expectation()).round() / 1000.0,
        "best": review.best.line.first().map(|&mv| position.to_san(mv)),
        "best_uci": review.best.line.first().map(|&mv| uci(mv)),
        "best_eval": value(review.best.value, player),
        "clock": times.clock.map(|it| it.as_secs_f64()),
        "spent": times.spent.map(|it| it.as_secs_f64()),
    });
    let taught = review.lesson.as_ref().map(|it| lesson(review, it, played.play(position)));
    merged(judged, taught.unwrap_or_default())
}

fn lesson(review: &MoveReview, lesson: &Lesson, after: Position) -> Value {
    let position = &review.position;
    let attempt = |it: &Attempt| {
        let verdict = json!({
            "judgement": wording::judgement(it.judgement),
            "eval": value(it.value, review.player()),
            "reply": it.reply.map(|reply| plain_move(&position.play(it.mv), Some(reply))),
        });
        merged(plain_move(position, Some(it.mv)), verdict)
    };
    json!({
        "reason": wording::reason(review).map(|it| wording::capitalised(&it)),
        "line": line(*position, &review.best.line),
        "refutation": line(after, &lesson.refutation),
        "puzzle": review.is_puzzle(),
        "attempts": lesson.attempts.iter().map(attempt).collect::<Vec<_>>(),
    })
}

fn line(mut position: Position, moves: &[Move]) -> Value {
    let step = |&mv: &Move| {
        let written = plain_move(&position, Some(mv));
        position.make(mv);
        written
    };
    moves.iter().map(step).collect()
}

fn plain_move(position: &Position, mv: Option<Move>) -> Value {
    match mv {
        Some(mv) => json!({"san": position.to_san(mv), "uci": uci(mv)}),
        None => json!({"san": "--", "uci": "0000"}),
    }
}

/// Writes a move with what the game itself says of it, and with the members of `more`.
fn write_move(
    out: &mut dyn Write,
    position: &Position,
    played: &AnnotatedMove,
    more: Value,
) -> io::Result<()> {
    let notes = [
        ("glyphs", played.glyphs.iter().map(|it| json!(it.0)).collect()),
        ("comments", prose(&played.comments)),
    ];
    let notes = notes.into_iter().filter(|(_, list)| !list.is_empty());
    let object = merged(merged(plain_move(position, played.mv), notes.collect()), more);
    if played.variations.is_empty() {
        return write!(out, "{}", text(&object));
    }
    write_with_list(out, &object, "variations", &played.variations, |out, variation| {
        write_variation(out, *position, variation)
    })
}

fn write_variation(
    out: &mut dyn Write,
    mut position: Position,
    line: &Variation,
) -> io::Result<()> {
    let object = json!({"before": prose(&line.foreword), "after": prose(&line.afterword)});
    write_with_list(out, &object, "moves", &line.moves, |out, played| {
        let before = position;
        position = played.play(&before);
        write_move(out, &before, played, Value::Null)
    })
}

fn prose(comments: &[String]) -> Vec<Value> {
    comments
        .iter()
        .filter_map(|it| comments::without_commands(it, |_| true))
        .map(Value::from)
        .collect()
}

fn player_report(player: &Player, all: &Collection) -> Value {
    let games: Vec<_> = all.games.iter().map(|it| &it.review).collect();
    let report = PlayerReport::new(player, &games);
    let results = |it: &Results, more: Value| {
        let numbers: Vec<u64> = it.games.iter().map(|&index| all.games[index].number).collect();
        let (wins, draws, losses, accuracy) = (it.wins, it.draws, it.losses, tenths(it.accuracy()));
        merged(
            json!({"games": numbers, "wins": wins, "draws": draws, "losses": losses, "accuracy": accuracy}),
            more,
        )
    };
    let moves = |addresses: &[MoveAddress]| -> Value {
        let place = |&MoveAddress { game, index }: &MoveAddress| {
            let written = wording::marked_move(&games[game].moves[index]);
            json!({"game": all.games[game].number, "index": index, "move": written})
        };
        addresses.iter().map(place).collect()
    };
    let by_color = Color::ALL
        .iter()
        .zip(&report.by_color)
        .map(|(&side, it)| results(it, json!({"color": color(side)})));
    let by_opening = report
        .by_opening
        .iter()
        .map(|(name, side, it)| results(it, json!({"name": name, "color": color(*side)})));
    let by_phase = report.by_phase.iter().map(|(phase, it, played)| {
        let (phase, accuracy) = (wording::phase(*phase), tenths(played.accuracy()));
        let mut row =
            results(it, json!({"phase": phase, "moves": played.moves, "counts": counts(played)}));
        row["accuracy"] = json!(accuracy);
        row
    });
    let themes = report
        .themes
        .iter()
        .map(|(theme, it)| json!({"theme": wording::theme(*theme), "moves": moves(it)}));
    json!({
        "names": player.names,
        "left_out": player.left_out,
        "overall": results(&report.overall, Value::Null),
        "by_color": by_color.collect::<Value>(),
        "by_opening": by_opening.collect::<Value>(),
        "by_phase": by_phase.collect::<Value>(),
        "themes": themes.collect::<Value>(),
        "repeated": report.repeated.iter().map(|it| moves(it)).collect::<Value>(),
    })
}

fn counts(performance: &Performance) -> Value {
    let [inaccuracy, mistake, blunder] = performance.marked;
    json!({"inaccuracy": inaccuracy, "mistake": mistake, "blunder": blunder})
}

/// `object` with those fields of `more` that are not null.
fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more.into_iter().filter(|(_, value)| !value.is_null()));
    }
    object
}

fn value(value: eval::Value, player: Color) -> String {
    value.for_white(player).to_string()
}

fn uci(mv: Move) -> String {
    mv.to_uci(Variant::Standard)
}

fn color(color: Color) -> String {
    color.to_string().to_lowercase()
}

fn tenths(number: Option<f64>) -> Option<f64> {
    number.map(|it| (10.0 * it).round() / 10.0)
}
