//! The second step of the model: a shallow search of the moves that suggest themselves.

use super::policy::softmax;
use super::rating_scale;
use crate::eval::expected_points;
use crate::search::{GameClock, Limits, Progress, Request, Searcher, Signals};
use crate::types::{Depth, Move};
use std::sync::Arc;

/// A move with less than this chance at first sight is not considered. Together such moves are a
/// few in a hundred of people's moves, but any one of them looks senseless.
const LEAST_CHANCE: f32 = 0.01;

/// How much is searched.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct SearchEffort {
    /// The most moves that are considered besides the best one.
    pub moves: usize,
    pub depth: Depth,
    /// The most nodes of the whole decision.
    pub nodes: u64,
}

impl SearchEffort {
    /// The effort for which the model is fitted. It is the same at every rating: a weak player
    /// differs in heeding the result less.
    pub const FITTED: Self = Self { moves: 10, depth: Depth::new(6), nodes: 6_000 };
}

/// How many [`Merits`] a candidate has.
pub const MERITS: usize = 3;
/// What speaks for a candidate: the logarithm of its chance at first sight, whether the search
/// finds it best, and minus the share of a point that it loses.
pub type Merits = [f32; MERITS];

/// How much each of the [`Merits`] counts at a rating of 1,500, and how much more for each step of
/// [`rating_scale`].
#[derive(Clone, Copy, Default)]
pub struct Care(pub [Merits; 2]);

impl Care {
    /// How much each merit counts at `rating`.
    pub fn at(&self, rating: u16) -> Merits {
        let [base, slope] = self.0;
        std::array::from_fn(|merit| base[merit] + slope[merit] * rating_scale(rating))
    }
}

/// The chance of each candidate, when its merits count as `weights` says.
pub fn chances(candidates: &[Merits], weights: Merits) -> Vec<f32> {
    softmax(candidates.iter().map(|merits| merits.iter().zip(weights).map(|(a, b)| a * b).sum()))
}

/// The moves that a player considers, searched.
pub struct Candidates {
    /// A line for each candidate, best first.
    pub progress: Progress,
    /// The merits of each line's first move.
    pub merits: Vec<Merits>,
}

impl Candidates {
    /// Searches for the best move, and then searches it beside the likeliest of `first_sight`. Both
    /// searches together keep to the limits of `request` and of `effort`. There must be a legal move.
    pub fn search(
        searcher: &mut Searcher,
        mut request: Request,
        signals: &Arc<Signals>,
        first_sight: &[(Move, f32)],
        effort: SearchEffort,
    ) -> Self {
        let nodes = request.limits.nodes.map_or(effort.nodes, |nodes| nodes.min(effort.nodes));
        let depth = request.limits.depth.map_or(effort.depth, |depth| depth.min(effort.depth));
        request.limits = Limits { depth: Some(depth), nodes: Some(nodes), ..request.limits };
        (request.tablebases, request.is_limited) = (None, true);

        let shown = request.multi_pv;
        let is_allowed = |mv| request.root_moves.is_empty() || request.root_moves.contains(&mv);
        let allowed = first_sight.iter().filter(|&&(mv, _)| is_allowed(mv)).enumerate();
        let likely = allowed.take_while(|&(rank, &(_, chance))| {
            (rank < effort.moves && chance >= LEAST_CHANCE) || (shown > 1 && rank < shown)
        });
        let mut moves: Vec<Move> = likely.map(|(_, &(mv, _))| mv).collect();

        let limits = if moves.is_empty() { request.limits } else { quarter(request.limits) };
        let for_best = Request { multi_pv: 1, limits, ..request.clone() };
        let mut progress = searcher.search(for_best, signals, &mut |_| {});
        let best = progress.lines[0].moves[0];
        moves.retain(|&mv| mv != best);
        if !moves.is_empty() {
            moves.insert(0, best);
            let (spent, multi_pv) = (progress.nodes, moves.len());
            let limits = request.limits.nodes(nodes.saturating_sub(spent));
            let for_all = Request { root_moves: moves, multi_pv, limits, ..request };
            progress = searcher.search(for_all, signals, &mut |_| {});
            progress.nodes += spent;
        }
        Self { merits: merits(&progress, first_sight), progress }
    }
}

/// A quarter of the nodes and of the time, which leaves the rest for the second search.
fn quarter(limits: Limits) -> Limits {
    let clock = limits.clock.map(|it| GameClock {
        remaining: it.remaining / 4,
        increment: it.increment / 4,
        ..it
    });
    let (nodes, move_time) = (limits.nodes.map(|it| it / 4), limits.move_time.map(|it| it / 4));
    Limits { nodes, move_time, clock, ..limits }
}

fn merits(progress: &Progress, first_sight: &[(Move, f32)]) -> Vec<Merits> {
    let best = &progress.lines[0];
    let merits = progress.lines.iter().map(|line| {
        let chance = first_sight.iter().find(|it| it.0 == line.moves[0]).map_or(0.0, |it| it.1);
        let gain = expected_points(progress.value(line)) - expected_points(progress.value(best));
        [chance.max(1e-9).ln(), f32::from(line.score == best.score), gain as f32]
    });
    merits.collect()
}
