//! The headings under which a player's report groups mistakes, and the advice for each.

use crate::review::themes::{Reason, Source, Theme};
use serde::Serialize;

/// A kind of mistake. Related themes share one, so that a habit shows even in a few games.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
pub(super) struct Habit {
    #[serde(rename = "theme")]
    heading: &'static str,
    advice: &'static str,
}

const BLUNDER_CHECK: &str =
    "Before you move, look at every capture that your opponent will have, and count the defenders.";
const FORCING_REPLIES: &str =
    "Before you move, work out your opponent's checks, captures and threats in reply.";
const FORCING_MOVES: &str =
    "On every move, look at your own checks, captures and threats before any quiet move.";

impl Habit {
    /// The habit that the main theme of `reason` shows.
    pub fn of(reason: &Reason) -> Self {
        let theme = reason.point.themes()[0];
        let (heading, advice) = match reason.source {
            Source::Refutation => allowed(theme),
            Source::BetterLine => missed(theme),
        };
        Self { heading, advice }
    }
}

fn allowed(theme: Theme) -> (&'static str, &'static str) {
    use Theme::*;
    match theme {
        Mate | BackRankMate => (
            "Allowing mate",
            "Look at every check against your king, and give it a flight square in time.",
        ),
        HangingPiece => ("Leaving a piece hanging", BLUNDER_CHECK),
        HangingPawn => ("Leaving a pawn hanging", BLUNDER_CHECK),
        Underdefended => ("Miscounting an exchange", BLUNDER_CHECK),
        Fork | DoubleAttack => (
            "Allowing a fork",
            "Keep your pieces defended: a fork needs two targets, and loose pieces provide them.",
        ),
        Pin | Skewer => (
            "Allowing a pin or a skewer",
            "Notice when your king or queen stands on one line with another piece.",
        ),
        DiscoveredAttack => (
            "Allowing a discovered attack",
            "Follow each enemy bishop, rook and queen through the piece in front of it.",
        ),
        TrappedPiece => (
            "Letting a piece be trapped",
            "Before a piece goes forward or to the edge, find its way back.",
        ),
        Stalemate | Repetition | PerpetualCheck => (
            "Allowing stalemate or a repetition",
            "When you are winning, ask how your opponent could still force a draw.",
        ),
        Deflection | Overloading | CapturingDefender | Intermezzo | Promotion | Combination
        | Recapture | IgnoredThreat => ("Losing material in a combination", FORCING_REPLIES),
        _ => positional(theme),
    }
}

fn missed(theme: Theme) -> (&'static str, &'static str) {
    use Theme::*;
    match theme {
        Mate | BackRankMate => {
            ("Missing a mate", "Practise the common mating patterns, and try every check.")
        }
        HangingPiece | HangingPawn | Underdefended | Recapture => (
            "Missing a free capture",
            "After each of your opponent's moves, ask what it has left unprotected.",
        ),
        Fork | DoubleAttack => {
            ("Missing a fork", "Look for loose enemy pieces, and for a square that attacks two.")
        }
        Stalemate | Repetition | PerpetualCheck => {
            ("Missing a draw", "When you are losing, look for a perpetual check or a stalemate.")
        }
        Pin | Skewer | DiscoveredAttack | TrappedPiece | Overloading | Deflection
        | CapturingDefender | Intermezzo | Promotion | Combination | IgnoredThreat => {
            ("Missing a chance to win material", FORCING_MOVES)
        }
        _ => positional(theme),
    }
}

fn positional(theme: Theme) -> (&'static str, &'static str) {
    use Theme::*;
    match theme {
        KingSafety | Castling => (
            "King safety",
            "Castle early and keep the pawns in front of your king. Go for a king that lacks either.",
        ),
        PawnStructure | PawnBreak | Centre => (
            "Pawn play",
            "Before a pawn move or a trade, picture the pawns that both sides will have left.",
        ),
        PassedPawn => ("Passed pawns", "Stop an enemy passed pawn early, and push your own."),
        KingActivity => (
            "The king in the ending",
            "Once the queens are off, bring your king to the centre and the pawns.",
        ),
        Development | Tempo => (
            "Development and time",
            "Bring out a new piece with each move, to a square where it cannot be chased.",
        ),
        Trade => (
            "Choosing trades",
            "Trade pieces when you are ahead and keep them when you are behind. Calculate a pawn ending first.",
        ),
        _ => (
            "Placing the pieces",
            "Find your worst piece and improve it, and deny your opponent open files and outposts.",
        ),
    }
}
