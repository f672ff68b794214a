//! Tells how a line mates or wins material.

use super::pieces::{all_placed, material, placed, role, sans};
use crate::board::Position;
use crate::review::{Motif, Placed, Tactic, Trade};
use crate::types::{Move, Role};

/// A sentence names at most this many tactics.
const MOST_TACTICS: usize = 2;

/// A line to be told.
pub(super) struct Story<'a> {
    pub start: Position,
    pub line: &'a [Move],
    /// Whether only the kind of tactic is named, without its pieces.
    pub is_brief: bool,
}

impl Story<'_> {
    /// What follows `mate in 3`.
    pub fn of_mate(&self, tactics: &[Tactic]) -> String {
        let details = if self.is_brief { String::new() } else { self.details_of_mate(tactics) };
        match self.line.first().map(|&mv| self.start.to_san(mv)) {
            Some(first) if details.is_empty() && self.line.len() == 1 => format!(" with {first}"),
            Some(first) if details.is_empty() => format!(", starting with {first}"),
            _ => details,
        }
    }

    /// The tactics of a mate after a colon, if it has any. What it takes on the way is not its point.
    pub fn details_of_mate(&self, tactics: &[Tactic]) -> String {
        let mut told = tactics.to_vec();
        told.retain(|it| !matches!(it.motif, Motif::Hanging(_)));
        if told.is_empty() { String::new() } else { format!(": {}", self.steps(&told)) }
    }

    /// What the player loses to the line, as in `loses a rook: Nc7+ forks ...`.
    pub fn of_loss(&self, trade: &Trade, tactics: &[Tactic], plies: usize) -> String {
        let loss = if trade.promoted > 0 {
            "lets a pawn promote".to_owned()
        } else {
            format!("loses {}", material(trade))
        };
        match tactics {
            [Tactic { motif: Motif::Hanging(piece), .. }] if is_all(trade, piece) => {
                format!("leaves {} hanging", placed(piece))
            }
            [] | [Tactic { motif: Motif::Promotion, .. }] => {
                format!("{loss} after {}", self.moves(0, plies))
            }
            _ => format!("{loss}: {}", self.steps(tactics)),
        }
    }

    /// The tactics of a line that wins no material in all. The sentence has named its first move.
    pub fn of_chance(&self, tactics: &[Tactic]) -> String {
        match tactics {
            [only] if only.ply == 0 => format!(", which {}", self.deed(&only.motif, 0)),
            _ => format!(": {}", self.steps(tactics)),
        }
    }

    /// What the line wins, as in `wins a rook: it forks ...`. The sentence has named its first move.
    pub fn of_gain(&self, trade: &Trade, tactics: &[Tactic], plies: usize) -> String {
        let gain = if trade.promoted > 0 {
            "promotes a pawn".to_owned()
        } else {
            format!("wins {}", material(trade))
        };
        match tactics {
            [Tactic { motif: Motif::Hanging(piece), .. }] if is_all(trade, piece) => {
                format!("takes the undefended {} on {}", role(piece.role), piece.square)
            }
            [] | [Tactic { motif: Motif::Promotion, .. }] if plies == 1 => gain,
            [] | [Tactic { motif: Motif::Promotion, .. }] => {
                format!("{gain} ({})", self.moves(0, plies))
            }
            [first, ..] if self.is_brief && trade.taken.len() + trade.given.len() > 2 => {
                format!("wins material{}", means(&first.motif))
            }
            [first, ..] if self.is_brief => format!("{gain}{}", means(&first.motif)),
            [only] if only.ply == 0 => format!("{gain}: it {}", self.deed(&only.motif, 0)),
            _ => format!("{gain}: {}", self.steps(tactics)),
        }
    }

    fn moves(&self, from: usize, to: usize) -> String {
        sans(self.start, self.line)[from..to].join(" ")
    }

    /// The most telling tactics in the order of the line, with the moves that lead up to each.
    fn steps(&self, tactics: &[Tactic]) -> String {
        let mut told: Vec<&Tactic> = tactics.iter().take(MOST_TACTICS).collect();
        told.sort_by_key(|it| it.ply);
        let (mut steps, mut next) = (Vec::new(), 0);
        for Tactic { motif, ply } in told {
            let lead_up = match next.cmp(ply) {
                std::cmp::Ordering::Less => {
                    format!("after {}, {} ", self.moves(next, *ply), self.moves(*ply, ply + 1))
                }
                std::cmp::Ordering::Equal => format!("{} ", self.moves(*ply, ply + 1)),
                std::cmp::Ordering::Greater => String::new(),
            };
            steps.push(lead_up + &self.deed(motif, *ply));
            next = ply + 1;
        }
        steps.join(", and ")
    }

    /// What the move at `ply` does.
    fn deed(&self, motif: &Motif, ply: usize) -> String {
        match motif {
            Motif::Hanging(piece) => {
                format!("takes the undefended {} on {}", role(piece.role), piece.square)
            }
            Motif::Underdefended(piece)
                if self.start.mover(self.line[0]).role.points() < piece.role.points() =>
            {
                format!("takes {} with a cheaper piece", placed(piece))
            }
            Motif::Underdefended(piece) => {
                format!("takes the underdefended {} on {}", role(piece.role), piece.square)
            }
            Motif::Fork(targets) => format!("forks {}", all_placed(targets)),
            Motif::DoubleAttack(targets) => format!("attacks {} at once", all_placed(targets)),
            Motif::Pin { pinner, pinned, behind } if pinner.square == self.line[ply].to() => {
                format!("pins {} to {}", placed(pinned), placed(behind))
            }
            Motif::Pin { pinned, behind, .. } => {
                format!("exploits the pin of {} to {}", placed(pinned), placed(behind))
            }
            Motif::Skewer { front, behind, .. } => {
                format!("skewers {} and {}", placed(front), placed(behind))
            }
            Motif::DiscoveredAttack { slider, target } if target.role == Role::King => {
                format!("discovers a check from {}", placed(slider))
            }
            Motif::DiscoveredAttack { slider, target } => {
                format!("discovers an attack by {} on {}", placed(slider), placed(target))
            }
            Motif::Trapped(piece) => format!("traps {}", placed(piece)),
            Motif::Intermezzo(piece) => {
                format!("is an in-between move before taking {}", placed(piece))
            }
            Motif::BackRankMate(_) => "mates on the back rank".to_owned(),
            Motif::Overloading { defender, ward } => {
                format!(
                    "overloads {}, which cannot both take back and guard {ward}",
                    placed(defender)
                )
            }
            Motif::Deflection { defender, ward } => {
                format!("deflects {} from the defence of {ward}", placed(defender))
            }
            Motif::CapturingDefender { defender, ward } => {
                format!("removes {}, the defender of {ward}", placed(defender))
            }
            Motif::Promotion => "promotes".to_owned(),
        }
    }
}

/// Whether `piece` is all that `trade` wins.
fn is_all(trade: &Trade, piece: &Placed) -> bool {
    trade.taken == [piece.role] && trade.given.is_empty() && trade.promoted == 0
}

/// The kind of tactic in a few words, to follow `wins a rook`.
fn means(motif: &Motif) -> &'static str {
    match motif {
        Motif::Fork(_) => " with a fork",
        Motif::DoubleAttack(_) => " with a double attack",
        Motif::Pin { .. } => " with a pin",
        Motif::Skewer { .. } => " with a skewer",
        Motif::DiscoveredAttack { .. } => " with a discovered attack",
        Motif::Intermezzo(_) => " with an in-between move",
        Motif::Trapped(_) => " with a trap",
        Motif::Overloading { .. } => " by overloading a defender",
        Motif::Deflection { .. } => " with a deflection",
        Motif::CapturingDefender { .. } => " with the removal of a defender",
        Motif::Hanging(_) | Motif::Underdefended(_) | Motif::BackRankMate(_) | Motif::Promotion => {
            ""
        }
    }
}
