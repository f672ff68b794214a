//! Where the search asks what is proven about an ending.

use super::node::{Node, Step, settle};
use super::worker::Search;
use crate::endgame::{self, Verdict, Wdl};
use crate::types::{Bound, Depth, Score};
use std::sync::atomic::Ordering::Relaxed;

/// A tablebase result is stored as if it came from a search this much deeper.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

impl Search<'_> {
    /// Applies the recognizer for the node's material, if there is one.
    #[inline(always)]
    pub fn consult_recognizers(&mut self, node: &mut Node) -> Step {
        if self.prunes
            && let Some(verdict) = endgame::recognize(node.position)
        {
            return self.apply_verdict(node, verdict);
        }
        Ok(())
    }

    /// Probes straight after a capture or pawn move, where the fifty-move rule cannot interfere.
    #[inline(always)]
    pub fn consult_tablebases(&mut self, node: &mut Node) -> Step {
        let position = node.position;
        let Some(tablebases) = self.tablebases else { return Ok(()) };
        if position.halfmove_clock() != 0
            || position.castling_rooks().any()
            || position.occupied().count() > tablebases.max_pieces()
        {
            return Ok(());
        }
        let Some(wdl) = tablebases.probe_wdl(position) else { return Ok(()) };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let win = Score::tablebase_win_at(node.ply);
        let (bound, score) = match wdl {
            Wdl::Win => (Bound::Lower, win),
            Wdl::Draw => (Bound::Exact, self.draw_score(node.ply)),
            Wdl::Loss => (Bound::Upper, -win),
        };
        if bound.settles(score, node.window.alpha, node.window.beta) {
            self.store(
                node,
                (node.depth + TABLEBASE_DEPTH_BONUS).min(Depth::MAX),
                score,
                bound,
                None,
            );
        }
        self.apply_verdict(node, Verdict { bound, score })
    }

    /// Ends the node if the verdict answers its window. If not, the result must stay within it.
    #[inline(always)]
    fn apply_verdict(&self, node: &mut Node, Verdict { bound, score }: Verdict) -> Step {
        let score = if score == Score::DRAW { self.draw_score(node.ply) } else { score };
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
}
