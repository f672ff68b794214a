//! Where the search asks what is proven about an ending: recognizers and the tablebase probe.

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

/// The tablebases as the tree uses them.
pub struct TablebaseProbe<'a> {
    job: &'a Job,
    tablebases: Option<&'a Tablebases>,
}

impl<'a> TablebaseProbe<'a> {
    /// Once the root moves are chosen by distance, the tree needs no tables.
    pub fn new(job: &'a Job) -> Self {
        let is_needed = job.request.limits.mate.is_none()
            && !job.tiers.best().is_some_and(|best| best.by_distance);
        Self { job, tablebases: job.request.tablebases.as_deref().filter(|_| is_needed) }
    }

    /// Probes straight after a capture or pawn move, where the fifty-move rule cannot interfere.
    #[inline(always)]
    pub fn probe(&self, node: &mut Node, draws: &Draws, counter: &mut NodeCounter) -> NodeFlow {
        let position = node.position;
        let Some(tablebases) = self.tablebases else { return Ok(()) };
        // The largest tables are the least likely to be in memory.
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

/// Ends the node if the verdict answers its window. If not, the result must stay within it.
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
