//! Puts a review into English. All output formats use these sentences.

use crate::board::Position;
use crate::eval::Value;
use crate::review::{GamePhase, Motif, MoveReview, Reason, SHORT_MATE, Standing, Tactic, Trade};
use crate::types::{Color, Move, Role};

/// An evaluation of this many centipawns or more stands for a known win, and is described in words.
const DECIDED: i32 = 10_000;

pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role.index()]
}

/// Each move of `line` in SAN. White's moves and the first move also get a move number.
pub fn numbered(mut position: Position, line: &[Move]) -> Vec<String> {
    let write = |(index, &mv): (usize, &Move)| {
        let text = match index == 0 || position.side_to_move() == Color::White {
            true => format!("{} {}", position.move_number(), position.to_san(mv)),
            false => position.to_san(mv),
        };
        position.make(mv);
        text
    };
    line.iter().enumerate().map(write).collect()
}

/// Why a marked move is bad, as a phrase that can follow the move: `allows mate in 3.` Returns
/// `None` for a move without a mark.
pub fn reason(review: &MoveReview) -> Option<String> {
    let lesson = review.lesson.as_ref()?;
    let best = review.position.to_san(*review.best.line.first()?);
    let verb = if lesson.refutation.is_empty() { "gives" } else { "allows" };
    let main = match &lesson.reason {
        Reason::AllowsMate(moves) => format!("allows mate in {moves}"),
        Reason::MissesMate(moves) => return Some(format!("misses mate in {moves}.")),
        Reason::Stalemate => format!("{verb} stalemate"),
        Reason::Repetition => "allows a draw by repetition".to_owned(),
        Reason::Hangs(piece, square) => format!("leaves the {} on {square} hanging", role(*piece)),
        Reason::Loses(trade, _) if trade.promoted > 0 => {
            "lets a pawn promote, and loses material".to_owned()
        }
        Reason::Loses(trade, None) => format!("loses {}", material(trade)),
        Reason::Loses(trade, Some(Tactic { motif: kind, san })) => {
            format!("loses {} to {} ({san})", material(trade), motif(*kind))
        }
        Reason::MissesRecapture(square) => format!("fails to take back on {square} with {best}"),
        Reason::MissesGain(trade, tactic) => {
            let means = tactic.as_ref().map(|it| format!(" with {}", motif(it.motif)));
            format!("misses {best}, which wins {}{}", material(trade), means.unwrap_or_default())
        }
        Reason::Evaluation => return Some(evaluation_change(review)),
    };
    let is_draw = matches!(lesson.reason, Reason::Stalemate | Reason::Repetition);
    Some(match (review.best.value, ending_change(review)) {
        (Value::Mates(moves @ ..=SHORT_MATE), _) => format!("{main}, and misses mate in {moves}."),
        (_, Some(change)) if !is_draw => format!("{main}, and {change}."),
        _ => format!("{main}."),
    })
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn motif(motif: Motif) -> &'static str {
    match motif {
        Motif::Fork => "a fork",
        Motif::Pin => "a pin",
        Motif::Skewer => "a skewer",
        Motif::DiscoveredAttack => "a discovered attack",
    }
}

fn material(trade: &Trade) -> String {
    use Role::{Bishop, Knight, Pawn, Rook};
    match (&trade.taken[..], &trade.given[..]) {
        _ if trade.promoted != 0 => "material".to_owned(),
        ([Rook], [Knight | Bishop]) => "the exchange".to_owned(),
        ([Rook, Pawn], [Knight | Bishop]) => "the exchange and a pawn".to_owned(),
        ([Rook], [Knight | Bishop, Pawn]) => "the exchange for a pawn".to_owned(),
        (taken, []) => pieces(taken, trade.is_mixed),
        (taken, given) => format!("{} for {}", pieces(taken, trade.is_mixed), pieces(given, false)),
    }
}

/// Lists pieces in words, as in `the queen, a rook and two pawns`. If `is_mixed` is set, knights
/// and bishops are both called pieces.
fn pieces(roles: &[Role], is_mixed: bool) -> String {
    let name = |it: Role| if is_mixed && it.points() == 3 { "piece" } else { role(it) };
    let group = |alike: &[Role]| match (alike.len(), name(alike[0])) {
        (1, _) if alike[0] == Role::Queen => "the queen".to_owned(),
        (1, name) => format!("a {name}"),
        (2, name) => format!("two {name}s"),
        (3, name) => format!("three {name}s"),
        (count, name) => format!("{count} {name}s"),
    };
    let groups: Vec<String> =
        roles.chunk_by(|&one, &other| name(one) == name(other)).map(group).collect();
    match &groups[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => groups.concat(),
    }
}

/// Describes a move that changes the result of an endgame. Only an evaluation within a quarter of a
/// pawn of zero is called a draw.
fn ending_change(review: &MoveReview) -> Option<&'static str> {
    let is_draw = |value| matches!(value, Value::Centipawns(-25..=25));
    let (before, after) = (review.best.value, review.value);
    match (Standing::of(before), Standing::of(after)) {
        _ if GamePhase::of(&review.position) != GamePhase::Endgame => None,
        (Standing::Won, _) if is_draw(after) => Some("turns a won ending into a draw"),
        (_, Standing::Lost) if is_draw(before) => Some("turns a drawn ending into a loss"),
        _ => None,
    }
}

fn evaluation_change(review: &MoveReview) -> String {
    let (before, after) = (review.best.value, review.value);
    let name = |standing| match standing {
        Standing::Lost => "a lost",
        Standing::Worse => "a worse",
        Standing::Level => "a level",
        Standing::Better => "a better",
        Standing::Won => "a won",
    };
    let change = match (ending_change(review), Standing::of(before), Standing::of(after)) {
        (Some(change), ..) => change.to_owned(),
        (_, Standing::Won, Standing::Better) => "lets much of the advantage slip".to_owned(),
        (_, Standing::Better, Standing::Level) => "lets the advantage slip".to_owned(),
        (_, from, to) if from != to => {
            format!("turns {} position into {} one", name(from), name(to))
        }
        (_, Standing::Better | Standing::Won, _) => "gives up part of the advantage".to_owned(),
        (_, Standing::Level, _) => "gives ground".to_owned(),
        _ => "makes a bad position worse".to_owned(),
    };
    let shown = |value: Value| match value.for_white(review.player()) {
        Value::Centipawns(-4..=4) => "0.0".to_owned(),
        Value::Centipawns(centipawns) if centipawns.abs() < DECIDED => {
            format!("{:+.1}", f64::from(centipawns) / 100.0)
        }
        value if value.expectation() > 0.5 => "a win for White".to_owned(),
        _ => "a win for Black".to_owned(),
    };
    format!("{change}: the evaluation goes from {} to {}.", shown(before), shown(after))
}
