//! Names pieces, material and moves.

use crate::board::Position;
use crate::review::{Placed, Trade};
use crate::types::{Move, Role};

pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role.index()]
}

/// As in `the knight on f6`.
pub(super) fn placed(piece: &Placed) -> String {
    format!("the {} on {}", role(piece.role), piece.square)
}

/// As in `the king on e8 and the rook on a8`.
pub(super) fn all_placed(pieces: &[Placed]) -> String {
    list(&pieces.iter().map(placed).collect::<Vec<_>>())
}

/// The moves of `line` in SAN, without numbers. A number's full stop would end the sentence for
/// `review::earlier`, which has to find it again in a PGN comment.
pub(super) fn sans(mut position: Position, line: &[Move]) -> Vec<String> {
    let write = |&mv: &Move| {
        let san = position.to_san(mv);
        position.make(mv);
        san
    };
    line.iter().map(write).collect()
}

/// What `trade` wins, as in `a rook for a pawn`.
pub(super) fn material(trade: &Trade) -> String {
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
    list(&groups)
}

fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
