//! The position in which a game starts.

use crate::board::{Position, Variant};
use crate::types::{Color, Role};

/// The variant that a `Variant` tag names, if Ravelin plays it.
pub(super) fn variant_named(name: &str) -> Option<Variant> {
    match name.to_ascii_lowercase().replace([' ', '-', '_'], "").as_str() {
        "standard" | "normal" | "chess" | "classical" | "fromposition" | "oddschess" => {
            Some(Variant::Standard)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "freestylechess" | "fischerandomchess" | "wild/fr" => {
            Some(Variant::Chess960)
        }
        _ => None,
    }
}

/// `fen` as Chess960, if that gives each of its castling rights a rook and standard chess does not.
///
/// That alone proves nothing: many write `KQkq` in any position.
pub(super) fn as_chess960(fen: &str) -> Option<Position> {
    let read = |variant| Position::from_fen(fen, variant).ok();
    let (standard, chess960) = (read(Variant::Standard)?, read(Variant::Chess960)?);
    let claimed = fen.split_whitespace().nth(2)?.len();
    let rooks = chess960.castling_rooks();
    (rooks != standard.castling_rooks() && rooks.into_iter().count() == claimed).then_some(chess960)
}

/// Whether each side has all its pawns or all its pieces at home, so that no game of standard chess
/// will have shuffled them.
pub(super) fn is_set_up(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| {
        let (first, second) = (color.rank(0), color.rank(1));
        position.side(color) & first == first
            || position.pieces(color, Role::Pawn) & second == second
    })
}

/// `position` with this move number, if it can have it.
pub(super) fn numbered(position: &Position, number: u32) -> Option<Position> {
    let mut setup = position.to_setup();
    setup.fullmove_number = number.try_into().ok().filter(|&number| number > 0)?;
    setup.into_position().ok()
}
