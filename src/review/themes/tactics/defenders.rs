//! Tactics that take a defender away, by capturing it or by forcing it to move.

use super::{Combination, Motif, Tactic};
use crate::review::themes::board::{self, Placed};
use crate::types::Role;

impl Combination {
    /// A check or a capture draws a defender away, and the next move takes what it guarded or
    /// promotes there. A defender that has to recapture in a plain trade is called overloaded.
    pub(super) fn deflection(&self) -> Option<Tactic> {
        self.exchanges().find_map(|(blow, reply, next)| {
            let (defender, ward) = (Placed::on(blow.after, reply.from())?, next.mv.to());
            let is_forced = reply.to() == blow.mv.to() || blow.after.in_check();
            let guarded = blow.after.attacks_from(defender.square);
            let was_guard = guarded.contains(ward)
                || (next.mv.is_promotion()
                    && ward.file() == defender.square.file()
                    && guarded.contains(next.mv.from()));
            let needs_it_gone = match next.victim() {
                Some(victim) => victim.worth() <= next.mover().worth(),
                None => next.mv.is_promotion(),
            };
            let is_deflection = is_forced
                && was_guard
                && needs_it_gone
                && ![blow.mv.to(), reply.to()].contains(&ward)
                && !next.before.attacks_from(reply.to()).contains(ward);
            let is_trade = reply.to() == blow.mv.to()
                && blow.victim().is_some_and(|it| it.worth() >= blow.mover().worth());
            let motif = if is_trade {
                Motif::Overloading { defender, ward }
            } else {
                Motif::Deflection { defender, ward }
            };
            is_deflection.then(|| blow.makes(motif))
        })
    }

    /// A move takes the defender of a square, and the next move mates there or takes what now hangs.
    pub(super) fn capturing_defender(&self) -> Option<Tactic> {
        self.removal(false)
    }

    /// The same with check. There the check is usually the point, so any other tactic comes first.
    pub(super) fn checking_removal(&self) -> Option<Tactic> {
        self.removal(true)
    }

    fn removal(&self, with_check: bool) -> Option<Tactic> {
        self.exchanges().find_map(|(blow, reply, next)| {
            let (defender, ward) = (blow.victim()?, next.mv.to());
            let now_hangs = next.victim().is_some_and(|victim| {
                victim.worth() <= next.mover().worth()
                    && next.mover().role != Role::King
                    && reply.to() != ward
                    && !board::is_defended(next.before, ward)
            });
            let is_removal = (now_hangs || next.after.is_checkmate())
                && blow.before.attacks_from(defender.square).contains(ward)
                && blow.after.in_check() == with_check
                && ward != defender.square
                && !next.before.in_check();
            is_removal.then(|| blow.makes(Motif::CapturingDefender { defender, ward }))
        })
    }
}
