//! The reasons for which a move can be bad.

use super::positional::Flaw;
use super::tactics::Tactic;
use super::theme::Theme;
use crate::review::material::Trade;
use crate::types::{Move, Square};

/// Why a marked move is bad.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Explanation {
    /// What the move allows and what it misses, the more important first. The list is empty if the
    /// lines show no reason.
    pub reasons: Vec<Reason>,
    /// The first move of the refutation, if the opponent threatened it even before the move.
    pub threat: Option<Move>,
}

/// One thing that is wrong with a move.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Reason {
    /// The line that shows it.
    pub source: Source,
    /// What happens in that line.
    pub point: Point,
}

/// One of the two lines of a marked move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Source {
    /// The refutation shows what the move allows.
    Refutation,
    /// The better line shows what the move misses.
    BetterLine,
}

/// What a line achieves for the side that moves first in it.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Point {
    /// It mates in so many moves, by these tactics.
    Mate { moves: u32, tactics: Vec<Tactic> },
    /// It wins `trade` by force, by these tactics. The last capture is among the first `plies`
    /// moves, and the count is still the same after the first `kept`. `trade` counts from the position
    /// before the marked move.
    Material { trade: Trade, tactics: Vec<Tactic>, plies: usize, kept: usize },
    /// It has these tactics, but wins no more material than the other line.
    Tactic(Vec<Tactic>),
    /// It starts with a recapture on this square.
    Recapture(Square),
    /// It ends in stalemate.
    Stalemate,
    /// It ends in a threefold repetition.
    Repetition,
    /// It draws by giving check on every move.
    PerpetualCheck,
    /// It leaves the other side with this flaw, which the other line does not.
    Positional(Flaw),
}

impl Point {
    /// The tactics by which the line mates or wins material, the most telling first.
    pub fn tactics(&self) -> &[Tactic] {
        match self {
            Self::Mate { tactics, .. } | Self::Material { tactics, .. } | Self::Tactic(tactics) => {
                tactics
            }
            _ => &[],
        }
    }

    /// The themes, the main one first. There is at least one.
    pub fn themes(&self) -> Vec<Theme> {
        let own = match self {
            Self::Mate { .. } => Some(Theme::Mate),
            Self::Material { tactics, .. } => tactics.is_empty().then_some(Theme::Combination),
            Self::Tactic(_) => None,
            Self::Recapture(_) => Some(Theme::Recapture),
            Self::Stalemate => Some(Theme::Stalemate),
            Self::Repetition => Some(Theme::Repetition),
            Self::PerpetualCheck => Some(Theme::PerpetualCheck),
            Self::Positional(flaw) => Some(flaw.theme()),
        };
        own.into_iter().chain(self.tactics().iter().map(|it| it.motif.theme())).collect()
    }
}

impl Explanation {
    /// The themes of all reasons, each once, and the main one first.
    pub fn themes(&self) -> Vec<Theme> {
        let all = self.reasons.iter().flat_map(|it| it.point.themes());
        let mut themes = Vec::new();
        for theme in all.chain(self.threat.map(|_| Theme::IgnoredThreat)) {
            if !themes.contains(&theme) {
                themes.push(theme);
            }
        }
        themes
    }

    /// Cuts each line that wins material where the count still agrees with the sentence.
    pub(in crate::review) fn trim(&self, refutation: &mut Vec<Move>, better_line: &mut Vec<Move>) {
        for reason in &self.reasons {
            match (reason.source, &reason.point) {
                (Source::Refutation, Point::Material { kept, .. }) => refutation.truncate(*kept),
                (Source::BetterLine, Point::Material { kept, .. }) => better_line.truncate(*kept),
                _ => {}
            }
        }
    }
}
