//! The moves that a request leaves to the root, as the tablebases rank them.

use crate::endgame::{RootRanking, Wdl};
use crate::search::request::Request;
use crate::types::Move;

/// The root's moves, in tiers of equal worth. Without tablebases they are all in one.
pub struct Tiers {
    moves: Vec<Move>,
    /// Best first, or nothing if the tablebases do not know the position.
    ranked: Vec<RootRanking>,
    is_restricted: bool,
    probes: u64,
}

impl Tiers {
    pub fn new(request: &Request) -> Self {
        let mut moves = request.game.position().legal_moves();
        let legal_count = moves.len();
        if moves.iter().any(|mv| request.root_moves.contains(mv)) {
            moves.retain(|mv| request.root_moves.contains(mv));
        }
        let ranked = rank_in_tiers(request, &moves);
        let probes = if ranked.is_empty() { 0 } else { moves.len() as u64 };
        if !ranked.is_empty() {
            moves = ranked.iter().flat_map(|tier| tier.moves.clone()).collect();
        }
        let first_choices = ranked.first().map_or(moves.len(), |best| best.moves.len());
        Self { moves, ranked, is_restricted: first_choices < legal_count, probes }
    }

    /// The moves to choose from, tier by tier.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the first line has fewer moves to choose from than are legal.
    pub fn is_restricted(&self) -> bool {
        self.is_restricted
    }

    /// How many of the moves the tablebases have answered for.
    pub fn probes(&self) -> u64 {
        self.probes
    }

    /// The best tier, if the tablebases have ranked the moves.
    pub fn best(&self) -> Option<&RootRanking> {
        self.ranked.first()
    }

    /// How many tiers rank above `mv`.
    pub fn tier_of(&self, mv: Move) -> usize {
        self.ranked.iter().position(|tier| tier.moves.contains(&mv)).unwrap_or(0)
    }

    /// What `mv` leads to by the tablebases.
    pub fn result_of(&self, mv: Move) -> Option<Wdl> {
        self.ranked.get(self.tier_of(mv)).map(|tier| tier.wdl)
    }
}

/// The best of `moves`, then the best of the rest, until there is one for each line.
fn rank_in_tiers(request: &Request, moves: &[Move]) -> Vec<RootRanking> {
    let (mut tiers, mut rest) = (Vec::new(), moves.to_vec());
    // The shortest mate may not be the safest win.
    let tables = request.tablebases.as_ref().filter(|_| request.limits.mate.is_none());
    while moves.len() - rest.len() < request.multi_pv.max(1)
        && let Some(tier) = tables.and_then(|tables| tables.rank_root(&request.game, &rest))
    {
        rest.retain(|mv| !tier.moves.contains(mv));
        tiers.push(tier);
    }
    tiers
}
