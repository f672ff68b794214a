//! Reading a typed move, and saying why it cannot be played.

use crate::attacks::{self, Magic, Sliders};
use crate::board::Position;
use crate::cli::review::wording;
use crate::notation::excerpt;
use crate::notation::san::SanError;
use crate::types::{Move, Role, Square};

/// The move that `text` names, or a message for the player.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, String> {
    // A lower-case `b` is read as the b-file, and as a bishop only if that fails.
    let as_bishop = |error| position.parse_san(&wording::capitalised(text)).map_err(|_| error);
    match position.parse_san(text).or_else(as_bishop) {
        Ok(mv) => Ok(mv),
        Err(SanError::Illegal(..)) => {
            Err(format!("{} is illegal: {}", excerpt(text), why(position, text)))
        }
        Err(error @ SanError::Malformed(_)) => {
            Err(format!("{error}. Type `help` for the commands."))
        }
        Err(error @ SanError::Ambiguous(..)) => Err(format!("{error}.")),
    }
}

/// The legal moves that are `wanted`, in SAN.
pub(super) fn list(position: &Position, wanted: impl Fn(Move) -> bool) -> String {
    let moves = position.legal_moves().into_iter().filter(|&mv| wanted(mv));
    let mut moves: Vec<String> = moves.map(|mv| position.to_san(mv)).collect();
    moves.sort();
    moves.join(" ")
}

fn why(position: &Position, text: &str) -> String {
    if position.in_check() {
        return format!("you are in check. You can play: {}", list(position, |_| true));
    }
    let (us, names) = (position.side_to_move(), text.as_bytes().windows(2));
    let squares: Vec<Square> =
        names.filter_map(|it| Square::from_name(str::from_utf8(it).ok()?)).collect();
    let (from, to) = match squares[..] {
        [] => return why_no_castling(position, text.matches(['O', 'o', '0']).count() < 3),
        [to] => (None, to),
        [from, .., to] => (Some(from), to),
    };
    let letter = text.chars().next().filter(|&it| it != 'b').and_then(Role::from_letter);
    let role = match from {
        Some(from) if !position.side(us).contains(from) => {
            return format!("you have no piece on {from}.");
        }
        Some(from) => position.role_on(from),
        None => letter,
    };
    let role = role.unwrap_or(Role::Pawn);
    let (name, mut pieces) = (wording::role(role), position.pieces(us, role));
    if let Some(from) = from {
        pieces &= from.bitboard();
        if role == Role::King && from.rank() == to.rank() && from.distance(to) > 1 {
            return why_no_castling(position, to > from);
        }
    }
    let reaches = |from: Square| match role {
        Role::Pawn if !position.occupied().contains(to) => from.bitboard().forward(us).contains(to),
        _ => Magic.piece(role.of(us), from, position.occupied()).contains(to),
    };
    let cause = match pieces.into_iter().find(|&from| reaches(from)) {
        _ if pieces.is_empty() => return format!("you have no {name}."),
        _ if position.side(us).contains(to) => format!("your own piece is on {to}"),
        Some(_) if role == Role::King => format!("your king would be in check on {to}"),
        Some(from) if position.pinned().contains(from) => {
            format!("the {name} on {from} is pinned to your king")
        }
        _ if pieces.several() => format!("no {name} of yours can go to {to} that way"),
        _ => format!("your {name} on {} cannot go to {to}", pieces.single()),
    };
    match list(position, |mv| pieces.contains(mv.from())) {
        moves if moves.is_empty() => format!("{cause}."),
        moves => format!("{cause}. Your {name} moves are: {moves}"),
    }
}

fn why_no_castling(position: &Position, is_kingside: bool) -> String {
    let us = position.side_to_move();
    let king = position.king(us);
    let rooks = position.castling_rooks() & position.side(us);
    let cause = match rooks.into_iter().find(|&rook| (rook > king) == is_kingside) {
        None => "you have lost the right to castle on that side",
        Some(rook) if (attacks::between(king, rook) & position.occupied()).any() => {
            "there is a piece between your king and the rook"
        }
        Some(_) => "the king's way is attacked or blocked",
    };
    format!("{cause}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Variant;

    #[test]
    fn an_illegal_move_is_explained() {
        const FEN: &str = "4kr2/8/8/b7/8/2N5/P7/RB2K2R w KQ";
        for (fen, text, expected) in [
            (FEN, "Nd5", "the knight on c3 is pinned to your king."),
            (FEN, "Kf1", "your king would be in check on f1. Your king moves are: Kd1 Kd2 Ke2"),
            (FEN, "a5", "your pawn on a2 cannot go to a5. Your pawn moves are: a3 a4"),
            (FEN, "Qd1", "you have no queen."),
            (FEN, "d2d4", "you have no piece on d2."),
            (FEN, "Rb1", "your own piece is on b1"),
            (FEN, "O-O", "attacked"),
            (FEN, "e1c1", "a piece between your king and the rook."),
            (FEN, "pardon", "Type `help`"),
            ("4k3/8/8/8/8/8/8/4K2R w -", "0-0", "lost the right"),
            ("4k3/8/8/8/8/8/P7/r3K3 w -", "a3", "you are in check. You can play: Kd2 Ke2 Kf2"),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            let message = read_move(&position, text).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
        let position = Position::from_fen(FEN, Variant::Standard).unwrap();
        assert_eq!(
            read_move(&position, "bd3"),
            position.parse_san("Bd3").map_err(|_| String::new())
        );
    }
}
