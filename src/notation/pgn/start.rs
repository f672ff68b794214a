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

/// Reads `fen` as Chess960, if its castling rights differ from the standard reading and each of
/// them has a rook.
///
/// That alone does not prove that the game is Chess960, because many people write `KQkq` in any
/// FEN.
pub(super) fn as_chess960(fen: &str) -> Option<Position> {
    let read = |variant| Position::from_fen(fen, variant).ok();
    let (standard, chess960) = (read(Variant::Standard)?, read(Variant::Chess960)?);
    let claimed = fen.split_whitespace().nth(2)?.len();
    let rooks = chess960.castling_rooks();
    (rooks != standard.castling_rooks() && rooks.into_iter().count() == claimed).then_some(chess960)
}

/// Whether each side has a full first rank or all eight pawns on its second. Such a position is
/// taken for a Chess960 start, since a standard game would hardly have rearranged the pieces.
pub(super) fn is_set_up(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| {
        let (first, second) = (color.rank(0), color.rank(1));
        position.side(color) & first == first
            || position.pieces(color, Role::Pawn) & second == second
    })
}

/// `position` with its move number set to `number`, or `None` if that is zero or too large.
pub(super) fn numbered(position: &Position, number: u32) -> Option<Position> {
    if number == u32::from(position.fullmove_number()) && number > 0 {
        return Some(*position);
    }
    let mut setup = position.to_setup();
    setup.fullmove_number = number.try_into().ok().filter(|&number| number > 0)?;
    setup.into_position().ok()
}
