//! The names of the themes.

use serde::Serialize;

/// What a mistake is about, whether the player allowed it or missed it. A theme is serialised under
/// the name of Lichess's puzzle theme, where there is one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub enum Theme {
    Mate,
    BackRankMate,
    HangingPiece,
    HangingPawn,
    Underdefended,
    TrappedPiece,
    Fork,
    DoubleAttack,
    Pin,
    Skewer,
    DiscoveredAttack,
    Deflection,
    Overloading,
    CapturingDefender,
    Intermezzo,
    Promotion,
    /// Material is won by force, but by none of the tactics above.
    Combination,
    Recapture,
    IgnoredThreat,
    Stalemate,
    Repetition,
    PerpetualCheck,
    KingSafety,
    Castling,
    PawnStructure,
    PawnBreak,
    PassedPawn,
    PieceOutOfPlay,
    PieceActivity,
    KingActivity,
    Development,
    Tempo,
    Centre,
    Trade,
}
