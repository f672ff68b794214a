//! Tactics along a rank, a file or a diagonal: pins, skewers and discovered attacks.

use super::{Blow, Combination, Motif, Tactic};
use crate::attacks;
use crate::board::Position;
use crate::review::themes::board::{self, Placed};
use crate::types::Role;

/// A piece that shields a more valuable one from a slider.
#[derive(Clone, Copy)]
struct Shield {
    pinner: Placed,
    pinned: Placed,
    behind: Placed,
}

impl Combination {
    /// A piece that is pinned to its king cannot flee, take or block.
    pub(super) fn pin(&self) -> Option<Tactic> {
        self.blows().find_map(|blow| {
            let matters = |it: &Shield| match it.behind.role {
                Role::King => {
                    cannot_take(&blow, it) || cannot_block(&blow, it) || self.cannot_flee(&blow, it)
                }
                _ => false,
            };
            let Shield { pinner, pinned, behind } =
                shields(blow.after).into_iter().find(matters)?;
            Some(blow.makes(Motif::Pin { pinner, pinned, behind }))
        })
    }

    /// A piece that shields a more valuable one is attacked, and it or the piece behind it is taken. Or it cannot take
    /// back, because the piece behind it would fall.
    pub(super) fn relative_pin(&self) -> Option<Tactic> {
        self.blows().take(2).find_map(|blow| {
            let next = self.course.moves.get(blow.ply + 2);
            let matters = |it: &Shield| {
                let is_binding = it.behind.worth() > it.pinner.worth()
                    || !board::is_defended(blow.after, it.behind.square);
                let is_won = next.is_some_and(|mv| mv.to() == it.pinned.square)
                    && it.pinned.role != Role::Pawn
                    && blow.after.attacks_from(blow.mv.to()).contains(it.pinned.square)
                    && self.course.moves[blow.ply + 1].from() != it.pinned.square;
                let is_exposed = next
                    .is_some_and(|mv| mv.from() == it.pinner.square && mv.to() == it.behind.square)
                    && it.pinner.square == blow.mv.to();
                is_binding
                    && (is_won || is_exposed || (blow.mv.is_capture() && cannot_take(&blow, it)))
            };
            let Shield { pinner, pinned, behind } =
                shields(blow.after).into_iter().find(matters)?;
            Some(blow.makes(Motif::Pin { pinner, pinned, behind }))
        })
    }

    /// Whether the pinned piece is under an attack that it would otherwise step away from.
    fn cannot_flee(&self, blow: &Blow, shield: &Shield) -> bool {
        let (position, square) = (blow.after, shield.pinned.square);
        let is_later_taken = self.blows().any(|it| {
            it.ply > blow.ply && it.victim().is_some_and(|it| it.role == shield.pinned.role)
        });
        let is_final = blow.ply + 1 == self.course.moves.len()
            && shield.pinner.square == blow.mv.to()
            && !blow.mv.is_capture();
        let is_new =
            shield.pinner.square == blow.mv.to() && shield.pinner.worth() < shield.pinned.worth();
        let can_take_pinner = position.attacks_from(square).contains(shield.pinner.square)
            && shield.pinner.worth() >= shield.pinned.worth();
        !can_take_pinner
            && board::is_en_prise(position, square)
            && (is_later_taken || is_final || is_new)
    }

    /// A slider attacks a piece, which steps aside, and takes the lesser piece behind it.
    pub(super) fn skewer(&self) -> Option<Tactic> {
        self.exchanges().find_map(|(blow, reply, next)| {
            let (slider, behind) = (next.mover(), next.victim()?);
            let front = Placed::on(blow.after, reply.from())?;
            let is_skewer = slider.is_slider()
                && reply.to() != behind.square
                && attacks::between(slider.square, behind.square).contains(front.square)
                && front.worth() > behind.worth()
                && board::is_en_prise(next.before, behind.square);
            is_skewer.then(|| blow.makes(Motif::Skewer { slider, front, behind }))
        })
    }

    /// A move uncovers a check, or an attack on a piece that the next move takes.
    pub(super) fn discovered_attack(&self) -> Option<Tactic> {
        let uncovers = |blow: Blow, slider: Placed, target: Placed| {
            let is_uncovered = attacks::between(slider.square, target.square)
                .contains(blow.mv.from())
                && slider.square != blow.mv.to()
                && !blow.mv.is_castle()
                && blow.after.attacks_from(slider.square).contains(target.square);
            is_uncovered.then(|| blow.makes(Motif::DiscoveredAttack { slider, target }))
        };
        let check = self.blows().find_map(|blow| {
            let king = Placed::on(blow.after, blow.after.king(blow.after.side_to_move()))?;
            let checkers = Placed::all(blow.after, blow.after.checkers());
            checkers.into_iter().find_map(|slider| uncovers(blow, slider, king))
        });
        check.or_else(|| {
            self.exchanges().find_map(|(blow, reply, next)| {
                let target = next.victim().filter(|it| it.square != reply.to())?;
                uncovers(blow, next.mover(), target)
            })
        })
    }
}

/// The pieces of the side to move that shield a more valuable one.
fn shields(position: &Position) -> Vec<Shield> {
    let side = position.side_to_move();
    let sliders =
        (position.diagonal_sliders() | position.straight_sliders()) & position.side(!side);
    let mut shields = Vec::new();
    for pinner in Placed::all(position, sliders) {
        for pinned in
            Placed::all(position, position.attacks_from(pinner.square) & position.side(side))
        {
            let behind = board::behind(position, pinner.square, pinned.square);
            let behind = behind.filter(|it| it.worth() > pinned.worth());
            shields.extend(behind.map(|behind| Shield { pinner, pinned, behind }));
        }
    }
    shields
}

/// Whether the pinned piece would win a piece if it could leave its line: the one that has just
/// moved, or any other if the move makes the pin.
fn cannot_take(blow: &Blow, shield: &Shield) -> bool {
    let position = blow.after;
    let mut prey = position.attacks_from(shield.pinned.square)
        & position.side(blow.before.side_to_move())
        & !attacks::line(shield.pinner.square, shield.behind.square);
    if shield.pinner.square != blow.mv.to() {
        prey &= blow.mv.to().bitboard();
    }
    let is_won = |it: &Placed| {
        it.role != Role::King
            && (it.worth() > shield.pinned.worth() || !board::is_defended(position, it.square))
    };
    Placed::all(position, prey).iter().any(is_won)
}

/// Whether the pinned piece could block the check that the move gives, if it could leave its line.
fn cannot_block(blow: &Blow, shield: &Shield) -> bool {
    let path = attacks::between(blow.mv.to(), shield.behind.square);
    blow.after.checkers().contains(blow.mv.to())
        && shield.pinned.role != Role::Pawn
        && (blow.after.attacks_from(shield.pinned.square) & path).any()
}
