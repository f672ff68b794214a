//! Judges games on all cores, and hands the results back in input order.

use super::PipelineArgs;
use crate::board::Variant;
use crate::cli::engines::Engines;
use crate::cli::thinker::Thinker;
use crate::notation::pgn::{ParsedGame, Problem};
use crate::review::{
    Analyst, AnalystPool, GameReview, MainLine, Thoroughness, earlier, findability,
};
use crate::search::Limits;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io;
use std::sync::Arc;

/// The node limit of each position's first search if the user gives no limit. Unlike a time limit,
/// it gives the same marks on every run.
const USUAL_NODES: u64 = 12_000;

/// How fast the limit grows where a verdict is in doubt. The usual limit is small and grows fast. A
/// limit that the user gives is meant for every position, and grows slowly.
const USUAL_GROWTH: u32 = 4;
const GIVEN_GROWTH: u32 = 2;

/// A game that has been judged.
pub(in crate::cli) struct Reviewed {
    /// The name of the game's file, for use in messages.
    pub file: Arc<str>,
    pub problems: Vec<Problem>,
    pub review: GameReview,
}

impl Reviewed {
    /// Whether all of the game could be read.
    pub fn is_whole(&self) -> bool {
        self.problems.iter().all(|it| it.fault.is_warning())
    }
}

/// The engines and the settings with which games are judged.
pub(in crate::cli) struct Reviewer<'a> {
    args: &'a PipelineArgs,
    pub variant: Variant,
    thoroughness: Thoroughness,
    engines: Engines<'a>,
}

impl<'a> Reviewer<'a> {
    pub fn new(args: &'a PipelineArgs, with_attempts: bool) -> anyhow::Result<Self> {
        let usual = Limits { nodes: Some(USUAL_NODES), ..Limits::default() };
        let first = Thinker::new(&args.search, usual)?;
        let (variant, limits) = (first.engine.options().variant, first.limits);
        let growth = if args.search.has_limit() { GIVEN_GROWTH } else { USUAL_GROWTH };
        let thoroughness = Thoroughness { limits, growth, with_attempts };
        Ok(Self {
            args,
            variant,
            thoroughness,
            engines: Engines::new(first, &args.search, args.jobs)?,
        })
    }

    /// Judges `games`, and passes each to `consume` in input order. Each game comes with the number
    /// of steps by which it advances `bar`. Only a few games are in memory at a time.
    pub fn review_all(
        &self,
        mut games: impl Iterator<Item = (ParsedGame, u64)>,
        bar: &ProgressBar,
        mut consume: impl FnMut(Reviewed) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        // A game is itself spread over the engines, so more games at once would only delay the first.
        self.engines.run(
            1,
            |submit| games.try_for_each(submit),
            |(game, share)| self.review(game, share, bar),
            |game| {
                bar.set_message(format!("game {} done", game.review.number));
                consume(game)
            },
        )
    }

    /// Saves the hash table if an `--option` asked for it.
    pub fn finish(self) -> anyhow::Result<()> {
        self.engines.finish()
    }

    fn review(&self, game: ParsedGame, share: u64, bar: &ProgressBar) -> anyhow::Result<Reviewed> {
        let ParsedGame { file, number, mut record, problems, .. } = game;
        if self.args.replace {
            earlier::drop_any_analysis(&mut record);
        }
        let line = MainLine::of(&record);
        let steps = (MainLine::STAGES * line.stretches().len()) as u64;
        let part = share.checked_div(steps).unwrap_or(0);
        bar.inc(share - part * steps);
        let mut moves = line.judge(self, self.thoroughness, || bar.inc(part))?;
        findability::estimate(&record, &mut moves);
        Ok(Reviewed { file, problems, review: GameReview { number, record, moves } })
    }
}

impl AnalystPool for Reviewer<'_> {
    fn map<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(J, &mut dyn Analyst) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<T>> {
        let run = |job| {
            let done = self.engines.with_own(|thinker| {
                thinker.start_afresh();
                Ok(work(job, thinker))
            });
            done.map_err(io::Error::other)?
        };
        jobs.into_par_iter().with_max_len(1).map(run).collect()
    }
}
