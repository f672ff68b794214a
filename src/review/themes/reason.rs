//! The reasons for which a move can be bad, and the evidence from which they are read.

use super::tactic::{Motif, Tactic};
use crate::board::Game;
use crate::eval::Value;
use crate::review::analyst::Opinion;
use crate::review::material::Trade;
use crate::types::{Move, Role, Square};
use serde::Serialize;

/// What is wrong with a move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Reason {
    /// The refutation mates in this many moves.
    AllowsMate(u32),
    /// The better line mates in this many moves.
    MissesMate(u32),
    /// The move or its refutation ends in stalemate.
    Stalemate,
    /// The move or its refutation ends in a threefold repetition.
    Repetition,
    /// The refutation starts by capturing this piece on this square, and no recapture is possible.
    Hangs(Role, Square),
    /// The opponent wins this material in the refutation, possibly by a tactic.
    Loses(Trade, Option<Tactic>),
    /// The better line starts with a recapture on this square.
    MissesRecapture(Square),
    /// The player would win this material in the better line, possibly by a tactic.
    MissesGain(Trade, Option<Tactic>),
    /// The lines show no mate, draw or change of material, so only the drop in evaluation can be
    /// reported.
    Evaluation,
}

impl Reason {
    /// The kind of mistake under which a player's report counts this reason.
    pub fn theme(&self) -> Option<Theme> {
        Some(match self {
            Self::AllowsMate(_) => Theme::AllowedMate,
            Self::MissesMate(_) => Theme::MissedMate,
            Self::Stalemate | Self::Repetition => Theme::AllowedDraw,
            Self::Hangs(Role::Pawn, _) => Theme::HungPawn,
            Self::Hangs(..) => Theme::HungPiece,
            Self::Loses(_, tactic) => match tactic.as_ref().map(|it| it.motif) {
                Some(Motif::Fork) => Theme::AllowedFork,
                Some(Motif::Pin | Motif::Skewer) => Theme::AllowedPinOrSkewer,
                Some(Motif::DiscoveredAttack) => Theme::AllowedDiscoveredAttack,
                None => Theme::LostMaterial,
            },
            Self::MissesGain(_, Some(tactic)) if tactic.motif == Motif::Fork => Theme::MissedFork,
            Self::MissesGain(..) | Self::MissesRecapture(_) => Theme::MissedMaterial,
            Self::Evaluation => return None,
        })
    }
}

/// A kind of mistake. It is serialised as the heading that a player's report gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
pub enum Theme {
    #[serde(rename = "Allowing mate")]
    AllowedMate,
    #[serde(rename = "Missing a mate")]
    MissedMate,
    #[serde(rename = "Leaving a piece hanging")]
    HungPiece,
    #[serde(rename = "Leaving a pawn hanging")]
    HungPawn,
    #[serde(rename = "Allowing a fork")]
    AllowedFork,
    #[serde(rename = "Allowing a pin or a skewer")]
    AllowedPinOrSkewer,
    #[serde(rename = "Allowing a discovered attack")]
    AllowedDiscoveredAttack,
    #[serde(rename = "Losing material in a combination")]
    LostMaterial,
    #[serde(rename = "Missing a fork")]
    MissedFork,
    #[serde(rename = "Missing a chance to win material")]
    MissedMaterial,
    #[serde(rename = "Allowing stalemate or a repetition")]
    AllowedDraw,
}

/// A marked move with its refutation and the better line.
pub struct Evidence<'a> {
    /// The game before the move.
    pub game: &'a Game,
    /// The opponent's last move.
    pub previous: Option<Move>,
    pub mv: Move,
    /// The evaluation after the move, from the mover's point of view.
    pub value: Value,
    pub refutation: &'a [Move],
    pub best: &'a Opinion,
}

impl Evidence<'_> {
    /// The move that was played, followed by its refutation.
    pub fn played_line(&self) -> Vec<Move> {
        [&[self.mv], self.refutation].concat()
    }
}
