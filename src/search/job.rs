//! A request as all threads share it, with the root moves that it leaves them.

use super::time::Budget;
use super::{Line, Progress, Request, Signals, Table};
use crate::endgame::{self, RootRanking, Verdict, Wdl};
use crate::types::{Bound, Move, Ply, Score};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// One search.
pub(super) struct Job {
    pub request: Request,
    pub signals: Arc<Signals>,
    pub table: Arc<Table>,
    pub budget: Budget,
    /// The legal moves to choose from, tier by tier.
    pub root_moves: Vec<Move>,
    /// Whether the first line has fewer moves to choose from than are legal.
    pub is_restricted: bool,
    /// The root moves as the tablebases rank them, best first, or nothing if they do not.
    tiers: Vec<RootRanking>,
    /// Whether the tree needs the tablebases: not if they have chosen the root moves by distance.
    pub probes: bool,
    /// Set when the main thread is done.
    pub is_over: AtomicBool,
    /// The line that had failed low when the main thread was stopped, with its upper bound.
    pub ceiling: OnceLock<Line>,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

impl Job {
    pub fn new(request: Request, signals: Arc<Signals>, table: Arc<Table>) -> Self {
        let mut root_moves = request.game.position().legal_moves();
        let legal_count = root_moves.len();
        if root_moves.iter().any(|mv| request.root_moves.contains(mv)) {
            root_moves.retain(|mv| request.root_moves.contains(mv));
        }
        let tiers = rank_in_tiers(&request, &root_moves);
        let tablebase_hits =
            AtomicU64::new(if tiers.is_empty() { 0 } else { root_moves.len() as u64 });
        let probes =
            request.limits.mate.is_none() && !tiers.first().is_some_and(|best| best.by_distance);
        if !tiers.is_empty() {
            root_moves = tiers.iter().flat_map(|tier| tier.moves.clone()).collect();
        }
        let first_choices = tiers.first().map_or(root_moves.len(), |best| best.moves.len());
        Self {
            budget: Budget::new(&request.limits, request.move_overhead),
            request,
            signals,
            table,
            is_restricted: first_choices < legal_count,
            root_moves,
            tiers,
            probes,
            is_over: AtomicBool::new(false),
            ceiling: OnceLock::new(),
            nodes: AtomicU64::new(0),
            tablebase_hits,
        }
    }

    /// The state of the search, with `lines` made fit to show.
    pub fn progress(&self, mut lines: Vec<Line>) -> Progress {
        if let (Some(ceiling), [only]) = (self.ceiling.get(), &mut lines[..])
            && ceiling.moves.first() == only.moves.first()
            && ceiling.depth > only.depth
            && ceiling.score < only.score
            && !ceiling.score.is_decisive()
            && !only.score.is_decisive()
        {
            // The last full iteration's score is already refuted.
            *only = ceiling.clone();
        }
        for line in &mut lines {
            line.tidy(&self.table, &self.request.game);
            let result = line.moves.first().and_then(|&mv| self.result_of(mv));
            if let (Some(result), None) = (result, line.score.plies_to_mate()) {
                let win = Score::tablebase_win_at(Ply::new(1));
                line.bound = Bound::Exact;
                line.score = match result {
                    Wdl::Win => win,
                    Wdl::Draw => Score::DRAW,
                    Wdl::Loss => -win,
                };
            }
        }
        lines
            .sort_by_key(|line| (Reverse(line.score), line.moves.first().map(|&mv| self.tier(mv))));
        let first_moves = lines.iter().filter_map(|line| line.moves.first().copied());
        Progress {
            drawing_moves: first_moves.filter(|&mv| self.is_proved_to_draw(mv)).collect(),
            lines,
            nodes: self.nodes.load(Relaxed),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
            hashfull: self.table.hashfull(),
            elapsed: self.request.started.elapsed(),
        }
    }

    /// How many tiers the tablebases rank above the root move `mv`.
    pub fn tier(&self, mv: Move) -> usize {
        self.tiers.iter().position(|tier| tier.moves.contains(&mv)).unwrap_or(0)
    }

    /// What the root move `mv` leads to by the tablebases.
    pub fn result_of(&self, mv: Move) -> Option<Wdl> {
        self.tiers.get(self.tier(mv)).map(|tier| tier.wdl)
    }

    /// Whether the root move `mv` draws by the rules, a recognizer, a fortress or the tablebases.
    fn is_proved_to_draw(&self, mv: Move) -> bool {
        let mut game = self.request.game.clone();
        game.play(mv);
        let position = game.position();
        if !position.has_legal_move() {
            return !position.in_check();
        }
        game.is_drawn_by_rule()
            || self.result_of(mv) == Some(Wdl::Draw)
            || endgame::recognize(position) == Some(Verdict::DRAW)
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
