//! The state of one search that all its threads share, and the reporting of its progress.

use super::history::SharedHistories;
use super::report::{Progress, PvLine, Report};
use super::request::{Request, Signals};
use super::root::Tiers;
use super::tablebase_line::TablebaseLines;
use super::time::Clock;
use super::tt::TranspositionTable;
use crate::endgame::{self, Interrupts, Verdict, Wdl};
use crate::types::{Bound, Depth, Move, Ply, Score};
use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// After this long, a search also reports its current move and its bounds during an iteration.
const VERBOSE_AFTER: Duration = Duration::from_secs(3);
/// On a game clock, every iteration up to this depth is reported.
const ALWAYS_REPORTED: Depth = Depth::new(16);
/// On a game clock, the least time between the reports of deeper iterations.
const REPORT_GAP: Duration = Duration::from_millis(10);

/// One search, as all its threads share it.
pub struct Job {
    pub request: Request,
    pub tt: Arc<TranspositionTable>,
    pub histories: Arc<SharedHistories>,
    pub clock: Clock,
    pub tiers: Tiers,
    pub tablebase_hits: AtomicU64,
    tablebase_lines: TablebaseLines,
}

impl Job {
    /// Begins a search, which makes the entries of `tt` one search older.
    pub fn new(
        request: Request,
        signals: Arc<Signals>,
        tt: Arc<TranspositionTable>,
        histories: Arc<SharedHistories>,
    ) -> Self {
        tt.set_age(tt.age() + 1);
        tt.set_salt(request.tt_salt);
        let clock = Clock::new(&request, signals);
        let interrupts =
            Interrupts { must_end: &|| clock.must_end(), should_hurry: &|| clock.should_hurry() };
        let tiers = Tiers::new(&request, interrupts);
        let (tablebase_hits, tablebase_lines) = (tiers.probes().into(), TablebaseLines::default());
        Self { tablebase_hits, tablebase_lines, request, tt, histories, clock, tiers }
    }

    /// A report of the search's state. The `lines` are tidied for display, given their proven
    /// results, and sorted.
    pub fn progress(&self, mut lines: Vec<PvLine>) -> Progress {
        for line in &mut lines {
            line.tidy(&self.tt, &self.request.game);
            let result = line.moves.first().and_then(|&mv| self.tiers.result_of(mv));
            // The root move's proven result replaces the score. A mate score is more precise and
            // stays, unless the move is proved to draw: the TT may hold a mate that the game's
            // repetitions rule out.
            let is_mate = line.score.plies_to_mate().is_some();
            if let Some(result) = result.filter(|&result| result == Wdl::Draw || !is_mate) {
                let win = Score::tablebase_win_at(Ply::new(1));
                line.bound = Bound::Exact;
                line.score = match result {
                    Wdl::Win => win,
                    Wdl::Draw => Score::DRAW,
                    Wdl::Loss => -win,
                };
            }
            if let Some(tables) = &self.request.tablebases
                && line.score.is_decisive()
                && !is_mate
            {
                let may_probe = || self.clock.has_time_to_spare();
                self.tablebase_lines.complete(line, &self.request.game, tables, may_probe);
            }
        }
        let tier = |line: &PvLine| line.moves.first().map(|&mv| self.tiers.tier_of(mv));
        lines.sort_by_key(|line| (Reverse(line.score), tier(line)));
        let first_moves = lines.iter().filter_map(|line| line.moves.first().copied());
        Progress {
            root: Box::new(*self.request.game.position()),
            drawing_moves: first_moves.filter(|&mv| self.is_proved_to_draw(mv)).collect(),
            lines,
            nodes: self.clock.nodes(),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
            hashfull: self.tt.hashfull(),
            elapsed: self.clock.elapsed(),
        }
    }

    /// Whether the root move `mv` draws by the rules, a recognizer, a fortress or the tablebases.
    fn is_proved_to_draw(&self, mv: Move) -> bool {
        let game = self.request.game.after(mv);
        let position = game.position();
        if !position.has_legal_move() {
            return !position.in_check();
        }
        game.is_drawn_by_rule()
            || self.tiers.result_of(mv) == Some(Wdl::Draw)
            || endgame::recognize(position) == Some(Verdict::DRAW)
    }
}

/// Sends one thread's reports to the listener. Only the main thread has a listener, so the helpers
/// report nothing.
pub struct Reporter<'a> {
    job: &'a Job,
    listener: Option<&'a mut dyn FnMut(Report)>,
    last_report: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(job: &'a Job, listener: Option<&'a mut dyn FnMut(Report)>) -> Self {
        Self { job, listener, last_report: Duration::ZERO }
    }

    pub fn is_main(&self) -> bool {
        self.listener.is_some()
    }

    /// Whether this thread should report during an iteration, and not only at its end.
    pub fn is_verbose(&self) -> bool {
        self.is_main() && self.job.clock.elapsed() >= VERBOSE_AFTER
    }

    /// Reports a finished iteration. With a forced mate or a dead draw, hundreds of iterations
    /// finish in a millisecond, and a GUI would read them all on the engine's time. On a game clock
    /// some are therefore left out.
    pub fn send_iteration(&mut self, depth: Depth, lines: &[PvLine]) {
        let is_early = self.job.clock.elapsed() < self.last_report + REPORT_GAP;
        if self.job.request.limits.clock.is_some() && depth > ALWAYS_REPORTED && is_early {
            return;
        }
        let progress = self.job.progress(lines.to_vec());
        self.last_report = progress.elapsed;
        self.send(Report::Progress(progress));
    }

    pub fn send(&mut self, report: Report) {
        if let Some(listener) = &mut self.listener {
            listener(report);
        }
    }
}
