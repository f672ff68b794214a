//! Applies endgame knowledge in the tree: the recognizers and the tablebase probe.

use super::draws::Draws;
use super::mode::Mode;
use super::node::{Node, NodeFlow, settle};
use super::tt_probe;
use crate::endgame::{self, Tablebases, Verdict, Wdl};
use crate::search::job::Job;
use crate::search::time::NodeCounter;
use crate::types::{Bound, Depth, Score};
use std::sync::atomic::Ordering::Relaxed;

/// A tablebase result is stored as if it came from a search this much deeper.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

/// Applies the recognizer for the node's material, if there is one.
#[inline(always)]
pub fn recognize<M: Mode>(node: &mut Node, draws: &Draws) -> NodeFlow {
    if M::PRUNES
        && let Some(verdict) = endgame::recognize(node.position)
    {
        return apply(node, verdict, draws);
    }
    Ok(())
}

/// Probes the tablebases inside the tree.
pub struct TablebaseProbe<'a> {
    job: &'a Job,
    tablebases: Option<&'a Tablebases>,
}

impl<'a> TablebaseProbe<'a> {
    /// Probing is off if the root moves were ranked by DTZ, which already ensures progress. It is
    /// also off under `go mate`.
    pub fn new(job: &'a Job) -> Self {
        let is_needed = job.request.limits.mate.is_none()
            && !job.tiers.best().is_some_and(|best| best.by_distance);
        Self { job, tablebases: job.request.tablebases.as_deref().filter(|_| is_needed) }
    }

    /// Probes WDL only directly after a capture or pawn move, because those tables assume a
    /// halfmove clock of zero.
    #[inline(always)]
    pub fn probe(&self, node: &mut Node, draws: &Draws, counter: &mut NodeCounter) -> NodeFlow {
        let position = node.position;
        let Some(tablebases) = self.tablebases else { return Ok(()) };
        // Shallow nodes skip the largest tables, which are the least likely to be cached in memory.
        let is_shallow = node.depth < self.job.request.probe_depth;
        if position.halfmove_clock() != 0
            || position.castling_rooks().any()
            || position.occupied().count() + u32::from(is_shallow) > tablebases.max_pieces()
        {
            return Ok(());
        }
        let wdl = tablebases.probe_wdl(position);
        counter.after_probe();
        let Some(wdl) = wdl else { return Ok(()) };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let win = Score::tablebase_win_at(node.ply);
        let (bound, score) = match wdl {
            Wdl::Win => (Bound::Lower, win),
            Wdl::Draw => (Bound::Exact, draws.score(node.ply)),
            Wdl::Loss => (Bound::Upper, -win),
        };
        if bound.settles(score, node.window.alpha, node.window.beta) {
            let depth = (node.depth + TABLEBASE_DEPTH_BONUS).min(Depth::MAX);
            tt_probe::store(&self.job.tt, node, depth, score, bound, None);
        }
        apply(node, Verdict { bound, score }, draws)
    }
}

/// Ends the node if the verdict allows a cutoff. Otherwise records it in `node.proven`, which
/// limits the score that the search may return.
#[inline(always)]
fn apply(node: &mut Node, Verdict { bound, score }: Verdict, draws: &Draws) -> NodeFlow {
    let score = if score == Score::DRAW { draws.score(node.ply) } else { score };
    if bound.settles(score, node.window.alpha, node.window.beta) {
        return settle(score);
    }
    if bound == Bound::Lower {
        node.proven.alpha = score;
    } else {
        node.proven.beta = score;
    }
    Ok(())
}
