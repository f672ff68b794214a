//! A review as JSON, for `--json` and for the page. `docs/review.md` lists the fields.

use super::Collection;
use crate::board::{Position, Variant};
use crate::cli::games::{self, Reviewed, wording};
use crate::eval;
use crate::notation::pgn::{AnnotatedMove, Variation};
use crate::review::comments::{self, MoveTimes};
use crate::review::{
    Attempt, Lesson, MoveAddress, MoveReview, Performance, Phase, Player, PlayerReport, Results,
};
use crate::types::{Color, Move};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// Writes one object. Only one game is held as JSON at a time.
pub(super) fn write(all: &Collection, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"games\":[")?;
    for (index, reviewed) in all.games.iter().enumerate() {
        let game = merged(heading(reviewed, all.player.as_ref()), body(reviewed));
        write!(out, "{}\n{}", if index > 0 { "," } else { "" }, text(&game))?;
    }
    writeln!(out, "\n],{}", &text(&overview(all))[1..])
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
pub(super) fn heading(game: &Reviewed, player: Option<&Player>) -> Value {
    let (review, record) = (&game.review, &game.review.record);
    let [white, black] = Color::ALL.map(|color| review.performance(color));
    let tags: Map<_, _> =
        record.tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    json!({
        "number": game.number,
        "tags": tags,
        "result": record.result.to_string(),
        "opening": review.opening().map(|it| json!({"eco": it.eco, "name": it.name})),
        "accuracy": {"white": tenths(white.accuracy()), "black": tenths(black.accuracy())},
        "counts": {"white": counts(&white), "black": counts(&black)},
        "problems": game.problems.iter().map(games::describe_problem).collect::<Vec<_>>(),
        "player": player.and_then(|it| it.color_in(record)).map(color),
    })
}

/// The rest of a game.
pub(super) fn body(game: &Reviewed) -> Value {
    let (review, record) = (&game.review, &game.review.record);
    let moves = review.moves.iter().zip(&record.main_line.moves).zip(comments::times(record));
    json!({
        "fen": record.start.to_fen(),
        "comments": prose(&record.main_line.foreword),
        "moves": moves.map(|((review, played), times)| judged_move(review, played, times)).collect::<Vec<_>>(),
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
    merged(merged(own_move(position, played), judged), taught.unwrap_or_default())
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

/// A move with what the game itself says of it.
fn own_move(position: &Position, played: &AnnotatedMove) -> Value {
    let variations = played.variations.iter().map(|it| variation(*position, it));
    let notes = [
        ("glyphs", played.glyphs.iter().map(|it| json!(it.0)).collect()),
        ("comments", prose(&played.comments)),
        ("variations", variations.collect()),
    ];
    let notes = notes.into_iter().filter(|(_, list)| !list.is_empty());
    merged(plain_move(position, played.mv), notes.collect())
}

fn variation(mut position: Position, variation: &Variation) -> Value {
    let step = |played: &AnnotatedMove| {
        let written = own_move(&position, played);
        position = played.play(&position);
        written
    };
    let moves: Vec<Value> = variation.moves.iter().map(step).collect();
    json!({"before": prose(&variation.foreword), "moves": moves, "after": prose(&variation.afterword)})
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
