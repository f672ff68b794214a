//! Running a request on all threads.

use super::threads::{Helper, HelperTask};
use super::voting::elect;
use crate::endgame::{self, RootRanking, Wdl};
use crate::eval::Network;
use crate::search::deepening::{Findings, deepen};
use crate::search::history::SharedHistories;
use crate::search::job::Job;
use crate::search::report::{Progress, PvLine, Report};
use crate::search::request::{Request, Signals};
use crate::search::tree::{Play, Search, ThreadData};
use crate::search::tt::TranspositionTable;
use crate::types::{Bound, Score};
use std::sync::{Arc, Once};
use std::{io, mem, thread};

/// The TT and the search threads with their histories, all of which last from one search to the
/// next.
pub struct Searcher {
    table: Arc<TranspositionTable>,
    histories: Arc<SharedHistories>,
    network: Arc<Network>,
    main: ThreadData,
    helpers: Vec<Helper>,
    /// The [`Request::tt_salt`] under which the histories were gathered.
    tt_salt: u64,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// The default size of the TT.
    pub const MEGABYTES: usize = 16;

    /// A searcher with one thread, a TT of 16 MB and the embedded network. It touches all its
    /// memory now, so that the first search loses no time to page faults.
    pub fn new() -> Self {
        // Building the endgame bitbases is the slowest step, so another thread starts on it now. If
        // none can be spawned, the call below does the work.
        static WARM_UP: Once = Once::new();
        WARM_UP.call_once(|| drop(thread::Builder::new().spawn(endgame::warm_up)));
        let network = Network::embedded();
        let table = Arc::new(TranspositionTable::new(Self::MEGABYTES).expect("out of memory"));
        let main = ThreadData::new(Arc::clone(&network)).expect("out of memory");
        let histories = Arc::new(SharedHistories::try_zeroed().expect("out of memory"));
        let mut searcher =
            Self { table, histories, network, main, helpers: Vec::new(), tt_salt: 0 };
        searcher.clear();
        endgame::warm_up();
        searcher
    }

    /// Sets the number of threads, the calling one included. On failure it stays as it was.
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        let wanted = threads.saturating_sub(1);
        let spawn = |_| Helper::spawn(Arc::clone(&self.network));
        let added: Vec<Helper> =
            (self.helpers.len()..wanted).map(spawn).collect::<io::Result<_>>()?;
        added.iter().for_each(|helper| drop(helper.finish()));
        self.helpers.extend(added);
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// Replaces the table with an empty one. On failure the old one stays.
    pub fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        self.set_table(TranspositionTable::new(megabytes)?);
        self.clear();
        Ok(())
    }

    /// The table.
    pub fn table(&self) -> &Arc<TranspositionTable> {
        &self.table
    }

    /// Replaces the table.
    pub fn set_table(&mut self, table: TranspositionTable) {
        self.table = Arc::new(table);
    }

    /// Replaces the network and empties the histories. The table is left to the caller.
    pub fn set_network(&mut self, network: Arc<Network>) {
        for helper in &self.helpers {
            helper.start(HelperTask::UseNetwork(Arc::clone(&network)));
            helper.finish();
        }
        self.main = ThreadData::new(Arc::clone(&network)).expect("out of memory");
        self.network = network;
        self.clear_histories();
    }

    /// Forgets everything, as for a new game. Each thread empties its part of the table.
    pub fn clear(&mut self) {
        let parts = self.helpers.len() + 1;
        for (part, helper) in (1..).zip(&self.helpers) {
            helper.start(HelperTask::Clear { tt: Arc::clone(&self.table), part, parts });
        }
        self.table.clear_part(0, parts);
        self.finish_clearing();
        self.table.finish_clearing();
    }

    /// Empties the histories of every thread, the correction history among them.
    fn clear_histories(&mut self) {
        self.helpers.iter().for_each(|helper| helper.start(HelperTask::ClearHistories));
        self.finish_clearing();
    }

    /// Empties the main thread's histories and the shared ones, and waits for the helpers.
    fn finish_clearing(&mut self) {
        self.main.clear();
        Arc::get_mut(&mut self.histories).expect("no search is running").clear();
        self.helpers.iter().for_each(|helper| drop(helper.finish()));
    }

    /// Searches on the calling thread, which needs a stack of `STACK_SIZE`, and on the
    /// helper threads. If the last iteration was cut short, the result's score may be a bound. The
    /// last report to `listener` has the same moves, but always an exact score.
    pub fn search(
        &mut self,
        request: Request,
        signals: &Arc<Signals>,
        listener: &mut dyn FnMut(Report),
    ) -> Progress {
        if mem::replace(&mut self.tt_salt, request.tt_salt) != request.tt_salt {
            self.clear_histories();
        }
        let (tt, histories) = (Arc::clone(&self.table), Arc::clone(&self.histories));
        let job = Arc::new(Job::new(request, Arc::clone(signals), tt, histories));
        // With no time to think, waking the helpers would cost more than they could add.
        let is_alone = job.clock.is_past_hard_limit() || job.request.is_limited;
        let helpers = if is_alone { &[] } else { &self.helpers[..] };
        if !helpers.is_empty() {
            self.table.share();
            job.clock.add_voters(helpers.len());
        }
        helpers.iter().for_each(|helper| helper.start(HelperTask::Search(Arc::clone(&job))));
        if let Some(&RootRanking { wdl, distance: Some(plies), .. }) = job.tiers.best() {
            listener(Report::TablebaseDistance { wins: wdl == Wdl::Win, plies });
        }
        let main = deepen(&mut Search::new(&mut self.main, &job, &mut Play, Some(&mut *listener)));
        job.clock.end();
        let mut results = vec![main];
        results.extend(helpers.iter().filter_map(Helper::finish));

        let limits = &job.request.limits;
        let is_free_choice =
            job.request.multi_pv <= 1 && limits.depth.is_none() && limits.mate.is_none();
        let chosen = if is_free_choice { elect(&results) } else { 0 };
        let refutation = results[chosen].refutation().cloned();
        let Findings { lines, finished, .. } = results.swap_remove(chosen);
        let mut lines = refutation.map_or(lines, |line| vec![line]);
        let confirmed = finished.filter(|finished| is_unchallenged(finished, &lines));
        if let Some(confirmed) = &confirmed {
            // A fail high or fail low leaves little or no PV, so the last full iteration's PV is
            // shown.
            lines[0].moves.clone_from(&confirmed.moves);
        }
        let progress = job.progress(lines);
        listener(Report::Progress(progress.clone()));
        if progress.lines.iter().any(|line| line.bound != Bound::Exact) {
            listener(Report::Progress(without_bounds(progress.clone(), confirmed)));
        }
        progress
    }
}

/// Whether the unfinished iteration still prefers the first move of `finished`, the line of the
/// last full iteration, and has found only a bound for it. Neither score may be decisive.
fn is_unchallenged(finished: &PvLine, lines: &[PvLine]) -> bool {
    let [only] = lines else { return false };
    only.bound != Bound::Exact
        && only.moves.first() == finished.moves.first()
        && !finished.score.is_decisive()
        && only.score.get().abs() < Score::MAX_EVAL.get()
}

/// Makes a final report without bounds, since GUIs take the last score as exact. If the last full
/// iteration's line is `confirmed`, its score is used. Otherwise the best move is new, and its
/// bound is reported as exact.
fn without_bounds(mut progress: Progress, confirmed: Option<PvLine>) -> Progress {
    if let ([only], Some(confirmed)) = (&mut progress.lines[..], confirmed) {
        (only.score, only.depth, only.seldepth) =
            (confirmed.score, confirmed.depth, confirmed.seldepth);
    }
    progress.lines.iter_mut().for_each(|line| line.bound = Bound::Exact);
    progress
}
