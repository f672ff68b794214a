//! Recognises the tactics in a line that mates or wins material by force.
//!
//! The names and their meanings are those of Lichess's puzzle themes. `attack` has the tactics that
//! attack a piece, `lines` those along a rank, file or diagonal, and `defenders` those that take a
//! defender away.

mod attack;
mod defenders;
mod lines;
#[cfg(test)]
mod tests;

use super::board::Placed;
use super::course::Course;
use super::theme::Theme;
use crate::attacks::Magic;
use crate::board::Position;
use crate::types::{Move, Role, Square};

/// A kind of tactic, with its pieces on the squares where they stand after the move that makes it.
#[derive(Clone, PartialEq, Eq, Debug)]
#[allow(missing_docs)]
pub enum Motif {
    /// The move takes an undefended piece or pawn.
    Hanging(Placed),
    /// The move takes a piece or pawn that is defended, but not well enough.
    Underdefended(Placed),
    /// The moving piece attacks two or more pieces.
    Fork(Vec<Placed>),
    /// The moving piece attacks two things, of which at least one is only a pawn.
    DoubleAttack(Vec<Placed>),
    /// `pinned` cannot leave the line between `pinner` and the more valuable piece `behind`.
    Pin { pinner: Placed, pinned: Placed, behind: Placed },
    /// `slider` attacks `front`, which moves away and exposes the piece `behind`.
    Skewer { slider: Placed, front: Placed, behind: Placed },
    /// The move opens the line from `slider` to `target`.
    DiscoveredAttack { slider: Placed, target: Placed },
    /// This piece is attacked and has no safe square.
    Trapped(Placed),
    /// The move mates this king, whose own men shut it in on the back rank.
    BackRankMate(Placed),
    /// The move forces `defender` to give up its guard of `ward`.
    Deflection { defender: Placed, ward: Square },
    /// The move offers a trade, and `defender` cannot both recapture and guard `ward`.
    Overloading { defender: Placed, ward: Square },
    /// The move takes `defender`, which guarded `ward`.
    CapturingDefender { defender: Placed, ward: Square },
    /// The move is a check or a trade, played before taking this piece, which could be taken at once.
    Intermezzo(Placed),
    /// A pawn promotes.
    Promotion,
}

impl Motif {
    /// The name under which the motif is reported.
    pub fn theme(&self) -> Theme {
        match self {
            Self::Hanging(Placed { role: Role::Pawn, .. }) => Theme::HangingPawn,
            Self::Hanging(_) => Theme::HangingPiece,
            Self::Underdefended(_) => Theme::Underdefended,
            Self::Fork(_) => Theme::Fork,
            Self::DoubleAttack(_) => Theme::DoubleAttack,
            Self::Pin { .. } => Theme::Pin,
            Self::Skewer { .. } => Theme::Skewer,
            Self::DiscoveredAttack { .. } => Theme::DiscoveredAttack,
            Self::Trapped(_) => Theme::TrappedPiece,
            Self::BackRankMate(_) => Theme::BackRankMate,
            Self::Deflection { .. } => Theme::Deflection,
            Self::Overloading { .. } => Theme::Overloading,
            Self::CapturingDefender { .. } => Theme::CapturingDefender,
            Self::Intermezzo(_) => Theme::Intermezzo,
            Self::Promotion => Theme::Promotion,
        }
    }
}

/// A tactic in a line.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Tactic {
    /// The kind of tactic, and its pieces.
    pub motif: Motif,
    /// The index in the line of the move that makes it.
    pub ply: usize,
}

/// A line that starts and ends with a move of the attacker, and so has an odd number of plies.
pub(super) struct Combination {
    course: Course,
    /// The defender's move before the line, with the position in which it was played.
    previous: Option<(Position, Move)>,
}

/// One of the attacker's moves in a combination, with the positions around it.
#[derive(Clone, Copy)]
struct Blow<'a> {
    ply: usize,
    before: &'a Position,
    mv: Move,
    after: &'a Position,
}

impl Blow<'_> {
    /// The piece that the move takes.
    fn victim(&self) -> Option<Placed> {
        Some(Placed { role: self.before.victim(self.mv)?, square: self.mv.victim_square() })
    }

    /// The piece that moves, on its old square.
    fn mover(&self) -> Placed {
        Placed { role: self.before.mover(self.mv).role, square: self.mv.from() }
    }

    fn makes(&self, motif: Motif) -> Tactic {
        Tactic { motif, ply: self.ply }
    }
}

impl Combination {
    pub fn new(start: Position, moves: &[Move], previous: Option<(Position, Move)>) -> Self {
        Self { course: Course::new(start, moves), previous }
    }

    /// Cuts off the pawns that the attacker picks up after winning a piece, since the tactics by which
    /// they fall are not the point of the line.
    pub fn without_last_pawns(self) -> Self {
        let (start, moves) = (self.course.positions[0], &self.course.moves);
        let is_big =
            |it: &Blow| it.mv.is_promotion() || it.victim().is_some_and(|it| it.role != Role::Pawn);
        let plies = self.blows().filter(is_big).last().map(|it| it.ply + 1);
        let is_won = |&plies: &usize| {
            self.course.trade(moves.len(), start.side_to_move()).points() >= 3 && plies >= 3
        };
        Self::new(start, &moves[..plies.filter(is_won).unwrap_or(moves.len())], self.previous)
    }

    /// The tactic that protects the first capture, if the defender's `reply` declines to take back. The
    /// engine often declines, but a reader wants to know what is wrong with the recapture.
    pub fn behind_the_capture(&self, reply: Option<Move>) -> Option<Tactic> {
        let blow = self.blows().next()?;
        let takes_back = |mv: &Move| mv.is_capture() && mv.to() == blow.mv.to();
        if reply.as_ref().is_some_and(takes_back) || blow.mover().role == Role::Pawn {
            return None;
        }
        let recaptures = blow.after.legal_moves().into_iter().filter(takes_back);
        let recapture = recaptures.min_by_key(|&mv| blow.after.mover(mv).role)?;
        let then = blow.after.play(recapture);
        let given = blow.after.immediate_gain(recapture) - blow.before.immediate_gain(blow.mv);
        let punishes = |&mv: &Move| {
            then.play(mv).is_checkmate()
                || (mv.is_noisy() && then.see_ge(mv, given.max(0) + 1, Magic))
        };
        then.legal_moves().into_iter().filter(punishes).find_map(|next| {
            let line = Self::new(*blow.before, &[blow.mv, recapture, next], self.previous);
            line.tactics().into_iter().find(|it| it.ply == 0)
        })
    }

    /// The first tactic of each kind, the most telling kind first.
    pub fn tactics(&self) -> Vec<Tactic> {
        let found = [
            self.hanging_piece(),
            self.back_rank_mate(),
            self.fork(),
            self.skewer(),
            self.trapped_piece(),
            self.discovered_attack(),
            self.capturing_defender(),
            self.deflection(),
            self.pin(),
            self.promotion(),
        ];
        found.into_iter().flatten().collect()
    }

    /// The plain way in which a line without [`Self::tactics`] wins its material.
    pub fn plain_means(&self) -> Option<Tactic> {
        let rules = [
            Self::relative_pin,
            Self::double_attack,
            Self::checking_removal,
            Self::intermezzo,
            Self::loose_man,
        ];
        rules.into_iter().find_map(|rule| rule(self))
    }

    /// Whether each of the attacker's moves is a capture, a promotion or a check, or the line is
    /// only an attack and the capture that it threatened.
    pub fn is_forcing(&self) -> bool {
        let is_direct = matches!(self.course.moves[..], [attack, _, capture] if !self.course.positions[0].attacks_from(attack.from()).contains(capture.to()) && self.course.positions[1].attacks_from(attack.to()).contains(capture.to()));
        is_direct || self.blows().all(|it| it.mv.is_noisy() || it.after.in_check())
    }

    fn blows(&self) -> impl Iterator<Item = Blow<'_>> {
        let Course { moves, positions } = &self.course;
        let blow =
            |ply| Blow { ply, before: &positions[ply], mv: moves[ply], after: &positions[ply + 1] };
        (0..moves.len()).step_by(2).map(blow)
    }

    /// Each of the attacker's moves but the last, with the reply and the attacker's next move.
    fn exchanges(&self) -> impl Iterator<Item = (Blow<'_>, Move, Blow<'_>)> {
        let pairs = self.blows().zip(self.blows().skip(1));
        pairs.map(|(blow, next)| (blow, self.course.moves[blow.ply + 1], next))
    }

    fn is_mate(&self) -> bool {
        self.course.end().is_checkmate()
    }
}
