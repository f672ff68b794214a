//! The root moves, grouped into tiers by what is proved about them. The search picks from the best
//! tier, so it cannot throw away a tablebase win or walk into a known repetition.

use crate::endgame::{self, Interrupts, RootRanking, Wdl};
use crate::search::request::Request;
use crate::types::Move;

/// Moves that rank equally, with their game result if it is proved.
type Tier = (Vec<Move>, Option<Wdl>);

/// The root moves in tiers. In most positions they are all in one tier.
pub struct Tiers {
    moves: Vec<Move>,
    /// The tiers, best first.
    tiers: Vec<Tier>,
    best: Option<RootRanking>,
    is_restricted: bool,
    probes: u64,
}

impl Tiers {
    pub fn new(request: &Request, interrupts: Interrupts) -> Self {
        let mut moves = request.game.position().legal_moves();
        let legal_count = moves.len();
        if moves.iter().any(|mv| request.root_moves.contains(mv)) {
            moves.retain(|mv| request.root_moves.contains(mv));
        }
        let ranked = by_tablebases(request, &moves, interrupts);
        let best = ranked.first().cloned();
        let (tiers, probes) = if best.is_some() {
            (ranked.into_iter().map(|it| (it.moves, Some(it.wdl))).collect(), moves.len() as u64)
        } else if let Some(tiers) = by_solved_ending(request, &moves, interrupts) {
            (tiers, 0)
        } else {
            (by_history(request, moves, interrupts), 0)
        };
        let moves = tiers.iter().flat_map(|tier| tier.0.clone()).collect();
        Self { moves, is_restricted: tiers[0].0.len() < legal_count, tiers, best, probes }
    }

    /// The moves to choose from, tier by tier.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the first line has fewer moves to choose from than are legal.
    pub fn is_restricted(&self) -> bool {
        self.is_restricted
    }

    /// The number of root moves that were probed in the tablebases.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// The best tier, if the tablebases have ranked the moves.
    pub fn best(&self) -> Option<&RootRanking> {
        self.best.as_ref()
    }

    /// How many tiers rank above `mv`.
    pub fn tier_of(&self, mv: Move) -> usize {
        self.tiers.iter().position(|tier| tier.0.contains(&mv)).unwrap_or(0)
    }

    /// The game result that `mv` is proved to lead to, if any.
    pub fn result_of(&self, mv: Move) -> Option<Wdl> {
        self.tiers[self.tier_of(mv)].1
    }
}

/// Ranks `moves` with the tablebases: the best tier, then the best tier of the rest, until there is
/// a move for each MultiPV line.
fn by_tablebases(request: &Request, moves: &[Move], interrupts: Interrupts) -> Vec<RootRanking> {
    let (mut tiers, mut rest) = (Vec::new(), moves.to_vec());
    // `go mate` ignores the tablebases, since the move that mates soonest may not be in their best
    // tier.
    let tables = request.tablebases.as_ref().filter(|_| request.limits.mate.is_none());
    while moves.len() - rest.len() < request.multi_pv.max(1)
        && let Some(tier) =
            tables.and_then(|tables| tables.rank_root(&request.game, &rest, interrupts))
    {
        rest.retain(|mv| !tier.moves.contains(mv));
        tiers.push(tier);
    }
    tiers
}

/// Puts the best moves of queen against rook into a tier of their own.
fn by_solved_ending(
    request: &Request,
    moves: &[Move],
    interrupts: Interrupts,
) -> Option<Vec<Tier>> {
    if request.is_limited || request.limits.mate.is_some() {
        return None;
    }
    let best = endgame::best_in_queen_against_rook(&request.game, moves, interrupts.should_hurry)?;
    let rest = moves.iter().copied().filter(|mv| !best.contains(mv)).collect();
    Some(vec![(best, None), (rest, None)])
}

/// Puts the moves that draw by repetition into a tier of their own, in an ending that a recognizer
/// calls won. That tier is the worse one for the winning side, and the better one for the defender.
fn by_history(request: &Request, mut moves: Vec<Move>, interrupts: Interrupts) -> Vec<Tier> {
    let game = &request.game;
    let Some((winner, drawn)) = endgame::drawn_by_history(game, &moves, interrupts.should_hurry)
    else {
        return vec![(moves, None)];
    };
    moves.retain(|mv| !drawn.contains(mv));
    let mut tiers = vec![(moves, None), (drawn, Some(Wdl::Draw))];
    if winner != game.position().side_to_move() {
        tiers.reverse();
    }
    tiers.retain(|tier| !tier.0.is_empty());
    tiers
}
