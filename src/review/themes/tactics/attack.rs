//! Tactics that attack a piece directly: hanging and trapped pieces, forks, the back rank, and
//! promotion.

use super::{Blow, Combination, Motif, Tactic};
use crate::attacks::{self, Magic};
use crate::board::Position;
use crate::review::themes::board::{self, Placed};
use crate::types::{Move, Role};

impl Combination {
    /// The first move takes an undefended piece, and is no mere recapture.
    pub(super) fn hanging_piece(&self) -> Option<Tactic> {
        let blow = self.blows().next()?;
        let victim = blow.victim().filter(|it| it.role != Role::Pawn && !self.takes_back(&blow))?;
        let side = blow.before.side_to_move();
        let is_kept = self.course.moves.len() < 3
            || self.course.trade(3, side).points() >= victim.role.points() as i32;
        (!board::is_defended(blow.before, victim.square) && is_kept)
            .then(|| blow.makes(Motif::Hanging(victim)))
    }

    /// The first move takes a pawn or a piece, and wins by the exchanges on that square alone.
    pub(super) fn loose_man(&self) -> Option<Tactic> {
        let blow = self.blows().next()?;
        let victim =
            blow.victim().filter(|_| !self.takes_back(&blow) && !blow.mv.is_en_passant())?;
        let gain = self.course.trade(self.course.moves.len(), blow.before.side_to_move()).points();
        let is_on_one_square = self.blows().all(|it| it.mv.to() == victim.square);
        let is_the_point = is_on_one_square || gain <= victim.role.points() as i32;
        (blow.before.see_ge(blow.mv, 1, Magic) && is_the_point).then(|| {
            blow.makes(match board::is_defended(blow.before, victim.square) {
                true => Motif::Underdefended(victim),
                false => Motif::Hanging(victim),
            })
        })
    }

    /// The first move is a check or a trade, and the second takes a piece that was already there for
    /// the taking.
    pub(super) fn intermezzo(&self) -> Option<Tactic> {
        let (blow, _, next) = self.exchanges().next()?;
        let victim =
            next.victim().filter(|it| it.role != Role::Pawn && it.square != blow.mv.to())?;
        let was_there = Placed::on(blow.before, victim.square) == Some(victim)
            && board::is_en_prise(blow.before, victim.square);
        (was_there && (blow.mv.is_capture() || blow.after.in_check()))
            .then(|| blow.makes(Motif::Intermezzo(victim)))
    }

    /// Whether `blow` only answers a capture of something that was worth as much.
    fn takes_back(&self, blow: &Blow) -> bool {
        self.previous.is_some_and(|(position, mv)| {
            let worth = |role: Option<Role>| role.map_or(0, Role::points);
            mv.to() == blow.mv.to()
                && worth(position.victim(mv)) >= worth(blow.before.victim(blow.mv))
        })
    }

    /// A piece moves to a safe square from which it threatens two pieces.
    pub(super) fn fork(&self) -> Option<Tactic> {
        self.exchanges().find_map(|(blow, _, _)| {
            let mut targets = threatened_by(&blow);
            targets.retain(|it| it.role != Role::Pawn);
            let is_fork = targets.len() >= 2
                && blow.mover().role != Role::King
                && !board::is_en_prise(blow.after, blow.mv.to());
            is_fork.then(|| blow.makes(Motif::Fork(targets)))
        })
    }

    /// A piece threatens two things, and takes one of them with its next move.
    pub(super) fn double_attack(&self) -> Option<Tactic> {
        self.exchanges().find_map(|(blow, _, next)| {
            let targets = threatened_by(&blow);
            let is_cashed = next.mv.from() == blow.mv.to() && targets.contains(&next.victim()?);
            let is_new = !blow.before.attacks_from(blow.mv.from()).contains(next.mv.to());
            (targets.len() >= 2 && is_cashed && is_new)
                .then(|| blow.makes(Motif::DoubleAttack(targets)))
        })
    }

    /// A piece is won because it had no safe square, and neither a check nor a pin held it.
    pub(super) fn trapped_piece(&self) -> Option<Tactic> {
        self.blows().find_map(|blow| {
            let is_taken = |it: &Placed| {
                self.course.follow(it.square, blow.ply + 1..self.course.moves.len()).is_none()
            };
            let pieces = Placed::all(blow.after, blow.after.side(blow.after.side_to_move()));
            let piece =
                pieces.into_iter().find(|it| is_taken(it) && is_trapped(blow.after, *it))?;
            Some(blow.makes(Motif::Trapped(piece)))
        })
    }

    /// The line ends in a mate along the back rank, and only the king's own men block its way forward.
    pub(super) fn back_rank_mate(&self) -> Option<Tactic> {
        let blow = self.blows().last().filter(|_| self.is_mate())?;
        let (end, loser) = (blow.after, blow.after.side_to_move());
        let king = Placed::on(end, end.king(loser))?;
        let exits = attacks::king(king.square) & loser.rank(1);
        let is_blocked =
            |exit| end.side(loser).contains(exit) && end.attackers_of(exit, !loser).is_empty();
        let is_shut_in = loser.rank(0).contains(king.square) && exits.into_iter().all(is_blocked);
        (is_shut_in && (end.checkers() & loser.rank(0)).any())
            .then(|| blow.makes(Motif::BackRankMate(king)))
    }

    pub(super) fn promotion(&self) -> Option<Tactic> {
        Some(self.blows().find(|it| it.mv.is_promotion())?.makes(Motif::Promotion))
    }
}

/// The enemy men that the moved piece threatens: those that are worth more than it, and those that
/// are undefended and cannot take it first.
fn threatened_by(blow: &Blow) -> Vec<Placed> {
    let (position, square) = (blow.after, blow.mv.to());
    let Some(attacker) = Placed::on(position, square) else { return Vec::new() };
    let attacked = position.attacks_from(square) & position.side(position.side_to_move());
    let mut targets = Placed::all(position, attacked);
    targets.retain(|it| {
        it.worth() > attacker.worth()
            || (!board::is_defended(position, it.square)
                && !position.attacks_from(it.square).contains(square))
    });
    targets
}

/// Whether `piece`, which belongs to the side to move, is lost wherever it goes.
fn is_trapped(position: &Position, piece: Placed) -> bool {
    let escapes = |mv: Move| {
        position.victim(mv).is_some_and(|it| it.points() >= piece.role.points())
            || !board::is_en_prise(&position.play(mv), mv.to())
    };
    !matches!(piece.role, Role::Pawn | Role::King)
        && !position.in_check()
        && !position.pinned().contains(piece.square)
        && board::is_en_prise(position, piece.square)
        && !position.legal_moves().into_iter().any(|mv| mv.from() == piece.square && escapes(mv))
}
